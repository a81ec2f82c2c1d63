# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: review.missing
summary: Each need that must have a review has one.
why: >-
  Without a review, no change to a need or its code is reported. `review.required_types` and `review.required_statuses`
  say which needs must have one; without them this rule is silent.
for: {from: review_faults, with: {kind: missing}}
steps:
  - fail: "${id} has no review, which ${text} calls for"
    label: never reviewed
    help: Read the need and its code, and record that with `creqlint review ${id}`.
examples:
  - {body: It shall stop., files: {creqlint.toml: "[review]\nrequired_types = ['req']"}, expect: fail, says: the type req}
  - {body: It shall stop., files: {creqlint.toml: "[review]\nrequired_types = ['req']"}, reviewed: true, expect: pass}
  - {body: It shall stop., files: {creqlint.toml: "[review]\nrequired_statuses = ['valid']"}, expect: pass}
