# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.backtick_in_title
summary: A directive in a fence of backticks has no backtick in its first line.
why: >-
  Such a line is ordinary text. The line that was to close the directive opens a code block, which takes the next
  directive with it. Sphinx gives no warning.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: backtick_in_title}}}
steps:
  - use: lost_directive
  - fail: "${lost} is lost, because its title has a backtick"
    label: plain text
    help: Use tildes for both fences, as in ~~~{${text}}.
examples:
  - {markdown: "```{req} Call `stop()`\n:id: REQ_STOP\n```\n", expect: fail, marks: [req], says: the need REQ_STOP is lost}
  - {markdown: "- ```{admonition} Mind `x`\n  It is hot.\n  ```\n", expect: fail, says: this admonition is lost}
  - {markdown: "~~~{req} Call `stop()`\n:id: REQ_STOP\n~~~\n", expect: pass}
  - {markdown: "```{req}``` starts a need.\n", expect: pass}
