# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.unbalanced_literal
summary: An inline literal has two backticks at each end.
why: Otherwise backticks are printed, or the literal takes in the text up to the end of the next one.
for: faulty_rst_documents
each: loose_literals
steps:
  - if: {has: {match: '(?<![^\s(])`(?=[^`\s][^`]*[\s(]``[^`\s])', in: item}}
    fail: this backtick is never closed, so it takes in the literal after it
    help: Close it, or put a backslash before it.
    at: found
  - if: {has: {match: '(?<!`)(?:(?<!\\)|(?<=`\\))(?<!"(?=``"))(?<!''(?=``''))(?<!\((?=``\)))``+', in: item}}
    fail: these backticks have no matching pair
    help: Put two backticks before the literal and two after it, with no space on the inside.
    at: found
yields_to:
  - rst.glued_literal
  - rst.role_double_backticks
  - rst.role_extra_backtick
  - rst.role_missing_backtick
  - rst.role_missing_colon
  - rst.missing_space_after_role
  - rst.hyperlink_missing_backtick
examples:
  - {rst: "Use ``on`` or off``.\n", expect: fail, marks: ["``"]}
  - {rst: "Use ``on` or ``off``.\n", expect: fail, marks: ["``"]}
  - {rst: "Use `-x' or ``off``.\n", expect: fail, marks: ["`"]}
  - {rst: "Use (`\"on\"``).\n", expect: fail}
  - {rst: "Use ```on``.\n", expect: fail, marks: ["```"]}
  - {rst: "Press ``Alt+``` or ``C-x ```.\n", expect: pass}
  - {rst: "Use ``on``, ``:ref:`label```, \\`` and \"``\".\n", expect: pass}
