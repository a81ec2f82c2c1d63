# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.directive_marker
summary: A directive starts with two dots and a space, after a blank line.
why: Anything else is ordinary text, and is printed as it is written.
for: documents
each:
  match: '(?m)^(?P<name>\.+ ?)(?P<directive>(?:[a-z]+:)?[a-z][a-z-]+):(?::(?: |$)|\z)'
  in: [{nodes: paragraph}, {nodes: term}]
steps:
  - if: {any: [{has: within.tentative}, {not: {is: {directive | after_last(':'): "${known_directives}"}}}]}
    skip: it need not be a directive
  - if: {any: [{is: {within.parent.kind: line_block}}, {not: {has: {text: "${directive}::", in: within.raw}}}]}
    skip: ordinary text
  - if: {is: {name: ".. "}}
    fail: "the directive '${directive}' is part of the paragraph above it"
    help: Put a blank line before it.
  - fail: "'${name}${directive}::' is text, not a directive"
    help: Start it with two dots and a space.
examples:
  - {rst: "... note:: Mind the gap.\n", expect: fail, marks: ["... "]}
  - {rst: "..note::\n\n   Mind the gap.\n", expect: fail, marks: [..]}
  - {rst: "Stop.\n.. note:: Mind the gap.\n", expect: fail, says: blank line}
  - {rst: "... becomes::\n\n   code\n\n... note:\n\n| .. note:: Shown.\n", expect: skip}
