# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.missing_space_after_role
summary: A role does not touch the word after it.
why: Markup ends only before a space or closing punctuation, so the role runs on to the next backtick.
for: faulty_rst_documents
each:
  match: '(?<![\w`])(?P<name>(?::[A-Za-z][\w.+-]*)+:`(?![`\s])[^`]*[^`\s(/:\\]`)(?=[^\W_]|[(\[{<*=+&#%@$|~^])'
  in: loose_roles
steps:
  - if: {matches: {after: '^s\b'}}
    fail: the role touches the plural s after it
    help: 'Put "\ " between them, which prints no space.'
    fix: '${name}\ '
  - fail: the role touches the text after it
    help: 'Put a space after it, or "\ " to print none.'
examples:
  - {rst: "Two :class:`Pump`s.\n", expect: fail, marks: [":class:`Pump`"], fixed: "Two :class:`Pump`\\ s.\n"}
  - {rst: "Call :func:`stop`or :func:`start`.\n", expect: fail, marks: [":func:`stop`"]}
  - {rst: "Two :class:`Pump`\\ s, one :class:`Hose`'s.\n", expect: pass}
