# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.duplicate_term
summary: A term is defined once in a project's glossaries.
why: Every reference goes to one of the definitions, whichever was meant.
severity: warning
for: {from: glossary_terms, where: {has: earlier}}
steps:
  - fail: "the term ${text} is already defined at ${earlier.path}:${earlier.line}"
    help: Merge the definitions, or rename one of the terms.
    related: [{at: earlier, say: first defined here}]
examples:
  - rst: ".. glossary::\n\n   pump\n      One.\n"
    files: {conf.py: "", other.rst: ".. glossary::\n\n   pump\n      Two.\n"}
    expect: fail
    marks: [pump]
  - rst: ".. glossary::\n\n   pump\n      One.\n\n      pump\n         No term.\n\n   Pump\n      Two.\n"
    files: {conf.py: ""}
    expect: pass
