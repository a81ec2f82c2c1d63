# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.malformed_definition
summary: A hyperlink target or substitution definition is complete.
why: An incomplete one is a comment, and nothing can refer to it.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: malformed_definition}}
    fail: "malformed ${target}"
    help: "Write '.. _name: address', or '.. |name| replace:: text'."
examples:
  - {rst: ".. _pump\n", expect: fail, marks: [.. _pump]}
  - {rst: ".. |pump| replace: P1\n", expect: fail, says: substitution}
  - {rst: ".. _pump:\n.. |pump| replace:: P1\n", expect: pass}
