# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: prose.prohibited_word
summary: A need has none of the words that the project prohibits for its type.
why: Projects ban words by level, such as "just" anywhere, or the name of a component in a stakeholder requirement.
severity: warning
enabled: false
params:
  words: {default: {}, doc: 'Words or phrases by need type, as in `{req = ["just"]}`. The key `"*"` is every type.'}
for: needs
let:
  prohibited: {from: param.words, with: {key: ["${type}", "*"]}}
given:
  - if: {not: {has: prohibited}}
    skip: no word is prohibited for this type
each:
  pattern: '(?i)(?<!\w)${prohibited}(?!\w)'
  in: [written_title, prose]
steps:
  - fail: "'${text}' is prohibited in a need of type ${subject.type}"
    help: Say it in other words.
examples:
  - {body: The pump shall just stop., params: {words: {req: [just]}}, expect: fail, marks: [just]}
  - {body: The pump shall adjust its rate., params: {words: {req: [just]}}, expect: pass}
  - {body: The pump shall just stop., params: {words: {spec: [just]}}, expect: skip}
  - {title: Some Thing, body: It runs., params: {words: {"*": [some thing]}}, expect: fail, marks: [Some Thing]}
