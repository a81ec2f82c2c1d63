# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.limit
summary: Each file is within the limits on size and nesting, and no regex gives up on it.
why: What lies past a limit goes unchecked.
for: {from: problems, with: {kind: [limit, regex_gave_up]}}
steps:
  - if: {is: {kind: regex_gave_up}}
    fail: "${text}"
    help: A match may have been missed. Rewrite the regex so that no repeated group can match the same text in two ways.
  - fail: "${text}"
    help: What lies past the limit was not checked. Split the file, or exclude it.
examples:
  - {rst: "Text\n", problem: limit, expect: fail}
  - {rst: "Text\n", problem: regex_gave_up, expect: fail, says: Rewrite the regex}
  - {rst: "* * * * Text\n", expect: pass}
