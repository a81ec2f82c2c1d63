# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.directive_missing_colons
summary: A directive's name is followed by two colons and a space.
why: Anything else makes a comment, and the whole block vanishes from the page without a warning.
for: rst_documents
each:
  match: '^(?P<name>(?:[a-z]+:)?[a-z][a-z-]+)(?:(?P<colons> *:(?: |\n|$)| *::)|(?: [^ \n]*[0-9./][^ \n]*[A-Za-z0-9]\.?| [a-z+]+\n)(?:\n|$)|\n\n)'
  in: {nodes: comment}
steps:
  - use: unless_tentative
  - if: {any: [{not: {is: {name | after_last(':'): "${known_directives}"}}}, {is: {name: todo}}]}
    skip: an ordinary comment
  - if: {matches: {within.raw: '^\.\.\s*\n'}}
    skip: a comment on purpose
  - fail: "'${name}' is a comment here, not a directive"
    help: "Write '.. ${name}::', with a space or a line end after the colons."
examples:
  - {rst: ".. note: Mind the gap.\n", expect: fail, marks: [note]}
  - {rst: ".. versionchanged 3.6\n", expect: fail, marks: [versionchanged]}
  - {rst: ".. image::pump.png\n", expect: fail}
  - {rst: ".. code-block python\n\n   stop()\n", expect: fail}
  - {rst: ".. note that this is old\n\n.. todo: later\n\n.. author: nobody\n", expect: skip}
  - {rst: "..\n   note:: Not for now.\n", expect: skip}
  - {rst: "::\n\n   .. note: shown as code\n", expect: skip}
