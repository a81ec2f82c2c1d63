# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.short_underline
summary: The line under a title is as long as the title.
why: docutils warns of a shorter one.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: short_underline}}
    fail: the underline is shorter than its title
    help: Make it as long as the title.
    fix: "${target}"
  - if: {is: {fault: short_overline}}
    fail: the overline and underline are shorter than their title
    help: Make both as long as the title.
examples:
  - {rst: "The pump\n=====\n", expect: fail, marks: ["====="], fixed: "The pump\n========\n"}
  - {rst: "=====\nThe pump\n=====\n", expect: fail}
  - {rst: "Pümp\n====\n", expect: pass}
