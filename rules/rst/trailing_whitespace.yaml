# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.trailing_whitespace
summary: No line ends in spaces or tabs.
why: They mean nothing, and clutter diffs.
severity: warning
for: rst_documents
each:
  match: '(?mR)[ \t]+$'
  in:
    from: saved_files
    # Searching for fixed texts first is many times faster.
    where: {any: [{has: {text: [" \n", " \r", "\t"], in: item}}, {matches: {text: ' \z'}}]}
steps:
  - fail: trailing whitespace
    help: Remove it.
    fix: ""
examples:
  - {rst: "Stop. \r\n\t\r\nGo.\r\n", expect: fail, marks: [" ", "\t"], fixed: "Stop.\r\n\r\nGo.\r\n"}
  - {rst: ".. include:: part.inc\n", files: {part.inc: "Stop. \n"}, expect: fail}
  - {rst: "Stop. ", expect: fail}
  - {rst: "Stop.\r\n", expect: pass}
