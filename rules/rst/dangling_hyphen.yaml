# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.dangling_hyphen
summary: No line of text ends in the middle of a hyphenated word.
why: The line break is printed as a space, as in "well- known".
severity: warning
for: rst_documents
each:
  match: '[a-z](?P<name>-)(?:\n|$)'
  # Looking for the hyphen alone first is several times faster.
  in: {nodes: paragraph, where: {any: [{matches: {text: '-\n'}}, {matches: {text: '-\z'}}]}}
steps:
  - use: unless_tentative
  - if: {matches: {after: '^(?:and|or|nor|to|versus|vs|und|oder|bzw|en|of|og|och)(?-u:\b)'}}
    skip: the hyphen stands for the end of a later word
  - if: {matches: {after: '^[^ <>`]*(?:\n[^ <>`]*)*>`'}}
    skip: line breaks are dropped from an address
  - if: {is: {within.parent.kind: [line_block, cell]}, count: after.length == 0}
    skip: it stands alone
  - fail: the line ends in a hyphen, which is printed with a space after it
    help: Keep the word on one line.
examples:
  - {rst: "A well-\nknown fault.\n", expect: fail, marks: ["-"]}
  - {rst: "A well-\n\nknown fault.\n", expect: fail, marks: ["-"]}
  - {rst: "Both pre-\nand post-conditions -\nall of them.\n", expect: skip}
  - {rst: "See `it <https://example.org/a-\nb>`_.\n", expect: skip}
  - {rst: "| pre-\n| post-\n", expect: skip}
