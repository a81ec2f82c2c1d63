# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.link_cycle
summary: No link type that is declared acyclic leads from a need back to itself.
why: >-
  Needs that require, satisfy or derive from each other in a circle rest on nothing. The link types are those in
  `graph.acyclic`: by default `requires`, `satisfies`, `derived_from` and nesting.
for: {from: cycles, where: {not: {has: is_mixed}}}
let:
  first: {from: links, limit: 1}
steps:
  - fail: ":${first.option}: forms a cycle: ${route}"
    at: first
    label: leads back here
    related: [{at: {from: links, limit: 6, where: {not: {is: {holder.id: "${first.holder.id}"}}}}, say: on the cycle}]
    help:
      - "Remove one of these links. Other cycles cross this one, and take in ${entangled} more of the needs."
      - "Remove one of these links, or take ${first.option} out of graph.acyclic in creqlint.toml."
examples:
  - rst: |
      .. req:: Pump
         :id: REQ_PUMP
         :requires: REQ_VALVE

      .. req:: Valve
         :id: REQ_VALVE
         :requires: REQ_PUMP
    expect: fail
    marks: [REQ_VALVE]
    says: "REQ_PUMP -> REQ_VALVE -> REQ_PUMP"
  - rst: |
      .. req:: Pump
         :id: REQ_PUMP
         :requires: REQ_VALVE

      .. req:: Valve
         :id: REQ_VALVE
         :links: REQ_PUMP
    expect: pass
  - {body: It runs., options: {satisfies: REQ_EXAMPLE}, expect: fail, says: "REQ_EXAMPLE -> REQ_EXAMPLE"}
  - {body: "It :np:`(a) runs`.", options: {requires: REQ_EXAMPLE.a}, expect: pass}
  - {body: It runs., options: {links: REQ_EXAMPLE}, files: {creqlint.toml: 'graph.acyclic = ["links"]'}, expect: fail}
  - {body: It runs., options: {requires: REQ_EXAMPLE}, files: {creqlint.toml: "graph.acyclic = []"}, expect: pass}
  - rst: |
      .. req:: A
         :id: REQ_A
         :requires: REQ_B

      .. req:: B
         :id: REQ_B
         :requires: REQ_A, REQ_C

      .. req:: C
         :id: REQ_C
         :requires: REQ_B
    expect: fail
    marks: [REQ_B]
    says: take in 1 more
