# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.needs_file
summary: Each `needs.json` file of imported or external needs can be read.
why: Links to its needs cannot be verified.
for: {from: problems, with: {kind: needs_file}}
steps:
  - fail: "cannot read the needs in ${text}"
    help: Correct the path, or export the file again.
examples:
  - {rst: ".. needimport:: other.json\n", files: {other.json: "{"}, expect: fail, says: other.json}
  - {rst: "Text\n", expect: pass}
