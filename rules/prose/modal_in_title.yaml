# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: prose.modal_in_title
summary: A title has no modal verb.
why: The obligation belongs in the body. One in the title is a second version of it, and the two drift apart.
severity: warning
enabled: false
params:
  types: {default: [], doc: The need types to check. Empty means all.}
  words: {default: [shall, must, should, may, will], doc: The modal verbs.}
for: prose_needs
each:
  match: '(?i)\b${param.words}\b'
  in: written_title
steps:
  - fail: "the title says '${text}'"
    help: Name the subject in the title, and state the obligation in the body.
examples:
  - {title: The pump shall stop, body: The pump shall stop when it runs dry., expect: fail, marks: [shall]}
  - {title: Dry-run stop, body: The pump shall stop when it runs dry., expect: pass}
