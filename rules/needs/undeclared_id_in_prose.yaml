# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.undeclared_id_in_prose
summary: A word in a need's prose that looks like one of the project's IDs is one.
why: >-
  It is a reference that nothing else checks. Only distinctive shapes count: those of the preset, and words that start
  like a declared ID with capitals or two underscores, such as `REQ_` or `feat_req__`.
severity: warning
for: stray_ids
steps:
  - if: {has: {word: "${text}", in: holder.tied_sources}}
    skip: a name in the cited code
  - fail: "${text} looks like an ID, but no need has it"
    help: ["Did you mean ${nearest}?", "Correct the ID, or write the word as a literal if it is none."]
examples:
  - {body: It shall start after REQ_VALVE is met., expect: fail, marks: [REQ_VALVE]}
  - {body: "Unlike REQ_EXAMPLE, it shall send ``REQ_ACK`` over HTTP_PROXY.", expect: pass}
  - {body: It shall send REQ_ACK., source: REQ_ACK = 1, expect: skip}
  - rst: ".. req:: Pump\n   :id: FR-001\n\n   A C-style rule, as in FR-001, FR-002 and other-mission#FR-003.\n"
    files: {creqlint.toml: "ids.preset = 'spec-kitty'"}
    expect: fail
    marks: [FR-002]
