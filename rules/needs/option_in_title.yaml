# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.option_in_title
summary: No option has become part of a need's title.
why: >-
  An option joins the title when it has no space after its colon, is indented deeper than the body, or stands on the
  title's line. It is lost without a warning, and for `:id:` the need gets a generated ID.
for: documents
each:
  match: '(?s)(?P<lead>\n *| )(?P<name>:(?P<option>[A-Za-z_][A-Za-z0-9_-]*):)(?:(?P<glued>[^` \n])|[ \n]|\z).*'
  in: {nodes: argument, where: {any: [{is: {parent.kind: need}}, {not: {has: parent.known}}]}}
steps:
  - if: {not: {any: [{is: {within.parent.kind: need}}, {matches: {within: ':(?:id|source_doc):'}}]}}
    skip: it need not be a need
  - if: {is: {lead: " "}, not: {is: {option: "${need_options}"}}}
    skip: ordinary text
  - if: {is: {lead: " "}}
    fail: ":${option}: has become part of the title"
    help: Put it on a line of its own.
  - if: {has: glued}
    fail: ":${option}: has become part of the title"
    help: Put a space after its second colon.
  - fail: ":${option}: has become part of the title, with the options below it"
    help: Indent the options exactly as deep as the body.
examples:
  - {rst: ".. req:: Pump\n   :status:open\n   :id: REQ_PUMP\n", expect: fail, marks: [":status:"], says: a space}
  - {rst: ".. req:: Pump\n   :status: open\n   :id: REQ_PUMP\n", expect: pass}
  - {rst: ".. req:: Pump\n    :id: REQ_PUMP\n    :status: open\n\n   It stops.\n", expect: fail, marks: [":id:"]}
  - {rst: ".. req:: Pump :id: REQ_PUMP\n", expect: fail, says: a line of its own}
  - {rst: ".. req:: Stop\n   :term:`pump` in mode :eco: only\n   :id: REQ_PUMP\n", expect: skip}
  - {rst: ".. carousel:: Pumps\n   :speed:2\n", expect: skip}
