# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.malformed_title
summary: A title stands at the margin, and an overline has an underline just like it.
why: docutils drops any other title, with an error.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: mismatched_overline}}
    fail: this overline has no underline like it
    help: Make both the same. If it is meant to divide the text, put a blank line below it.
  - if: {is: {fault: misplaced_title}}
    fail: "a ${target} cannot stand inside a list, quote or table"
    help: Remove its indentation, or use the rubric directive.
examples:
  - {rst: "=====\nPump\n-----\n", expect: fail, marks: ["====="]}
  - {rst: "Text.\n\n  Pump\n  ====\n", expect: fail, marks: [Pump]}
  - {rst: "======\n Pump\n======\n", expect: pass}
