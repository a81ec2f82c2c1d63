# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.line_too_long
summary: Lines of text are no longer than a limit.
why: Short lines give readable diffs. Code, tables, titles and lines that cannot be wrapped are left alone.
severity: warning
enabled: false
params:
  max_length: {default: 80, doc: The most characters that a line may have.}
for: rst_documents
each:
  match: '[^\r\n]+'
  in: {from: raw_lines, in: {nodes: paragraph, where: {not: {any: [{has: tentative}, {is: {ancestors.kind: cell}}]}}}}
  where: {count: length > param.max_length}
steps:
  - if: {matches: {text: '^\s*(?:[-*+|] +)*(?:(?:\S*://\S*|\S*``[^`]+``\S*|\S*`[^`]+`\S*)\s*$|\.\. \|)'}}
    skip: it is one address, literal or role
  - fail: "the line has ${length} characters, more than ${param.max_length}"
    help: Wrap it.
examples:
  - {rst: "Short.\nA little longer.\n", params: {max_length: 10}, expect: fail, marks: [A little longer.]}
  - {rst: "See\nhttps://example.org/long.\n\n::\n\n   a long line of code\n", params: {max_length: 10}, expect: skip}
