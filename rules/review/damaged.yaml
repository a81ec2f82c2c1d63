# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: review.damaged
summary: Each record of a review can be read.
why: A record that is damaged, in conflict or from a later release vouches for nothing, so its need has no review.
for: {from: review_faults, with: {kind: damaged}}
steps:
  - fail: "the review in ${record} does not count: ${text}"
    help: >-
      Restore the file from git, or read the need again and run `creqlint review` with its ID. A record from a later
      release needs an upgrade of creqlint.
    related: [{at: pointers, say: "${found}"}]
examples:
  - {body: It shall stop., files: {.creqlint/reviews/a.json: "<<<<<<< ours"}, expect: fail, says: merge conflict}
  - {body: It shall stop., files: {.creqlint/reviews/a.json: '{"version": 2}'}, expect: fail, says: version 2}
