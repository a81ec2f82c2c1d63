# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.directive_marker
summary: A directive starts with two dots and a space, after a blank line.
why: Anything else is ordinary text, and is printed as it is written.
for: rst_documents
each:
  match: '(?m)^(?P<name>\.+ ?)(?P<directive>(?:[a-z]+:)?[a-z][a-z-]+):(?::(?: |$)|\z)'
  in: [dotted_texts, crowded_arguments, quoted_literals]
steps:
  - if: {any: [{has: within.tentative}, {not: {is: {directive | after_last(':'): "${known_directives}"}}}]}
    skip: it need not be a directive
  - if: {any: [{is: {within.parent.kind: line_block}}, {not: {has: {text: "${directive}::", in: within.raw}}}]}
    skip: ordinary text
  - if: {is: {within.kind: argument}}
    fail: "the directive '${directive}' is part of the argument of '${within.parent.name}'"
    help: Put a blank line before it.
  - if: {is: {within.kind: literal_block}}
    fail: "the directive '${directive}' is a literal block, because of the '::' above it"
    help: Remove one of those colons or, if this is only an example, indent it.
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
  - {rst: ".. only:: html\n   .. note:: Mind the gap.\n", expect: fail, says: "argument of 'only'"}
  - {rst: ".. rst:directive:: .. note::\n                   .. tip:: text\n\n   Draws a box.\n", expect: pass}
  - {rst: "As follows::\n\n.. note::\n   Mind the gap.\n", expect: fail, says: literal block}
