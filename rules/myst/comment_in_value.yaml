# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.comment_in_value
summary: A value with a `#` after a space stands in quotes.
why: Options are read as YAML, where the rest of the line is a comment.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: comment_in_value}}}
steps:
  - use: unless_not_a_need
  - if: {matches: {text: '\A#\S'}}
    fail: &message "'${text | brief}' is a comment, and no part of :${target}:"
    help: Put the whole value in quotes.
  - fail: *message
    severity: warning
    help: Put the whole value in quotes, or remove the comment, of which Sphinx warns.
examples:
  - {markdown: "```{req} Stop\n:status: waits for #12\n```\n", expect: fail, marks: ["#12"]}
  - {markdown: "```{req} Stop\n:status: open # for now\n```\n", expect: fail, says: remove the comment}
  - {markdown: "```{req} Stop\n:status: 'waits for #12'\n:tags: c#\n```\n", expect: pass}
