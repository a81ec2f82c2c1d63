# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.quantifier_enumerated
summary: '"All errors" and the like are followed by the list of them.'
why: Without the list nobody can tell whether the code handles them all, or notice when one is added.
for: checked_needs
given:
  - use: tie_declared
each: {from: phrases, with: {kind: quantifier}}
steps:
  - set:
      words: {text: "${text}", in: subject.prose, with: {line: "${line}", column: "${column}"}}
    if: {has: {from: subject.phrases, with: {kind: enumeration}, where: {has: {text: "${in_sentence}", in: [outer.words.sentence, outer.words.next_sentence]}}}}
    pass: "'${text}' is enumerated in its sentence or the next"
  - if: {is: {words.next_block: [bullet_list, enumerated_list, definition_list, list-table]}}
    pass: "a list follows '${text}'"
  - fail: "'${text}' does not say which"
    on_request: {any: [{is: {form: narrowed}}, {not: {has: written_for_axes}}]}
    label: which ones?
    help: "List what '${text}' covers, after a colon or \"namely\", or split the requirement."
if_none: {skip: no unbounded quantifier in body}
examples:
  - {body: The importer shall log all parse errors., source: x = 1, expect: fail, marks: [all parse errors]}
  - {body: "The importer shall log all parse errors: a bad date and a missing column.", source: x = 1, expect: pass}
  - {body: "Every failure is logged. They are, namely, these two.", source: x = 1, expect: pass, says: is enumerated}
  - {body: "It logs all errors.\n\n- late\n- lost\n", source: x = 1, expect: pass, says: a list follows}
  - {body: "It logs all errors. It goes on. Note: it stops.", source: x = 1, expect: fail}
  - {body: Each mode shall be shown. Every command logs its name., source: x = 1, expect: fail, marks: [Each mode, Every command]}
  - {body: It covers all failure modes., source: x = 1, expect: fail, marks: [all failure modes]}
  - {body: "It logs every command invocation, each error line and all error messages.", source: x = 1, expect: skip}
  - {body: It waits after each failure., source: x = 1, expect: fail, on_request: true}
