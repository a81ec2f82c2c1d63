# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.limit
summary: Each file is within the limits on size and nesting.
why: What lies past a limit goes unchecked.
for: {from: problems, with: {kind: limit}}
steps:
  - fail: "${text}"
    help: What lies past the limit was not checked. Split the file, or exclude it.
examples:
  - {rst: "Text\n", problem: limit, expect: fail}
  - {rst: "* * * * Text\n", expect: pass}
