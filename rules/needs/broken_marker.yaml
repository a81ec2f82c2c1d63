# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.broken_marker
summary: A need starts with two dots, a space, its type, two colons and a space, after a blank line.
why: Anything else is a comment, plain text or part of what stands above it, and the need vanishes without a warning.
for: rst_documents
each:
  - match: '\A(?P<name>[A-Za-z][A-Za-z0-9_-]*) *(?:::|:(?: |\n|\z))'
    in: {nodes: comment, where: {not: {matches: {raw: '\A\.\.[ \t]*[\r\n]'}}}}
  - match: '(?m)^\.+ ?(?P<name>[A-Za-z][A-Za-z0-9_-]*):(?::|\z)'
    in: {from: dotted_texts, where: {not: {is: {parent.kind: line_block}}}}
  - match: '(?m)^ *\.\. +(?P<name>[A-Za-z][A-Za-z0-9_-]*)::(?: |$)'
    in: [crowded_arguments, quoted_literals]
steps:
  - if: {has: within.tentative}
    skip: it may not be markup
  - if:
      not:
        any:
          - {is: {name: "${need_types}"}, matches: {within.raw: '::|\n\s+:[a-z_]+:'}}
          - {matches: {within.raw: '\n\s+:(?:id|source_doc):'}}
          - {is: {within.kind: term}, matches: {within.parent.raw: '\n\s+:(?:id|source_doc):'}}
          - {is: {within.next.fault: unexpected_indentation}, matches: {within.next.next.raw: '(?m)^\s*:(?:id|source_doc):'}}
          - {has: {from: needs, with: {type: "${name}"}}, matches: {within.raw: '::'}}
    skip: ordinary text
  - if: {is: {within.kind: argument}}
    fail: "this ${name} has become part of the argument of '${within.parent.name}'"
    label: no need
    help: Put a blank line above it.
  - if: {is: {within.kind: literal_block}}
    fail: "this ${name} has become a literal block, because of the '::' above it"
    label: no need
    help: Remove one of those colons or, if this is only an example, indent it.
  - if: {is: {within.kind: comment}}
    fail: "this ${name} has become a comment"
    label: no need
    help: "Write '.. ${name}:: ', with two colons and then a space."
  - fail: "this ${name} has become plain text"
    label: no need
    help: "Write '.. ${name}:: ' with two dots and a space, after a blank line."
examples:
  - {rst: ".. req: Pump\n   :id: REQ_PUMP\n\n   The pump shall stop.\n", expect: fail, marks: [req], says: comment}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n\n   The pump shall stop.\n", expect: pass}
  - {rst: ".. req::Pump\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: comment}
  - {rst: "..req:: Pump\n   :id: REQ_PUMP\n", expect: fail, says: plain text}
  - {rst: "... req:: Pump\n   :id: REQ_PUMP\n", expect: fail, says: plain text}
  - {rst: "It stops.\n.. req:: Pump\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: blank line}
  - {rst: ".. test: later\n\n..\n   req:: Not now\n      :id: REQ_OLD\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: skip}
  - {rst: "| .. req:: Template\n|    :id: REQ_NAME\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
  - {rst: ".. note: Mind the gap.\n", expect: skip}
  - {rst: ".. sample::\n\n   .. req: Pump\n      :id: REQ_PUMP\n", expect: skip}
  - {rst: "It stops.\n.. req:: Pump\n   :id: REQ_PUMP\n", expect: fail, marks: [req], says: plain text}
  - {body: "It stops.\n.. req:: Valve", expect: fail, marks: [req], says: plain text}
  - {rst: ".. only:: html\n   .. req:: Pump\n      :id: REQ_PUMP\n", expect: fail, marks: [req], says: "argument of 'only'"}
  - {rst: ".. admonition:: Mind\n   .. req:: Pump\n\n      It stops.\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, marks: [req]}
  - {rst: ".. req:: Pump\n   .. spec:: Valve\n      :id: SPEC_VALVE\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, marks: [spec]}
  - {rst: ".. rst:directive:: .. req:: title\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
  - {rst: ".. container:: wide\n   .. req:: Pump\n      :id: REQ_PUMP\n", expect: pass}
  - {rst: ".. note::\n   .. req:: Pump\n      :id: REQ_PUMP\n", expect: pass}
  - {rst: "As follows::\n\n.. req:: Pump\n   :id: REQ_PUMP\n", expect: fail, marks: [req], says: literal block}
  - {rst: "As follows::\n\n.. req:: Pump\n\n   It stops.\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: literal block}
  - {rst: "As follows::\n\n   .. req:: Pump\n      :id: REQ_PUMP\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
