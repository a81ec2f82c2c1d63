# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.misshapen_schema
summary: Each schema, and the metamodel, has a form that can be applied.
why: Sphinx stops at such a schema, and nothing that it asks is checked until it is mended.
for: {from: breaches, with: {kind: schema}}
steps:
  - fail: "this cannot be applied to the needs: ${text}"
    help: ["Did you mean ${nearest}?", "${remark}", "Correct it. Until then, what it asks is not checked."]
examples:
  - body: It stops.
    files:
      conf.py: "extensions = ['sphinx_needs']\nneeds_schema_definitions_from_json = 'schemas.json'"
      schemas.json: '{"schemas": [{"validate": {"local": {"requierd": ["links"]}}}]}'
    expect: fail
    says: Did you mean required
  - body: It stops.
    files:
      conf.py: "extensions = ['sphinx_needs']\nneeds_schema_definitions_from_json = 'schemas.json'"
      schemas.json: '{"schemas": [{"validate": {"local": {"required": ["links"]}}}]}'
    expect: pass
