# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.link_target_type
summary: A link points at a type that its `target_types` allows.
why: The configuration says what the link means, and between other types it means nothing.
for: {from: breaches, with: {kind: target_type}}
steps:
  - fail: ":${option}: cannot point at a need of type ${text}"
    help: "It may point at: ${expected}."
examples:
  - options: {tests: REQ_EXAMPLE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_links = {"tests": {"target_types": ["spec"]}}
    expect: fail
    marks: [REQ_EXAMPLE]
  - options: {tests: REQ_EXAMPLE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_links = {"tests": {"target_types": ["req"]}}
    expect: pass
