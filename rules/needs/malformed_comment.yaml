# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.malformed_comment
summary: A comment that starts like a need of sphinx-codelinks has the form that the project configures.
why: Sphinx makes no need of any other, so its links are lost.
severity: warning
for: {from: breaches, with: {kind: comment}}
steps:
  - fail: "this comment makes no need: ${text}"
    help: Correct it, or reword it if it is no need. A separator inside a field takes a backslash before it.
examples:
  - body: It stops.
    files: {ubproject.toml: "[codelinks.projects.pump]", pump.c: "// @Stop, IMPL_STOP, impl, REQ_EXAMPLE\n"}
    expect: fail
    says: square brackets
  - body: It stops.
    files: {ubproject.toml: "[codelinks.projects.pump]", pump.c: "// @Stop, IMPL_STOP, impl, [REQ_EXAMPLE]\n// @param a, b, c, d\n"}
    expect: pass
