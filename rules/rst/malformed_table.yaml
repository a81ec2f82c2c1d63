# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.malformed_table
summary: The borders, columns and rows of a table fit together.
why: docutils drops a malformed table with all that is in it, needs too.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: malformed_table}}
    fail: "malformed table: ${target}"
    help: Mend it; until then nothing in the table is published.
examples:
  - {rst: "+---+\n| a  |\n+---+\n", expect: fail, marks: ["| a  |"]}
  - {rst: ".. list-table::\n\n   * - a\n     - b\n   * - c\n", expect: fail, says: fewer cells}
  - {rst: "+----+\n| 漢 |\n+----+\n", expect: pass}
