# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.exception_raise_sites_exist
summary: An exception that the requirement promises is raised in the cited file.
why: >-
  Exceptions get renamed and replaced, while the old class often stays defined or caught. Only a raise site shows that
  the promise is kept. In languages that return errors, "returns the error X" is the same claim.
for: grounded_needs
let:
  lists_of_names:
    match: |-
      (?x)
      (?-u: \b (?: (?i: raises? | throws? ) [\ ] (?: either [\ ] )? (?: (?: the | an? ) [\ ] )?
                 | (?i: returns? [\ ] (?: the [\ ] )? errors? ) (?: [\ ] codes? )? [\ ] (?: Err \( )? ) )
      (?P<names>
        -? (?: [a-zA-Z0-9_]+ (?: \. | :: ) )* (?: (?: k | err )? [A-Z] | std:: [a-z] ) \w*
        (?: (?: \( [^()]* \) )?                              # arguments
            (?: (?: ,? [\ ] (?: or | and | and/or ) | , ) [\ ] (?: (?: the | an? ) [\ ] )? | / )
            -? (?: [a-zA-Z0-9_]+ (?: \. | :: ) )* (?: (?: k | err )? [A-Z] | std:: [a-z] ) \w* )* )
    where: {not: {has: negation}}
  listed:
    match: '\([^()]*\)|(?:[a-zA-Z0-9_]+(?:\.|::))*(?P<error>(?P<name>\w+))'
    in: lists_of_names.names
    where:
      has: error
      not:
        any:
          - is: {name: [or, and, the, a, an]}
          - matches: {before: '(?:,| and) $', after: '^ (?:is|are|has|shall|must|will|should) '}  # the next clause
  # "raises A when …, B when …, and C otherwise", and a list after a colon.
  continued:
    match: '(?:^|[,;:] (?:and |or )?| and | or |\n)(?:an? |the )?(?:[a-zA-Z0-9_]+(?:\.|::))*(?P<name>[A-Z][a-zA-Z0-9_]*)'
    in:
      from: rest
      in:
        match: '(?-u:\b(?i:raises?|throws?))(?:(?: one of| the following)[a-z ]*)?(?:: ?(?P<rest>(?s:.+))| (?:an? |the )?[a-z0-9_.:]*[A-Z][a-zA-Z0-9_]*(?P<tail>(?:[^.\n]|\.[^ \n])*))'
        where: {not: {has: negation}}
        set: {rest: "${rest | or(tail)}"}
    where:
      matches:
        after: '^(?:[,.;:]|$| [(–—-]| (?:when|if|on|upon|for|in|after|unless|otherwise|or|and)(?-u:\b))'
      any:
        - matches: {name: '.(?:Error|Exception|Fault|Failure)$'}
        - has:  # the file defines it as one
            facts: type
            with: {name: "${name}"}
            where: {has: {facts: inherit, in: source, with: {line: "${line}"}, where: {matches: {name: 'Error|Exception|Fault'}}}}
      not:
        any:
          - is: {name: "${listed.name}"}
          # A list inside a condition, as in "when it catches A or B".
          - matches: {before: '[a-z] [a-z0-9_.]*[A-Z]\w*(?:, [A-Z]\w*)*$', text: '^(?: or | and |, [A-Z])'}
  # Verbs that claim an error only before a name that is plainly one.
  returned:
    match: |-
      (?x-u)
      \b (?: returns? \x20 (?: an \x20 )? Err \( (?: \w+ :: )* (?P<wrapped> [A-Z] \w* )
           | (?: fails? \x20 with | (?P<needs_noun> returns? ) ) \x20 (?: (?: the | an? ) \x20 )?
             (?: (?: \w+ :: )+ (?P<variant> [A-Z] \w* ) | (?: \w+ \. )* (?P<plain> Err [A-Z] \w* | [A-Z] \w* Error ) \b ) )
    where:
      not: {any: [{has: negation}, {has: needs_noun, not: {matches: {after: '^ error'}}}]}
    set: {name: "${wrapped | or(variant) | or(plain)}"}
  claims: [listed, continued, returned]
  named_functions: {facts: function, with: {name: "${words}"}}
  raised_by_named: {facts: raise, with: {scope: "${named_functions.scope}"}, where: {matches: {name: '^k?[A-Z]'}}}
given:
  - use: source_parsed
each: claims
steps:
  - if: {has: {facts: raise, with: {name: "${name}"}}}
    pass: "${name} is raised at ${found.path}:${found.line}"
    related: [{at: found, say: raised here}]
  - if: {matches: {name: '^[A-Z0-9]+$', after: '^(?:-| (?:[0-9]+|error|exception|alarm|alert|event|fault|signal)s?(?-u:\b))'}}
    skip: "${name} only qualifies another word"
  - use: unless_out_of_sight
  - set:
      instead:
        first_of:
          - {facts: raise, near: {name: "${name}"}}
          - {from: raised_by_named, where: {has: qualifier}}  # a variant says more than its type
          - raised_by_named
        where: {not: {is: {name: "${claims.name}"}}}
        limit: 1
    fail: "${name} is never raised in ${subject.sources.path}"
    label: no raise site
    help:
      - "The code raises ${instead.name}. Name that in place of ${name}, or raise ${name} in the code."
      - "Raise ${name} in the code, or drop the claim."
    related:
      - {at: {facts: type, with: {name: "${name}"}, limit: 1}, say: defined here}
      - {at: instead, say: "${instead.name} is raised here"}
if_none: {skip: no exception raise claim in body}
examples:
  - body: The stop function shall raise ``PumpStalled`` when the rotor is blocked.
    source: |
      def stop(rotor):
          if rotor.blocked:
              raise RotorBlocked()  # was: raise PumpStalled()
    expect: fail
    marks: [PumpStalled]
    says: The code raises RotorBlocked.
  - body: The stop function shall raise ``PumpStalled`` when the rotor is blocked.
    source: |
      def stop(rotor):
          if rotor.blocked:
              raise errors.PumpStalled(rotor)
    expect: pass
    says: PumpStalled is raised at source.py:3
  - body: "It throws a Late, an ``errors.Early(\"Too Soon\")``, or\n:exc:`~pkg.Lost`."
    source: "class Late(Exception): pass\ntry: pass\nexcept Lost: raise Early from None\n"
    expect: fail
    marks: [Late, Lost]
    says: defined here
  - body: It raises Late on a slow answer, LostError when none comes, and ``Garbled`` otherwise. Then LogError is set.
    source: "class Garbled(Exception): pass\nraise Late"
    expect: fail
    marks: [LostError, Garbled]
  - {body: "It shall raise:\n\n- ``LateError`` when slow\n- LostError: no answer\n", source: raise LateError, expect: fail, marks: [LostError]}
  - {body: "It raises Late when it catches OSError or KeyError, and Jama is told.", source: raise Late, expect: pass}
  - {body: "It raises one of the following: LateError, LostError.", source: raise LateError, expect: fail, marks: [LostError]}
  - {body: It raises either Late/Lost and Jama is told., source: raise Late, expect: fail, marks: [Lost]}
  - {body: It shall not raise Late and never throws Early., source: x = 1, expect: skip}
  - {body: "It shall not, under any load, raise Late. It waits rather than raise Early.", source: x = 1, expect: skip}
  - body: It returns ``Err(E::Cold)``, returns an ``E::Hot`` error, fails with ``E::Wet``, or returns ``Mode::Dry``.
    source_path: gate.rs
    source: "fn open(v: Option<u8>) -> Result<u8, E> { v.ok_or(E::Cold) } // Err(E::Hot)"
    expect: fail
    marks: [Hot, Wet]
  - {body: It raises an HTTP error., source: x = 1, expect: skip}
  - {body: It returns the error ``Late``., source: x = 1, expect: fail, marks: [Late]}
  - body: It throws ``std::out_of_range`` or ``std::logic_error``, and returns the error ``Code::kBusy``.
    source_path: a.cpp
    source: 'Code f() { if (a) throw std::out_of_range("a"); return Code::kBusy; }'
    expect: fail
    marks: [logic_error]
  - body: It returns the error ``-EINVAL`` or ``-EBUSY``.
    source_path: a.c
    source: "int f(int e) { return e == EBUSY ? 0 : -EINVAL; }"
    expect: fail
    marks: [EBUSY]
  - {body: It returns the error ``Err(Kind::Late)``., source_path: a.rs, source: "fn f() { Err(Kind::Late) }", expect: pass}
  - body: The stop function returns the error ``Fault::Stalled``.
    source_path: a.rs
    source: "fn stop() { Err(Fault::Jammed) }"
    expect: fail
    says: The code raises Jammed.
