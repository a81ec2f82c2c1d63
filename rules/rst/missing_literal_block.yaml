# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.missing_literal_block
summary: A paragraph that ends in `::` is followed by an indented block.
why: docutils warns that it found none.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: missing_literal_block}}
    fail: no literal block follows these colons
    help: Indent the block, or remove one colon.
yields_to: [rst.directive_marker]
examples:
  - {rst: "Run::\n\nmake\n", expect: fail, marks: ["::"]}
  - {rst: "Run::\n\n   make\n", expect: pass}
