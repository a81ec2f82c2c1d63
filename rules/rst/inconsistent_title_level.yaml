# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.inconsistent_title_level
summary: A title is at most one level below the title before it.
why: Each style of underline gets its level where it is first used, and docutils refuses a jump.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: skipped_title_level}}
    fail: "the style of this title skips ${target}"
    help: Underline it like the other titles of its level.
examples:
  - {rst: "A\n=\n\nB\n-\n\nC\n=\n\nD\n~\n", expect: fail, marks: [D], says: from level 1 to level 3}
  - {rst: "A\n=\n\nB\n-\n\nC\n~\n\nD\n=\n", expect: pass}
