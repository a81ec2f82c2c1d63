# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.bad_dedent
summary: Text after a code block goes back to the margin.
why: A line that stays a little indented is shown as part of the code.
for: rst_documents
each:
  match: '(?m)^(?P<name>[^ \n].*::)\n\n '
  in: {nodes: literal_block, where: {matches: {text: '^ '}}}
steps:
  - use: unless_tentative
  - fail: this line is still part of the code block above it
    help: Indent it like the text before that block.
examples:
  - {rst: "First::\n\n    one\n\n Then::\n\n    two\n", expect: fail, marks: ["Then::"]}
  - {rst: "Write::\n\n    Then::\n\n       two\n", expect: pass}
