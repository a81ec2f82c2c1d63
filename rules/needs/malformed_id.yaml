# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.malformed_id
summary: Each need's ID has the project's shape.
why: Sphinx drops a need whose ID fails `needs_id_regex`. The ID settings and `id-conventions.yaml` narrow the shape further.
for: needs
steps:
  - use: unless_an_option_is_swallowed
  - if: {is: {rejection.cause: suppressed}}
    skip: suppress_warnings accepts that Sphinx drops it
  - if: {is: {rejection.cause: bad_id}, has: id_is_generated, not: {is: {type: "${need_types}"}}}
    fail: "this ${type} has no :id:, and the one that Sphinx generates may not match needs_id_regex"
    severity: warning
    help: Give it an ID.
  - if: {is: {rejection.cause: bad_id}}
    fail: "Sphinx drops this need for its ID ${id | brief}: ${rejection}"
    help: Give it an ID that matches.
  - if: {has: id_fault}
    fail: "the ID '${id | brief}' is malformed: ${id_fault}"
    help: Rename the need, here and wherever it is referred to.
examples:
  - {rst: ".. req:: Pump\n   :id: REQ PUMP\n", expect: fail, marks: [REQ PUMP]}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n", expect: pass}
  - {rst: ".. req:: Pump\n   :id: R1\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: drops}
  - {rst: ".. req:: Pump\n   :id: R1\n", expect: pass}
  - {rst: ".. req:: Pump\n   :id: REQ_{{ number }}\n", expect: pass}
  - body: It stops.
    files: {.pharaoh/project/id-conventions.yaml: "id_regex: '^[a-z]+__'"}
    expect: fail
    says: id-conventions.yaml
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n    :status: open\n", expect: skip}
  - rst: ".. req:: Pump\n   :id: REQ_PUMP\n\n.. req:: Valve\n"
    files: {conf.py: "extensions = ['sphinx_needs']\nneeds_types = load()\nneeds_id_regex = '^REQ_'"}
    expect: fail
    says: may not match
  - rst: ".. req:: Pump\n   :id: R1\n"
    files: {conf.py: "extensions = ['sphinx_needs']\nsuppress_warnings = ['needs.create_need']"}
    expect: skip
