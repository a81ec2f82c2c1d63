# yaml-language-server: $schema=../../schemas/wordings.v1.schema.json
# Ways of writing that promise more than they state.
words:
  failures: [errors, exceptions, failures, cases, commands, branches, modes, validators]
  failure: [error, exception, failure, case, command, branch, mode, validator]
  # After a singular noun, these show that it modifies no other noun, as it does in "each error line".
  after_noun:
    [shall, should, must, will, may, can, is, are, was, has, have, that, which, whose, where, when, while, if, unless,
     it, its, the, a, an, and, or, but, of, in, "on", at, to, by, for, from, with, within, without, into, as, during, after,
     before, under, except, once, twice, not, per, so, until, against, across, through, including, using, occurring,
     thrown, caught, found, seen, raised, reported, encountered, detected, logged, handled, sent, given, known]
  narrowing: [that, which, whose, where, of, from, listed, in the following, thrown, raised, reported, returned]
  occasion: [after, before, "on", upon, for, in, per, between, at, with]
  enumeration: [":", namely, specifically, including]
  often_literal: [full, complete, absolute]
  # "Full coverage" promises something that nobody can check. "A full queue" does not.
  abstraction:
    [support, coverage, report, history, validation, functionality, control, detail, details, information, logging,
     error, documentation, compliance, compatibility, safety, security, reliability, solution, overview, description,
     traceability, diagnostics, record, analysis, picture, set, list, handling, context, audit, summary]

phrases:
  # An occasion, or a set that the sentence narrows, asks for no list.
  quantifier.narrowed:
    - "<occasion> [(all | each | every) .. (<failures> | <failure> !(!<after_noun> WORD))]"
    - "[(all | each | every) .. (<failures> | <failure>)] <narrowing>"
    - "[(all | each | every) (other | such | these | further | remaining | subsequent) .. (<failures> | <failure> !(!<after_noun> WORD))]"
  quantifier:
    - "[(all | each | every) !time .. <failures>]"
    - "[(all | each | every) !time .. <failure>] !(!<after_noun> !<verb> WORD) !NAME"
  enumeration:
    - "<enumeration> | ITEM"
  literal_sense:
    - "{name: <often_literal>} !(','? WORD? <abstraction>)"
    - "<be> {name: paginated | complete | full | absolute}"
    - "{name: structured} (binding | bindings | concurrency | field | fields | header | headers | text | query)"
    - "{name: proper} (subset | prefix | suffix | divisor | noun)"
  quotation:
    - "QUOTE"

examples:
  "It logs all parse errors. Each mode shall be shown. Every command logs its name.":
    ["quantifier: all parse errors", "quantifier: Each mode", "quantifier: Every command"]
  "It logs every command invocation, each error line and all error messages.": [quantifier]
  "After each failure it resets all modes that are on, and drops all other errors.":
    ["quantifier.narrowed: each failure", "quantifier.narrowed: all modes", "quantifier.narrowed: all other errors"]
  "They are, namely, these.": ["enumeration: namely"]
  "If the queue is full, a complete frame goes to an absolute path with a full report.":
    ["literal_sense: full", "literal_sense: complete", "literal_sense: absolute"]
  "The list is paginated by a structured query over a proper subset.":
    ["literal_sense: paginated", "literal_sense: structured", "literal_sense: proper"]
  "It says \"robust\".": ["quotation: \"robust\""]
