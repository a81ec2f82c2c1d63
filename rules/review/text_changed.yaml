# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: review.text_changed
summary: The words and options of a reviewed need are as they were at its review.
why: >-
  A review vouches for one wording. Wrapping, comments and options such as `:collapse:` are no change, and
  `review.ignore_options` names more.
for: {from: review_faults, with: {kind: text}}
steps:
  - fail: "${id} differs from its review: ${text}"
    label: to be read again
    help: See the changes with `creqlint review`. If they are right, record that with `creqlint review ${id}`.
    related: [{at: pointers, say: "${found}"}]
examples:
  - rst: ".. req:: Counter\n   :id: REQ_1\n\n   It shall have 32 bits.\n"
    reviewed: true
    earlier_files: {index.rst: ".. req:: Counter\n   :id: REQ_1\n\n   It shall have 64 bits.\n"}
    expect: fail
    says: from "have 64 bits." to "have 32 bits."
  - rst: ".. req:: Counter\n   :id: REQ_1\n   :collapse: true\n\n   It shall have\n   64 bits.\n"
    reviewed: true
    earlier_files: {index.rst: ".. req:: Counter\n   :id: REQ_1\n\n   It shall have 64 bits.\n"}
    expect: pass
