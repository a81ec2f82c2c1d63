# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: review.orphaned
summary: Each record of a review belongs to a need.
why: A reviewed need that is deleted, renamed or lost to a slip in its markup should not go unseen.
severity: warning
for: {from: review_faults, with: {kind: orphaned}}
steps:
  - fail: "${id} was reviewed, and is gone"
    help: If that is meant, delete its record with `creqlint review --prune`.
examples:
  - rst: The requirement was here.
    reviewed: true
    earlier_files: {index.rst: ".. req:: Stop\n   :id: REQ_1\n"}
    expect: fail
    says: REQ_1 was reviewed
