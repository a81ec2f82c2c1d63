# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.quantifier_enumerated
summary: '"All errors" and the like are followed by the list of them.'
why: Without the list nobody can tell whether the code handles them all, or notice when one is added.
for: grounded_needs
given:
  - use: source_declared
each:
  # A singular noun counts only where the next word shows that it modifies no other noun. After "each" or "every",
  # a next word that ends in "s" is a verb.
  match: |-
    (?x)
    \b (?: (?i: every | each ) | (?P<all>(?i: all )) ) \x20 (?! time \b | in \x20 case \b )
    (?: [a-z][a-z-]* \x20 ){0,3}?
    (?: (?: errors | exceptions | failures | cases | commands | branches | modes | validators ) (?! [\w-] )
      | (?: error | exception | failure | case | command | branch | mode | validator )
        (?= \x20? (?: [^\w\s'’-] | \n | $ )
          | \x20 (?: shall | should | must | will | may | can | is | are | was | has | have | that | which | whose
                   | where | when | while | if | unless | it | its | the | an? | and | or | but | of | in | on | at | to
                   | by | for | from | with | within | without | into | as | during | after | before | under | except
                   | once | twice | three | first | inline | alike | alone | again | itself | only | also | then | not | per
                   | so | than | until | since | against | across | between | about | inside | outside | upon | through
                   | over | via | up | out | back | together | here | there | regardless | along | fatal | visible
                   | including | using | occurring | arising | coming | thrown | caught | found | seen | met
                   | sent | given | known | taken | [a-z]+ (?: ed | ly ) | (?(1)\b\B|[a-z]+[^\Wsiu]s) ) \b ) )
  in: {from: prose, where: {matches: {text: '(?i-u)\b(?:all|every|each) '}}}
steps:
  - set:
      nearby: ["${sentence}", "${next_sentence}"]
    if: {matches: {nearby: ':(?:\s|$)|(?i-u:\b(?:namely|specifically|including)\b)'}}
    pass: "'${text}' is enumerated in its sentence or the next"
  - if: {matches: {next_block: '^(?:bullet_list|enumerated_list|definition_list|list-table)$'}}
    pass: "a list follows '${text}'"
  - fail: "'${text}' does not say which"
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
