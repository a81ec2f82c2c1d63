# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.options_after_blank_line
summary: A need's options follow its title directly.
why: After a blank line they are body text. The need loses its links and its source, and gets a generated ID.
for: rst_documents
each:
  nodes: field_list
  where:
    is: {parent.kind: [need, directive]}
    not: {any: [{has: parent.known}, {has: {from: previous, where: {not: {is: {kind: [argument, option]}}}}}]}
steps:
  - if:
      any:
        - {is: {children.name: [id, source_doc]}}
        - {is: {parent.kind: need, children.name: "${need_options}"}}
    fail: "the options :${children.name | join(':, :')}: have become body text"
    label: after a blank line
    help: Remove the blank line above them.
examples:
  - rst: |
      .. req:: Pump
         :id: REQ_PUMP

         :links: REQ_VALVE
         :source_doc: pump.py
    expect: fail
    says: ":links:, :source_doc:"
  - {body: ":Input: the level\n:Output: a signal", expect: pass}
  - {rst: ".. req:: Pump\n\n   :id: REQ_PUMP\n", expect: fail}
  - {body: "It stops.\n\n:status: shown as a field", expect: pass}
