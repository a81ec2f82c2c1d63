# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.missing_final_newline
summary: A file ends with a line end.
why: Tools that join or compare files expect one.
severity: warning
for: rst_documents
each: {match: '(?P<name>[^ \t\r\n])[ \t]*\z', in: saved_files}
steps:
  - if: {matches: {text: '[ \t]$'}}
    fail: the last line has no line end
    help: Add one.
  - fail: the last line has no line end
    help: Add one.
    fix: "${name}\n"
examples:
  - {rst: Stop., expect: fail, fixed: "Stop.\n"}
  - {rst: "Stop. ", expect: fail}
  - {rst: "Stop.\n", expect: pass}
