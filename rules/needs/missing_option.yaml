# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.missing_option
summary: A need has the options and links that its type requires.
why: The catalogue, or a schema in the Sphinx-Needs configuration, says that the need is incomplete without them.
for: {from: breaches, with: {kind: [missing_option, missing_link, unseen_field]}}
steps:
  - if: {is: {kind: unseen_field}}
    fail: "Sphinx reports :${option}: as missing, although it is set"
    severity: warning
    help: "It shows a core field only to a schema that lists it. Add ${option} to the properties of ${asker}."
  - if: {has: is_advice}
    fail: "${need.id} has no :${option}:, which ${asker} advises"
    severity: warning
    help: ["${remark}", "Add :${option}: with a value."]
  - if: {is: {kind: missing_link}}
    fail: "${need.id} has no :${option}: link, which ${asker} requires"
    help: ["${remark}", "Add one, for example with: creqlint link ${need.id} ${option} ID"]
  - fail: "${need.id} has no :${option}:, which ${asker} requires"
    help: ["${remark}", "Add :${option}: with a value."]
examples:
  - body: It stops.
    files: {.pharaoh/project/artefact-catalog.yaml: "req: {required_fields: [id, title, status]}"}
    expect: fail
    says: "no :status:"
  - options: {status: open}
    files: {.pharaoh/project/artefact-catalog.yaml: "req: {required_fields: [id, title, status]}"}
    expect: pass
  - {body: It stops., files: {.pharaoh/project/artefact-catalog.yaml: "req: {required_links: [satisfies]}"}, expect: fail, says: link}
  - body: It stops.
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_schema_definitions = {"schemas": [{"severity": "warning", "validate": {"local": {"required": ["tags"]}}}]}
    expect: fail
    says: advises
  - options: {status: open}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_schema_definitions = {"schemas": [{"validate": {"local": {"required": ["status"]}}}]}
    expect: fail
    says: although it is set
