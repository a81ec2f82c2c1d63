# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: prose.placeholder
summary: A need has no TBD or TODO.
why: A requirement with an open point cannot be implemented or verified, yet it looks finished in every table.
severity: warning
enabled: false
params:
  types: {default: [], doc: The need types to check. Empty means all.}
  words: {default: [TBD, TBC, TBS, TODO, FIXME, to be determined, to be defined, to be decided], doc: The placeholders.}
for: prose_needs
each:
  match: '(?i)\b${param.words}\b'
  in: [written_title, prose]
steps:
  - fail: "'${text}' leaves ${subject.id} unfinished"
    help: Decide the point, and write the result here.
examples:
  - {body: The pump shall stop within TBD seconds., expect: fail, marks: [TBD]}
  - {body: The pump shall stop within 2 seconds., expect: pass}
  - {body: The scanner shall list each ``TODO`` comment., expect: pass}
