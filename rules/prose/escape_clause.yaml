# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: prose.escape_clause
summary: A requirement has no escape clause.
why: '"Where possible" lets any behaviour count as compliant, so no test can fail.'
severity: warning
enabled: false
params:
  types: {default: [], doc: The need types to check. Empty means all.}
  phrases:
    default:
      [where possible, wherever possible, whenever possible, when possible, if possible, as far as possible,
       as much as possible, where applicable, if applicable, as applicable, where appropriate, as appropriate,
       if appropriate, if necessary, as necessary, where necessary, if needed, as needed, if practical,
       where practical, if practicable, where practicable, if feasible, where feasible]
    doc: The escape clauses.
for: prose_needs
each:
  match: '(?i)\b${param.phrases}\b'
  in: prose
steps:
  - fail: "'${text}' makes the requirement optional"
    help: State the condition under which it applies, or drop the clause.
examples:
  - {body: The pump shall restart where possible., expect: fail, marks: [where possible]}
  - {body: The pump shall restart when the tank is above its low mark., expect: pass}
