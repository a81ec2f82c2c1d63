# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.label_before_need
summary: No label stands directly before a need.
why: With Sphinx-Needs 9.1 the build stops there with a TypeError that names no file.
severity: warning
for: documents
each:
  nodes: target
  where: {matches: {raw: '\A(?:\.\. +_[^_]|\()'}, not: {has: target}}
  # A label moves on to the next node, out of the block that it ends and past an index entry.
  set: {following: {first_of: [{from: next.next, where: {is: {outer.next.name: index}}}, next, parent.next]}}
steps:
  - if: {not: {is: {following.kind: need}}}
    pass: no need follows
  - set:
      need:
        first_of:
          - {from: needs, with: {path: "${path}", written_title.line: "${following.line}"}}
          - {from: needs, with: {path: "${path}", id: "${following.options}"}}
    if:
      any:
        - {not: {has: need}}
        - {has: [need.rejection, need.option.pre_template]}
        - {matches: {need.option.hide: '(?i)^(?:true|yes|)$'}}
        - {is: {need.id: "${name | lower | replace('_', '-')}"}}
    skip: the label does not land on the need's own target, or is the same
  - fail: "the label '${name}' directly before ${need.id} crashes Sphinx-Needs 9.1"
    at: name
    help: "Remove it and refer to ${need.id} with the role `need`, or put some text between the two."
examples:
  - {rst: ".. _pump:\n\n.. req:: Pump\n   :id: REQ_PUMP\n", expect: fail, marks: [pump]}
  - {rst: ".. _pump:\n\nIt stops.\n\n.. req:: Pump\n   :id: REQ_PUMP\n", expect: pass}
  - {rst: ".. _one:\n.. _two:\n.. req::\n   :id: REQ_PUMP\n", expect: fail, marks: [two]}
  - {rst: ".. _pump:\n\n.. index:: pump\n\n.. req:: Pump\n   :id: REQ_PUMP\n", expect: fail}
  - {rst: ".. note::\n\n   Mind the gap.\n\n   .. _pump:\n\n.. req:: Pump\n   :id: REQ_PUMP\n", expect: fail}
  - {rst: ".. _pump: https://example.com\n\n.. req:: Pump\n   :id: REQ_PUMP\n", expect: pass}
  - {rst: ".. _pump:\n\n.. req:: Pump\n   :id: REQ_PUMP\n   :hide:\n", expect: skip}
  - {rst: ".. _pump:\n\n.. req:: Pump\n   :id: REQ_PUMP\n   :delete: true\n", expect: skip}
  - {rst: ".. _pump:\n\n.. req:: Pump\n   :id: REQ_PUMP\n   :pre_template: head\n", expect: skip}
  - {rst: ".. _pump:\n\n.. req:: Pump\n   :id: pump\n", expect: skip}
  - {markdown: "(pump)=\n```{req} Pump\n:id: REQ_PUMP\n```\n", expect: fail, marks: [pump]}
