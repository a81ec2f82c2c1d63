# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.bad_value
summary: An option's value is within its enum, pattern and bounds.
why: Filters and reports that look for the allowed values pass over any other. Sphinx says so without a location.
for: {from: breaches, with: {kind: [not_allowed, pattern, bound]}}
steps:
  - use: unless_an_option_is_swallowed
  - if: {is: {need.provenance: import}, not: {has: is_advice}}
    fail: "the :${option}: '${text | brief}' of the imported ${need.id} departs from what ${asker} asks: ${expected}"
    help: ["${remark}", "Correct the need in the project that it comes from, or leave it out of the import."]
  - if: {is: {kind: not_allowed}, not: {has: is_advice}}
    fail: "'${text | brief}' is not an allowed :${option}:"
    label: "not in ${asker}"
    help: ["Did you mean '${nearest}'? Allowed: ${expected}.", "${remark} Allowed: ${expected}.", "Allowed: ${expected}."]
  - if: {is: {kind: pattern}, not: {has: is_advice}}
    fail: "the :${option}: '${text | brief}' does not match ${expected}"
    help: ["${remark}", "The pattern comes from ${asker}."]
  - if: {has: is_advice}
    fail: "the :${option}: '${text | brief}' departs from what ${asker} advises: ${expected}"
    severity: warning
    help: ["${remark}", "Change the value."]
  - fail: ":${option}: must have ${expected}"
    help: ["${remark}", "The bound comes from ${asker}."]
examples:
  - options: {status: opne}
    files: {.pharaoh/project/artefact-catalog.yaml: "req: {lifecycle: [open, done]}"}
    expect: fail
    marks: [opne]
    says: "Allowed: open, done"
  - {options: {status: done}, files: {.pharaoh/project/artefact-catalog.yaml: "req: {lifecycle: [open, done]}"}, expect: pass}
  - options: {tags: "pump, valve", ticket: "12", rank: "9"}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_fields = {
            "tags": {"schema": {"items": {"enum": ["pump"]}}},
            "ticket": {"schema": {"type": "string", "pattern": "^T-"}},
            "rank": {"schema": {"type": "integer", "maximum": 5}},
        }
    expect: fail
    marks: [valve, "12", "9"]
  - options: {status: open}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        local = {"properties": {"status": {"const": "done"}}}
        needs_schema_definitions = {"schemas": [{"severity": "info", "validate": {"local": local}}]}
    expect: fail
    says: advises
  - {options: {status: "done :tags: wet"}, files: {.pharaoh/project/artefact-catalog.yaml: "req: {lifecycle: [done]}"}, expect: skip}
  - rst: ".. needimport:: other.json\n"
    files:
      conf.py: "needs_fields = {'status': {'schema': {'enum': ['open']}}}"
      other.json: '{"versions": {"1": {"needs": {"REQ_FAR": {"type": "req", "status": "odd"}}}}}'
    expect: fail
    says: of the imported REQ_FAR
