# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.hyperlink_missing_backtick
summary: A hyperlink with an address has a backtick at both ends.
why: Otherwise the text and the address are both printed.
for: faulty_rst_documents
each:
  - match: '(?:\A|(?<![\s(])`_{0,2}\s)[^`]*?(?P<name><[^<>`\s]+>`__?)(?!\w)'
    in: loose_links
    set: {end: opening}
  - match: '(?<!`)`[^`\s][^`]*?(?P<name><[^<>`\s]+>__?)(?![\w`])'
    in: loose_links
    set: {end: closing}
steps:
  - fail: "the hyperlink has no ${end} backtick"
    help: "Write it as `text <address>`_."
examples:
  - {rst: "See the manual <https://example.org>`_.\n", expect: fail, marks: ["<https://example.org>`_"], says: opening}
  - {rst: "See `the manual <https://example.org>_.\n", expect: fail, says: closing}
  - {rst: "See `this` and `the manual <https://example.org>`_.\n", expect: pass}
