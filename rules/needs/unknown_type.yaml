# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unknown_type
summary: A directive with an `:id:` is of a type that the project declares.
why: Sphinx creates no need for any other, and nothing in it is checked.
for: documents
each:
  nodes: directive
  where: {is: {options.name: [id, source_doc]}, not: {has: known}}
steps:
  - set: {meant: {values: "${need_types}", near: {text: "${name}"}}}
    fail: "'${name}' is no need type of this project"
    at: name
    help: ["Did you mean '${meant}'?", "Declare it in needs_types, or in the setting needs.types."]
examples:
  - {rst: ".. spce:: Pump\n   :id: SPEC_PUMP\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, marks: [spce], says: "'spec'"}
  - {rst: ".. spec:: Pump\n   :id: SPEC_PUMP\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
  - {rst: ".. spce:: Pump\n   :id: SPEC_PUMP\n", files: {conf.py: "extensions = ['sphinx_needs', 'own']"}, expect: pass}
