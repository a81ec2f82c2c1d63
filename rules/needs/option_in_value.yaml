# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.option_in_value
summary: No option has become part of another option's value.
why: An option that is indented deeper than the one above it, or stands on its line, is lost without a warning.
for: documents
each:
  nodes: option
  where:
    matches: {text: '\s:'}
    any: [{is: {parent.kind: need}}, {is: {parent.name: needextend}}]
steps:
  - if: {has: {from: swallowed_option, where: {is: {lead: " "}}}}
    fail: "${found.name} has become part of the value of :${name}:"
    at: found
    help: Put it on a line of its own.
  - if: {has: swallowed_option}
    fail: "${found.name} has become part of the value of :${name}:"
    at: found
    help: "Indent it exactly as deep as :${name}:."
examples:
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n   :status: open\n    :links: REQ_GONE\n", expect: fail, marks: [":links:"], says: as deep}
  - {options: {status: "open :links: REQ_GONE"}, expect: fail, marks: [":links:"], says: a line of its own}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n\n.. needextend:: REQ_PUMP\n   :status: open\n    :+tags: wet\n", expect: fail, marks: [":+tags:"]}
  - {options: {rationale: "in mode :eco: only, see :status:`open`"}, expect: pass}
  - {rst: ".. image:: pump.png\n   :alt: the :status: lamp\n", expect: pass}
