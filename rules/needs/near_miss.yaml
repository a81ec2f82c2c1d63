# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.near_miss
summary: A reference that cannot be verified is not one slip away from a local ID.
why: When needs also come from somewhere that cannot be read, an unknown ID may be one of those. A near miss rarely is.
severity: warning
for: {from: doubtful_references, with: {verdict: unverified}, where: {not: {has: resolved_before}}}
steps:
  - if: {has: nearest}
    fail: "no need here has the ID ${id}, but ${nearest} is one slip away"
    help: "Did you mean ${nearest}? If not, supply the other needs with the setting needs.external."
examples:
  - options: {links: REQ_EXAMPEL}
    files: {creqlint.toml: ids.complete = false}
    expect: fail
    marks: [REQ_EXAMPEL]
  - {options: {links: PLATFORM_BOOT}, files: {creqlint.toml: ids.complete = false}, expect: pass}
