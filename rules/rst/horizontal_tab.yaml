# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.horizontal_tab
summary: Lines are indented and aligned with spaces.
why: docutils takes a tab for up to eight spaces, which is rarely what an editor shows.
severity: warning
for: rst_documents
each:
  match: '(?P<name>\t+) *[^ \t\r\n][^\r\n]*'
  in: {from: saved_files, where: {has: {text: "\t", in: item}}}
steps:
  - fail: the line has a tab
    help: Use spaces.
examples:
  - {rst: "Term\n\tOne\ttwo\n", expect: fail, marks: ["\t"]}
  - {rst: ".. include:: part.inc\n", files: {part.inc: "One\ttwo.\n"}, expect: fail}
  - {rst: "Term\n   One\n", expect: pass}
