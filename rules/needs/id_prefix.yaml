# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.id_prefix
summary: A need's ID starts with the prefix that `id-conventions.yaml` gives its type.
why: Readers and scripts tell the type from the ID.
for: {from: breaches, with: {kind: id_prefix}}
steps:
  - fail: "an ID of the type ${need.type} starts with ${expected}, and ${text} does not"
    help: Rename the need, or change its type.
examples:
  - {body: It stops., files: {.pharaoh/project/id-conventions.yaml: "prefixes: {req: SYS_}"}, expect: fail}
  - {body: It stops., files: {.pharaoh/project/id-conventions.yaml: "prefixes: {req: REQ_}"}, expect: pass}
