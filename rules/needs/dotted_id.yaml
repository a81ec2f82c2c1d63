# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.dotted_id
summary: No ID has a dot.
why: Sphinx accepts it, but nothing can refer to the need, because a dot in a reference starts a part name.
severity: warning
for: {from: needs, where: {matches: {id: '\.'}}}
steps:
  - if: {any: [{has: id_fault}, {has: {from: doubtful_references, with: {text: "${id}"}}}]}
    skip: reported as a malformed ID, or at the reference
  - fail: "nothing can refer to ${id}, because a dot starts a part name"
    help: Write an underscore in place of the dot.
examples:
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP.2\n", expect: fail, marks: [REQ_PUMP.2]}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP_2\n", expect: pass}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP.2\n\nSee :need:`REQ_PUMP.2`.\n", expect: skip}
