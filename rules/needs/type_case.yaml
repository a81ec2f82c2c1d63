# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.type_case
summary: A need's type is written in the case that the configuration has.
why: Other directives can be written in any case, but for a need Sphinx then creates nothing.
for: {from: dropped_needs, with: {rejection.cause: type_case}}
steps:
  - fail: "Sphinx drops ${id}: the type is ${type}, not ${rejection}"
    at: rejection
    help: "Write the type as ${type}."
    fix: "${type}"
examples:
  - rst: ".. REQ:: Pump\n   :id: REQ_PUMP\n"
    files: {conf.py: "extensions = ['sphinx_needs']"}
    expect: fail
    marks: [REQ]
    fixed: ".. req:: Pump\n   :id: REQ_PUMP\n"
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
