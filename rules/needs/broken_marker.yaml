# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.broken_marker
summary: A need starts with two dots, a space, its type, two colons and a space.
why: Anything else is a comment or plain text, and the need vanishes without a warning.
for: documents
each:
  - match: '\A(?P<name>[A-Za-z][A-Za-z0-9_-]*) *(?:::|:(?: |\n|\z))'
    in: {nodes: comment, where: {not: {matches: {raw: '\A\.\.[ \t]*[\r\n]'}}}}
  - match: '(?m)^\.+ ?(?P<name>[A-Za-z][A-Za-z0-9_-]*):(?::|\z)'
    in: {nodes: [paragraph, term], where: {not: {is: {parent.kind: line_block}}}}
steps:
  - if: {has: within.tentative}
    skip: it may not be markup
  - if:
      not:
        any:
          - {is: {name: "${need_types}"}, matches: {within.raw: '::|\n\s+:[a-z_]+:'}}
          - {matches: {within.raw: '\n\s+:(?:id|source_doc):'}}
          - {is: {within.kind: term}, matches: {within.parent.raw: '\n\s+:(?:id|source_doc):'}}
    skip: ordinary text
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
