# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.lost_target
summary: A reference whose need was there at an earlier revision still resolves.
why: >-
  Where needs may come from elsewhere, today's files cannot prove a link dead. A change can: the need was here, and is
  gone. This runs with `--changed-since`.
for: {from: doubtful_references, with: {verdict: unverified}}
steps:
  - if: {has: resolved_before}
    fail: "${id} was a need before this change, and no need here has that ID now"
    label: no longer resolves
    help:
      - "Did you mean ${nearest}?"
      - Correct the ID, or restore the need. If it moved to another project, supply that one's needs.json with needs.external.
examples:
  - options: {links: "REQ_GONE, PLATFORM_BOOT"}
    files: {creqlint.toml: ids.complete = false}
    earlier_files: {other.rst: ".. req:: Gone\n   :id: REQ_GONE\n"}
    expect: fail
    marks: [REQ_GONE]
  - {options: {links: REQ_GONE}, files: {creqlint.toml: ids.complete = false}, expect: pass}
