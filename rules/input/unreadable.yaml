# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.unreadable
summary: Each document, and each file that the project depends on, can be read.
why: What is in it goes unchecked.
for: {from: problems, with: {kind: unreadable}}
steps:
  - fail: "cannot read ${text}"
    help: Make it a regular file that can be read, or exclude it.
examples:
  - rst: ".. include:: parts\n"
    files: {parts/a.inc: ""}
    expect: fail
    marks: [parts]
    says: not a regular file
  - {rst: "Text\n", expect: pass}
