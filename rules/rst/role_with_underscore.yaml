# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.role_with_underscore
summary: A role does not end in an underscore.
why: Only a hyperlink does. docutils refuses text that is both.
for: faulty_rst_documents
each:
  match: '(?<![\w`])(?::[A-Za-z][\w.+-]*)+:`[^`]+(?<![\s(:])`(?P<name>__?)(?!\w)'
  in: loose_roles
steps:
  - fail: a role cannot end in an underscore
    help: Remove the underscore, or remove the role to make a hyperlink.
examples:
  - {rst: "Get :download:`it <https://example.org/a>`_.\n", expect: fail, marks: [_]}
  - {rst: "Get :download:`it <https://example.org/a>`.\n", expect: pass}
