# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.option_in_body
summary: No text stands above a need's options.
why: A title has one line, and options end at the first line that starts with no colon. Sphinx gives no warning.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: option_in_body}}}
steps:
  - use: unless_not_a_need
  - if: {is: {text: "${need_options}"}}
    fail: "the option :${text}: has become body text"
    help: "Write ':${text}:' directly below the need's first line, or below its other options."
examples:
  - {markdown: "```{req} Stop on a\nblocked rotor\n:id: REQ_STOP\n```\n", expect: fail, marks: [id]}
  - {markdown: "```{req} Stop\nid: REQ_STOP\n```\n", expect: fail, marks: [id]}
  - {markdown: "```{req} Stop\n:id: REQ_STOP\n\nIt stops.\n\n:links: REQ_SAFE\n```\n", expect: fail, marks: [links]}
  - {markdown: "```{req} Stop\n:id: REQ_STOP\n\nIt has\n:Input: a level\n```\n", expect: skip}
  - {markdown: "````{req} Stop\n:id: REQ_STOP\n\n```text\n:status: done\n```\n````\n", expect: pass}
  - {markdown: "```{story} Stop on a\nblocked rotor\n:id: US_STOP\n```\n", expect: fail, marks: [id]}
