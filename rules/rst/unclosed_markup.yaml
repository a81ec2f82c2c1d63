# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.unclosed_markup
summary: Inline markup that starts also ends, within its paragraph.
why: docutils warns, and prints the delimiter as a link to its error.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: unclosed_markup}}
    fail: "the markup that starts with ${text} never ends"
    help: Close it before a space or punctuation, or put a backslash before it.
yields_to:
  - rst.glued_literal
  - rst.hyperlink_missing_backtick
  - rst.missing_space_after_role
  - rst.role_double_backticks
  - rst.role_extra_backtick
  - rst.role_missing_backtick
  - rst.unbalanced_literal
examples:
  - {rst: "It takes *args.\n", expect: fail, marks: ["*"]}
  - {rst: "It takes \\*args, 2 * 3 and *this*.\n", expect: pass}
