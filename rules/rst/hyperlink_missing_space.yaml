# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.hyperlink_missing_space
summary: A hyperlink has a space between its text and its address.
why: Without it the whole is taken for the name of a target, which does not exist.
for: rst_documents
each:
  match: '[^ \n\\](?P<name><)(?:[a-z]+://|mailto:)[^<>]+>$'
  in: {nodes: hyperlink}
steps:
  - use: unless_tentative
  - fail: the hyperlink has no space before its address
    help: Put a space before the angle bracket.
    fix: " <"
examples:
  - {rst: "See `it<https://example.org>`_.\n", expect: fail, marks: [<], fixed: "See `it <https://example.org>`_.\n"}
  - {rst: "See `it\n<https://example.org>`_ and `<https://example.org>`_.\n", expect: pass}
