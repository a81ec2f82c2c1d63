# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: prose.one_shall
summary: A requirement says "shall" at most once.
why: Two obligations under one ID cannot be traced, tested or accepted separately.
severity: warning
enabled: false
params:
  types: {default: [], doc: The need types to check. Empty means all.}
for: prose_needs
let:
  shalls: {match: '(?i-u)\bshall\b', in: prose}
steps:
  - if: {count: shalls > 1}
    fail: "${id} says 'shall' ${shalls | count} times"
    at: {from: shalls, where: {not: {is: {line: "${shalls.line | first}", column: "${shalls.column | first}"}}}}
    label: a second obligation
    help: Write one requirement for each obligation.
examples:
  - {body: "The pump shall stop, and the lamp shall light.", expect: fail, marks: [shall], says: 2 times}
  - {body: The pump shall stop., expect: pass}
  - {body: It shall stop and shall wait., params: {types: [spec]}, expect: pass}
