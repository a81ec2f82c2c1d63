# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unknown_acyclic_link
summary: Each name in `graph.acyclic` is a link type.
why: With a misspelt name, the cycles that it should forbid pass in silence.
severity: warning
for: acyclic_settings
steps:
  - if: {has: is_link_type}
    pass: "${text} is a link type"
  - fail: "graph.acyclic names ${text}, which is no link type"
    help: ["Did you mean ${nearest}?", "Name a link option, or parent_needs for nesting."]
examples:
  - body: It runs.
    files: {creqlint.toml: 'graph.acyclic = ["satisfys"]'}
    expect: fail
    says: Did you mean satisfies?
  - body: It runs.
    files: {creqlint.toml: 'graph.acyclic = ["links", "satisfies"]'}
    expect: pass
