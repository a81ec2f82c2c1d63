# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.glued_literal
summary: An inline literal does not touch the words around it.
why: Markup starts after a space or opening punctuation, and ends before a space or closing punctuation.
for: faulty_rst_documents
each:
  - match: '(?<![^\s(\[{<"''/-])(?P<name>``(?![`\s])[^`]*[^`\s](?<!\s[(\["''])``)(?=[\w(\[{<*=+&#%@$|~^])'
    in: loose_literals
    set: {side: after}
  - match: '(?<![^\s(])[^\s`]*[^\s`:\\(\[{<"''/-](?P<name>``[^`\s,;)](?:[^`]*[^`\s(])?``)(?![`\w])'
    in: loose_literals
    set: {side: before}
steps:
  - if: {is: {side: after}, matches: {after: '^s\b'}}
    fail: the literal touches the plural s after it
    help: 'Put "\ " between them, which prints no space.'
    fix: '${name}\ '
  - fail: "the literal touches the text ${side} it"
    help: 'Put a space between them, or "\ " to print none.'
examples:
  - {rst: "Two ``Pump``s.\n", expect: fail, marks: ["``Pump``"], fixed: "Two ``Pump``\\ s.\n"}
  - {rst: "Use ``on``or ``off``.\n", expect: fail, marks: ["``on``"]}
  - {rst: "Use the``on`` state.\n", expect: fail, marks: ["``on``"], says: before}
  - {rst: "Two ``Pump``\\ s (``on``/``off``).\n", expect: pass}
