# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.role_extra_backtick
summary: A role has one backtick before its content and one after.
why: A third one is printed, or turns the role into something else.
for: faulty_rst_documents
each:
  - match: '(?<![\w`])(?::[A-Za-z][\w.+-]*)+:(?:``[^`\s][^`]*(?<![\s(:])`(?!`)|`[^`\s][^`]*(?<![\s(/])``(?!`))'
    in: loose_roles
  - match: '(?<![^\s(])`(?::[A-Za-z][\w.+-]*)+:`[^`\s][^`]*`'
    in: loose_roles
steps:
  - fail: the role has a backtick too many
    help: "Write it as :name:`content`."
examples:
  - {rst: "Call :func:`stop``.\n", expect: fail, marks: [":func:`stop``"]}
  - {rst: "Call :func:``stop`.\n", expect: fail, marks: [":func:``stop`"]}
  - {rst: "Call `:func:`stop`.\n", expect: fail, marks: ["`:func:`stop`"]}
  - {rst: "Write ``:func:`stop```.\n", expect: pass}
