# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.role_double_backticks
summary: A role's content is in single backticks.
why: Double backticks make a literal, and the role's name is printed before it.
for: faulty_rst_documents
each:
  match: '(?<![\w`])(?P<role>(?::[A-Za-z][\w.+-]*)+:)``(?P<content>[^`]*[^`\s])``(?!`)'
  in: loose_roles
steps:
  - if: {is: {role | strip_suffix(':') | after_last(':'): "${known_roles}"}}
    fail: "the role ${role} has double backticks"
    help: Use single backticks.
    fix: "${role}`${content}`"
  - fail: "${role} looks like a role, but has double backticks"
    help: Use single backticks, or put a space before the literal.
examples:
  - {rst: "Call :func:``stop``.\n", expect: fail, marks: [":func:``stop``"], fixed: "Call :func:`stop`.\n"}
  - {rst: "See :issue:``12``.\n", expect: fail}
  - {rst: "Set ``mode :eco:`` and then ``rate``.\n", expect: pass}
