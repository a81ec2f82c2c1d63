# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.absent_sibling
summary: A reference that cannot be verified is not to a kind of ID that is declared here.
why: >-
  When needs also come from somewhere that cannot be read, an unknown ID may be one of those. But when IDs with its prefix
  are declared here, its need was more likely renamed or deleted.
severity: warning
for: {from: doubtful_references, with: {verdict: unverified}, where: {not: {has: resolved_before}}}
steps:
  - if: {has: nearest}
    skip: it is a near miss
  - if: {has: sibling}
    fail: "no need here has the ID ${id}, though others of its kind are here"
    label: not found
    help: >-
      Correct the ID if its need was renamed; the closest is ${sibling}. If it is another project's, supply that
      project's needs.json with the setting needs.external, or name its prefix in ids.complete.
examples:
  - options: {links: "REQ_GONE, PLATFORM_BOOT"}
    files: {creqlint.toml: ids.complete = false}
    expect: fail
    marks: [REQ_GONE]
    says: the closest is REQ_EXAMPLE
  - {options: {links: REQ_PLATFORM_BOOT}, files: {creqlint.toml: ids.complete.REQ_PLATFORM_ = false}, expect: pass}
  - {options: {links: REQ_EXAMPEL}, files: {creqlint.toml: ids.complete = false}, expect: skip}
