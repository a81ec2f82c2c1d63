# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unlisted_type
summary: Each need is of a type that the metamodel has.
why: None of the metamodel's demands apply to any other, and a build that takes its types from there drops the need.
for: {from: breaches, with: {kind: unlisted_type}}
steps:
  - fail: "${asker} has no type '${text}'"
    help: ["Did you mean '${nearest}'?", "Use one of its types, or add this one."]
examples:
  - {body: It stops., files: {creqlint.toml: "needs.metamodel = 'model.yaml'", model.yaml: "needs_types: {reqs: {}}"}, expect: fail, says: "'reqs'"}
  - {body: It stops., files: {creqlint.toml: "needs.metamodel = 'model.yaml'", model.yaml: "needs_types: {req: {}}"}, expect: pass}
