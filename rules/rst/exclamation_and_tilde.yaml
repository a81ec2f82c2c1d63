# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.exclamation_and_tilde
summary: A role's content does not start with both `!` and `~`.
why: With `!` no link is made, so the module path before the name serves nothing.
severity: warning
for: rst_documents
each:
  match: '^(?:!~|~!)(?:[A-Za-z0-9_]+\.)*(?P<last>[^. \n]*)'
  in: {nodes: role}
steps:
  - if: {any: [{has: within.tentative}, {is: {within.name: ["", code, file, kbd, literal, math, regexp, samp]}}]}
    skip: it is no reference
  - fail: "the role has both '!' and '~'"
    help: "Write !${last}."
    fix: "!${last}"
examples:
  - {rst: "Call :meth:`!~list.pop`.\n", expect: fail, fixed: "Call :meth:`!pop`.\n"}
  - {rst: "Call :meth:`~list.pop`, or match with :code:`!~`.\n", expect: skip}
