# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.no_space_before_title
summary: A space stands between a directive's name and its title.
why: Without it the fence is a code block, and the need is lost.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: glued_title}}}
steps:
  - use: lost_directive
  - fail: "${lost} is lost, because no space follows {${text}}"
    label: a code block
    help: Put a space after the brace.
    fix: "{${text}} "
examples:
  - markdown: "```{req}Stop\n:id: REQ_STOP\n```\n"
    expect: fail
    marks: ["{req}"]
    fixed: "```{req} Stop\n:id: REQ_STOP\n```\n"
  - {markdown: "``` {req} Stop\n:id: REQ_STOP\n```\n", expect: pass}
  - {markdown: "```{r}x\n1 + 1\n```\n", expect: skip}
