# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unknown_part
summary: A reference to a part names one that the need has.
why: "`ID.part` is a dead link unless the need's body has ``:np:`(part) text` ``."
for: {from: doubtful_references, with: {flaw: unknown_part}}
steps:
  - fail: "${reason}"
    help:
      - "Did you mean ${id}.${nearest}?"
      - "Its parts are: ${target.parts}."
      - A dot starts a part name. Link to the whole need, or add the part.
    related: [{at: target, say: the need}]
examples:
  - {body: "It shall :np:`(stop) stop`. See :need:`REQ_EXAMPLE.stpo`.", expect: fail, says: REQ_EXAMPLE.stop}
  - {body: "It shall :np:`(stop) stop`. See :need:`REQ_EXAMPLE.stop`.", expect: pass}
