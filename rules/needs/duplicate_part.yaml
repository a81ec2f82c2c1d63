# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.duplicate_part
summary: No two parts of a need have the same name.
why: Sphinx keeps the first, so a link that is meant for the second ends at the wrong passage.
for: {from: breaches, with: {kind: duplicate_part}}
steps:
  - fail: "${need.id} has a part '${text}' already"
    help: Give this part another name.
examples:
  - {body: "It shall :np:`(a) stop` and :np:`(a) cool`.", expect: fail, says: "part 'a'"}
  - {body: "It shall :np:`(a) stop` and :np:`(b) cool`.", expect: pass}
