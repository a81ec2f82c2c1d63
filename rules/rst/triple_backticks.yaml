# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.triple_backticks
summary: An inline literal is not written with three backticks.
why: That is valid, and prints one backtick on each side, but it is more often a habit from Markdown.
severity: warning
enabled: false
for: rst_documents
each: {nodes: literal, where: {matches: {text: '^`[^`]+`$'}, not: {has: tentative}}}
steps:
  - fail: the literal has three backticks
    help: Use two, unless the third is meant to be printed.
examples:
  - {rst: "A ```Pump```.\n", expect: fail, marks: ["```Pump```"]}
  - {rst: "A ``Pump``.\n", expect: pass}
