# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.hyperlink_missing_underscore
summary: A hyperlink ends in an underscore.
why: Without it the text and the address are printed in italics, and link nowhere.
for: faulty_rst_documents
each:
  match: '(?<![^\s(\["''])`(?![`\s])[^`]*<(?:[a-z]+://|mailto:)[^<>`]+(?P<name>>`)(?![_`\w]|:\w)'
  in: loose_links
steps:
  - fail: the hyperlink has no underscore
    help: Add an underscore after the closing backtick.
examples:
  - {rst: "See `it <https://example.org>`.\n", expect: fail, marks: [">`"]}
  - {rst: "See `it <https://example.org>`_ or :download:`it <https://example.org>`.\n", expect: pass}
