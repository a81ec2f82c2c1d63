# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.mixed_link_cycle
summary: The acyclic link types and nesting, taken together, lead from no need back to itself.
why: >-
  A need that derives from one that satisfies it rests on itself. Some projects mean such a circle, as when a need
  requires those nested in it, so this is a warning.
severity: warning
for: {from: cycles, where: {has: is_mixed}}
let:
  first: {from: links, limit: 1}
steps:
  - fail: "these links form a cycle: ${route}"
    at: first
    label: leads back here
    related: [{at: {from: links, limit: 6, where: {not: {is: {holder.id: "${first.holder.id}"}}}}, say: on the cycle}]
    help: Remove one of these links, or use a link type that is not in graph.acyclic, such as links.
examples:
  - rst: |
      .. req:: Pump
         :id: REQ_PUMP
         :derived_from: SPEC_VALVE

      .. spec:: Valve
         :id: SPEC_VALVE
         :satisfies: REQ_PUMP
    expect: fail
    marks: [SPEC_VALVE]
    says: "REQ_PUMP -derived_from-> SPEC_VALVE -satisfies-> REQ_PUMP"
  - rst: |
      .. req:: Pump
         :id: REQ_PUMP

         .. spec:: Valve
            :id: SPEC_VALVE
            :satisfies: REQ_PUMP
    expect: pass
  - rst: |
      .. req:: Pump
         :id: REQ_PUMP
         :derived_from: SPEC_VALVE

         .. spec:: Valve
            :id: SPEC_VALVE
    expect: fail
    says: "SPEC_VALVE -parent_needs-> REQ_PUMP"
