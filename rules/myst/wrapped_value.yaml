# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.wrapped_value
summary: Each line of an option's value starts with a colon.
why: A line without one is body text, so the links on it are lost, and the options below it too. Sphinx gives no warning.
for: markdown_documents
each:
  nodes: problem
  where: {is: {slip: wrapped_value}}
  set: {option: {from: parent.options, with: {name: "${target}"}}}
steps:
  - use: unless_not_a_need
  - if: {matches: {option: '[,;|]\z', text: '\A[\w.\[\]=-]+(?:[,;|] *[\w.\[\]=-]+)*[,;|]?\z'}}
    fail: &message "'${text | brief}' has become body text, and is no part of :${target}:"
    help: &help Start the line with a colon and a space.
    fix: ":  ${text}"
  - if: {matches: {option: '[,;|]\z'}}
    fail: *message
    help: *help
  - if: {is: {target: id}}
    skip: it is a body that is indented
  - fail: *message
    severity: warning
    help: If it continues the value, start the line with a colon and a space. If not, put a blank line above it.
examples:
  - markdown: "```{spec} Mixer\n:links: REQ_GAS,\n  REQ_AIR\n```\n"
    expect: fail
    marks: [REQ_AIR]
    fixed: "```{spec} Mixer\n:links: REQ_GAS,\n  :  REQ_AIR\n```\n"
  - {markdown: "```{spec} Mixer\n:tags: gas,\nhot air\n```\n", expect: fail}
  - {markdown: "```{spec} Mixer\n:status: waits for\n  the supplier\n```\n", expect: fail, says: If it continues}
  - {markdown: "```{spec} Mixer\n:id: SPEC_MIXER\n  It mixes.\n```\n", expect: skip}
  - {markdown: "```{spec} Mixer\n:links: REQ_GAS,\n:  REQ_AIR\nIt mixes.\n```\n", expect: pass}
