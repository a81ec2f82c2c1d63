# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.needs_file
summary: Each `needs.json` file of imported or external needs can be read.
why: Links to its needs cannot be verified.
for: {from: problems, with: {kind: needs_file}}
steps:
  - if: {matches: {text: 'no such file$'}}
    fail: "cannot read the needs in ${text}"
    help: Correct the path or, if a build writes the file, run that first.
    severity: warning
  - fail: "cannot read the needs in ${text}"
    help: Export the file again.
examples:
  - {rst: ".. needimport:: other.json\n", expect: fail, says: no such file}
  - {rst: ".. needimport:: other.json\n", files: {other.json: "{"}, expect: fail, says: other.json}
  - {rst: "Text\n", expect: pass}
