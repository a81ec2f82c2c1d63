# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.unknown_term
summary: The term of a `:term:` is in a glossary.
why: Sphinx renders the reference as plain text, so the reader does not get the definition.
for: {from: cross_references, with: {kind: term}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - fail: "no glossary has the term ${text}"
    help: ["Did you mean ${suggestion}?", "Add it to a glossary, or name the term in angle brackets."]
examples:
  - rst: "Two :term:`pumps`.\n\n.. glossary::\n\n   pump\n      It moves water.\n"
    files: {conf.py: ""}
    expect: fail
    marks: [pumps]
    says: Did you mean pump?
  - rst: ":term:`Pumps <pump>` and :term:`dry\nrun`.\n\n.. glossary::\n\n   Pump : P\n   ``dry`` run\n      Words.\n"
    files: {conf.py: ""}
    expect: pass
