# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.missing_space_before_role
summary: A role does not touch the word before it.
why: Markup starts only after a space or opening punctuation, so the role is printed as text.
for: faulty_rst_documents
each:
  - match: '(?<![\w:.+`-])(?!${list.domains}:)\w[\w.+-]*(?P<name>(?::[A-Za-z][\w.+-]*)+:)`[^`\s][^`]*`'
    in: loose_roles
  - match: '(?<=[,.;!?)\]}=+*&#%@$|>])(?P<name>(?::[A-Za-z][\w.+-]*)+:)`[^`\s][^`]*`'
    in: loose_roles
steps:
  - fail: "${name} touches the text before it"
    help: 'Put a space before it, or "\ " to print none.'
examples:
  - {rst: "Call the:func:`stop` function.\n", expect: fail, marks: [":func:"]}
  - {rst: "First,:c:func:`stop`.\n", expect: fail, marks: [":c:func:"]}
  - {rst: "Call (:func:`stop`) or re\\ :func:`start`.\n", expect: pass}
