# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.need_as_text
summary: Needs and their roles are written in MyST's syntax.
why: In Markdown, the syntax of reStructuredText is ordinary text, and so is a role with a gap in it. Sphinx gives no warning.
severity: warning
for: markdown_documents
each:
  - match: '(?m)^(?P<name>\.\. +(?P<type>[\w-]+)::)'
    in: {nodes: paragraph, where: {not: {has: tentative}}}
  - match: '(?P<name>:(?P<role>need(?:_incoming|_outgoing)?):|\{(?P<spaced>need(?:_incoming|_outgoing)?)\} +)\z'
    in: {nodes: text, where: {is: {next.kind: literal}, not: {has: tentative}}}
steps:
  - if: {has: [role, spaced]}
    set: {meant: ["${role}", "${spaced}"]}
    fail: "this is no role, so ${within.next} is not referred to"
    help: "Write {${meant}}`${within.next}`."
    fix: "{${meant}}"
  - if: {any: [{is: {type: ["${need_types}", "${list.need_directives}"]}}, {matches: {within: '\n:id: '}}]}
    fail: "this ${type} is reStructuredText, which is plain text in Markdown"
    label: no directive
    help: "Write it as ```{${type}}, or put it in ```{eval-rst}."
examples:
  - {markdown: ".. req:: Stop\n   :id: REQ_STOP\n", expect: fail, marks: [".. req::"]}
  - {markdown: ".. story:: Stop\n   :id: US_STOP\n", expect: fail}
  - markdown: "See :need:`REQ_A` and {need} `REQ_B`.\n"
    expect: fail
    marks: [":need:", "{need} "]
    fixed: "See {need}`REQ_A` and {need}`REQ_B`.\n"
  - {markdown: "```{eval-rst}\n.. req:: Stop\n\n   See :need:`REQ_A`.\n```\n", expect: pass}
  - {markdown: ".. note:: It is hot.\n", expect: skip}
