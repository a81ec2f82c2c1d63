# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: prose.open_list
summary: A requirement has no open-ended list.
why: After "etc." each reader imagines other items, and nobody can show that all of them are met.
severity: warning
enabled: false
params:
  types: {default: [], doc: The need types to check. Empty means all.}
  phrases:
    default: [etc, et cetera, and so on, and so forth, and the like, and others, among others, but not limited to]
    doc: What leaves a list open.
for: prose_needs
each:
  match: '(?i)\b${param.phrases}\b'
  in: prose
  where: {not: {matches: {before: '/$'}}}
steps:
  - fail: "'${text}' leaves the list open"
    help: Name every item.
examples:
  - {body: "The log shall hold the time, the pressure, etc.", expect: fail, marks: [etc]}
  - {body: The log shall hold the time and the pressure., expect: pass}
  - {body: It shall read /etc/pump., expect: pass}
