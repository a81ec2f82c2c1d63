# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.missing_space_before_backtick
summary: Text in single backticks does not touch the word before it.
why: Markup starts only after a space or opening punctuation, so the backticks are printed.
for: faulty_rst_documents
each:
  match: '(?<![^\s(])[^\s`:]*[^\s`:\\(\[{<"''/-](?P<name>`[^`\s.,;:)](?:[^`]*[^`\s(:])?`_{0,2})(?![`\w])'
  in: loose_markup
steps:
  - fail: "${name} touches the text before it"
    help: 'Put a space before it, or "\ " to print none.'
yields_to:
  - rst.role_missing_backtick
  - rst.role_missing_colon
  - rst.role_extra_backtick
  - rst.unbalanced_literal
examples:
  - {rst: "Call the`stop` function.\n", expect: fail, marks: ["`stop`"]}
  - {rst: "See the`manual <https://example.org>`_.\n", expect: fail}
  - {rst: "Call `stop` or (`start`).\n", expect: pass}
