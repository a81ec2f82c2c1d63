# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.role_without_backticks
summary: A role's content is in backticks.
why: Without them the role is printed as it is written.
for: faulty_rst_documents
each:
  match: '(?:^|[ \n(])(?P<name>(?::[a-z]+)*:(?P<role>[a-z][a-z_-]*):(?P<content>[A-Za-z_~!''"](?:[!-9;-_a-~]*[A-Za-z0-9_''"])?))'
  in: loose_markup
steps:
  - if: {not: {matches: {after: '^:'}}}
    fail: "the role :${role}: has no backticks"
    help: "Put its content in backticks: :${role}:`${content}`."
yields_to:
  - rst.role_missing_backtick
  - rst.role_missing_colon
  - rst.role_extra_backtick
  - rst.role_double_backticks
  - rst.missing_space_after_role
  - rst.unclosed_markup
examples:
  - {rst: "Call :func:pump.stop.\n", expect: fail, marks: [":func:pump.stop"]}
  - {rst: "Use :c:func:`stop`, the :c:func: role, or ``:func:stop``.\n", expect: pass}
