# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.prohibited_word
summary: A need has none of the words that the metamodel prohibits.
why: The project's own build fails on them. Without a metamodel, `prose.prohibited_word` takes such a list.
for: {from: breaches, with: {kind: word}}
steps:
  - fail: "${asker} prohibits '${text}' in the ${option} of this need"
    help: Say it in other words.
examples:
  - body: It shall just stop.
    files:
      creqlint.toml: "needs.metamodel = 'model.yaml'"
      model.yaml: "needs_types: {req: {}}\nprohibited_words_checks: {vague: {content: [just]}}"
    expect: fail
    marks: [just]
  - body: It shall adjust its rate.
    files:
      creqlint.toml: "needs.metamodel = 'model.yaml'"
      model.yaml: "needs_types: {req: {}}\nprohibited_words_checks: {vague: {content: [just]}}"
    expect: pass
