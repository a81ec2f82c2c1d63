# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.malformed_suppression
summary: Each suppression is spelt correctly and names rules that exist.
why: A misspelt suppression does nothing, while its author believes that it does.
severity: warning
for: {from: problems, with: {kind: malformed_suppression}}
steps:
  - fail: "this suppression has no effect: ${text}"
    help: "Write `.. creqlint: ignore RULE -- reason`, with `%` for the dots in Markdown. `creqlint rules list` shows the rules."
examples:
  - rst: |
      .. creqlint: ignroe grounding.no_weasel_adjectives

      The pump is robust.
    problem: malformed_suppression
    expect: fail
  - rst: |
      .. creqlint: ignore grounding.no_weasel_adjectives -- the customer's wording

      The pump is robust.
    expect: pass
