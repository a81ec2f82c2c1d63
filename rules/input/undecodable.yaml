# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.undecodable
summary: Each file is in the project's encoding.
why: Sphinx stops at such a file, and what is in it goes unchecked.
for: {from: problems, with: {kind: undecodable}}
steps:
  - fail: "cannot decode ${text}"
    help: Save the file as UTF-8, or in the source_encoding that conf.py sets.
examples:
  - {rst: "Text\n", problem: undecodable, expect: fail}
  - {rst: "Größe\n", expect: pass}
