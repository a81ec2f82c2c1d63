# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.option_in_title
summary: No option has become part of a need's title.
why: >-
  An option joins the title when it lacks a colon or the space after it, is indented deeper than the body, or stands on
  the title's line. It is lost without a warning, and for `:id:` the need gets a generated ID.
for: documents
let:
  titles:
    nodes: argument
    where: {matches: {text: ":"}, any: [{is: {parent.kind: need}}, {not: {has: parent.known}}]}
each:
  - match: '(?s)(?P<lead>\n *| )(?P<name>:(?P<option>[A-Za-z_][A-Za-z0-9_-]*):)(?:(?P<glued>[^` \n])|[ \n]|\z).*'
    in: titles
  - match: '(?s)\n *(?P<name>:(?P<halved>[a-z_][a-z0-9_-]*)|(?P<unopened>[a-z_][a-z0-9_-]*):)(?: |\z).*'
    in: titles
    where: {not: {matches: {within: '\n *:[A-Za-z_][A-Za-z0-9_-]*:(?:[^`]|\z)'}}}
    set: {option: ["${halved}", "${unopened}"]}
steps:
  - if: {is: {within.parent.kind: need}, matches: {within: '(?m)^ *\.\. +[A-Za-z][A-Za-z0-9_-]*::'}}
    skip: the mistake is the directive in the title
  - if:
      any:
        - {is: {within.parent.kind: need, option: "${need_options}"}, has: [halved, unopened]}
        - {is: {halved: [id, source_doc]}}
    fail: "'${name}' has become part of the title"
    help: "Write ':${option}:', with both colons."
  - if: {has: [halved, unopened]}
    skip: ordinary text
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
  - {rst: ".. req:: Pump\n   :id REQ_PUMP\n", expect: fail, marks: [":id"], says: both colons}
  - {rst: ".. req:: Pump\n   id: REQ_PUMP\n   :status: open\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, marks: ["id:"]}
  - {rst: ".. req:: Pump\n   :id REQ_PUMP\n   :status:open\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, marks: [":status:"]}
  - {rst: ".. req:: Stop in one\n   case: overheating\n   :id: REQ_PUMP\n", expect: skip}
  - {rst: ".. req:: Pump\n   .. spec:: Valve\n      :id: SPEC_VALVE\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: skip}
