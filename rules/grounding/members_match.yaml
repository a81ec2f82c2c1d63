# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.members_match
summary: A list in the requirement has the members of the collection that it spells out.
why: >-
  A status or a method is dropped from a set, and the requirement still lists it. A list is compared with the one
  collection in the code that holds most of it.
for: checked_needs
given:
  - use: tie_compared
each: {from: claims, with: {kind: members}}
steps:
  - if: {not: {has: collection}}
    skip: no collection in the scope holds most of them
  - if: {not: {any: [{has: absent_members}, {has: exclusive, all: [{has: extra_members}]}]}}
    evidence: collection
    pass: "the collection at ${found.path}:${found.line} has them"
  - if: {has: {word: "${absent_members}", in: collection.source, where: {not: {is: {role: comment}}, is: {line: "${outer.collection.line}"}}}}
    skip: the collection has some of them in another form
  - if: {not: {has: absent_members}, count: extra_members > members}
    evidence: collection
    skip: "the collection at ${found.path}:${found.line} has many more, so it may be about something else"
  - use: unless_uncertain
  - if: {has: absent_members}
    evidence: collection
    fail: "the requirement lists ${absent_members}, but the collection in the code lacks that"
    # The code may treat the missing one apart.
    on_request: {has: {word: "${absent_members}", in: scope, with: {role: [comparison, string]}}}
    label: the code disagrees
    help: Change the list to the members in the code, or correct the code.
    related: [{at: found, say: "this lacks ${absent_members}"}]
  - evidence: collection
    fail: "the requirement allows no others, but the collection in the code also has ${extra_members | brief}"
    label: the code disagrees
    help: Change the list to the members in the code, or correct the code.
    related: [{at: found, say: "this also has ${extra_members | brief}"}]
examples:
  - body: It shall retry on status 413, 429 or 503.
    source: RETRY_ON = {413, 429}
    expect: fail
    says: the requirement lists 503
  - body: It shall retry on status 413, 429 or 503.
    source: RETRY_ON = {413, 429, 503, 504}
    expect: pass
    says: has them
  - {body: "It retries only GET, HEAD and PUT.", source: 'SAFE = ["GET", "HEAD", "PUT", "POST"]', expect: fail, says: also has POST}
  - {body: "It takes ``low``, ``mid`` and ``high``.", source: "MODES = [low, mid, wrap(high)]", expect: skip}
  - {body: "It retries GET, HEAD and PUT.", source: "SAFE = ['GET', 'HEAD']\nok = m == PUT", expect: fail, on_request: true}
  - {body: "Codes 11 and 12 are for local use only.", source: "CODES = [11, 12, 13, 14, 15]", expect: skip}
  - {body: "It retries GET and PUT only when idle.", source: 'SAFE = ["GET", "PUT", "POST"]', expect: pass}
  - {body: It joins Alpha and Beta., source: x = 1, expect: skip}
