# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.malformed_name
summary: A need's type stands in braces, with no space in them.
why: Otherwise the fence is a code block, and the need is lost.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: malformed_name}}}
steps:
  - if: {any: [{is: {text: "${need_types}"}}, {has: {from: needs, with: {type: "${text}"}}}]}
    fail: "the need ${target} is lost, because its type is not written as {${text}}"
    label: no directive
    help: "Write {${text}}, and then a space and the title."
examples:
  - {markdown: "```req Stop\n:id: REQ_STOP\n```\n", expect: fail, marks: [req]}
  - {markdown: "```{ req } Stop\n:id: REQ_STOP\n```\n", expect: fail, marks: [req]}
  - {markdown: "```{req Stop\n:id: REQ_STOP\n```\n", expect: fail, marks: [req]}
  - {markdown: "```text\n:id: REQ_STOP\n```\n", expect: skip}
  - markdown: "```req Stop\n:id: REQ_STOP\n```\n"
    files: {conf.py: "extensions = ['myst_parser', 'sphinx_needs']\nmyst_fence_as_directive = ['req']"}
    expect: pass
