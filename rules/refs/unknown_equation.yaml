# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.unknown_equation
summary: The label of an `:eq:` is that of a `math` directive.
why: The page shows the label in place of the equation's number.
for: {from: cross_references, with: {kind: equation}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - fail: "no equation has the label ${text}"
    help: ["Did you mean ${suggestion}?", "Give the equation the option `:label: ${text}`."]
examples:
  - rst: "By :eq:`flow`.\n\n.. math:: q = a v\n   :label: flow\n\nSo :eq:`head`.\n"
    files: {conf.py: ""}
    expect: fail
    marks: [head]
