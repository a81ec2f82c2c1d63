# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.lost_nested_need
summary: No need is nested in one that is hidden or dropped, or in a directive that is refused.
why: Sphinx does not parse the body of such a need, so the needs inside it vanish without a warning.
severity: warning
for: dropped_needs
steps:
  - if: {is: {rejection.cause: hidden_parent}}
    fail: "Sphinx never sees ${id}, because a need around it has :hide:"
    help: Move it out of the hidden need.
    related: [{at: rejection.other, say: the need around it}]
  - if: {is: {rejection.cause: rejected_parent}}
    fail: "Sphinx never sees ${id}, because it drops ${rejection.other.id} around it"
    help: Mend the need around it.
    related: [{at: rejection.other, say: the need around it}]
  - if: {is: {rejection.cause: refused_directive}}
    fail: "Sphinx never sees this need, because it refuses the ${rejection} around it"
    help: Mend the options of that directive. A need has to start on a line of its own, or its options go to the directive.
examples:
  - {rst: ".. note:: .. req:: Pump\n   :id: REQ_PUMP\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: the note}
  - {options: {hide: "true"}, body: ".. spec:: Valve\n   :id: SPEC_VALVE", expect: fail, marks: [SPEC_VALVE]}
  - {body: ".. spec:: Valve\n   :id: SPEC_VALVE", expect: pass}
  - {options: {hide: maybe}, body: ".. spec:: Valve\n   :id: SPEC_VALVE", expect: fail, says: drops REQ_EXAMPLE}
