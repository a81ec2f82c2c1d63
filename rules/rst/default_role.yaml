# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.default_role
summary: Text in single backticks names its role.
why: Unless the project sets `default_role`, it is printed in italics, where Markdown would show code.
severity: warning
enabled: false
for: rst_documents
each: {nodes: role, where: {not: {any: [{matches: {name: .}}, {has: tentative}]}}}
steps:
  - fail: "${raw} has no role"
    help: Use two backticks for code, or name a role.
yields_to:
  - rst.role_missing_colon
  - rst.role_detached
  - rst.role_extra_backtick
  - rst.missing_space_before_role
  - rst.hyperlink_missing_underscore
  - rst.hyperlink_missing_backtick
  - rst.unbalanced_literal
examples:
  - {rst: "Call `stop`.\n", expect: fail, marks: ["`stop`"]}
  - {rst: "Call :func:`stop` or `start`_.\n", expect: pass}
