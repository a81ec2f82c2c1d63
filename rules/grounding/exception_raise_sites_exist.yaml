# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.exception_raise_sites_exist
summary: An error that the requirement promises is raised or returned by its code.
why: >-
  Errors get renamed and replaced, while the old one often stays defined or caught. Only a place that raises or returns
  it shows that the promise is kept.
for: checked_needs
given:
  - use: tie_parsed
each: {from: claims, with: {kind: error, negated: false}}
steps:
  - evidence: {first_of: [{facts: raise, in: scope, with: {name: "${name}"}}, {facts: raise, in: scope, with: {lineage: "${name}"}}]}
    pass: "${name} is raised at ${found.path}:${found.line}"
    related: [{at: found, say: raised here}]
  - set:
      uses: {word: "${name}", in: scope, with: {role: use}}
    if: {any: [{is: {form: reported}}, {is: {class: CONSTANT}}, {matches: {name: '^E[A-Z0-9]+$'}}]}
    evidence: {first_of: [uses, {facts: string, in: scope, with: {value: "${name}"}}]}
    pass: "${name} is handed on at ${found.path}:${found.line}"
    related: [{at: found, say: handed on here}]
  - evidence: uses
    skip: "${name} is used at ${found.path}:${found.line}, but is not seen to be raised"
  - if: {any: [{has: in_condition}, {not: {has: commitment}}]}
    skip: "the requirement does not promise ${name}"
  - use: unless_out_of_reach
  - set:
      checks: {facts: call, in: scope, set: {pair: "${name} ${outer.name}"}}
    if: {any: [{is: {name: "${list.runtime_errors}"}}, {is: {checks.pair: "${list.library_errors}"}}]}
    skip: "${name} may come from the language or its library"
  - set:
      elsewhere: {facts: raise, in: name_in_project.within | distinct, with: {name: "${name}"}}
    evidence: {from: elsewhere, where: {has: {facts: call, in: outer.scope, with: {name: "${scope | after_last('.')}"}}}}
    skip: "${name} is raised at ${found.path}:${found.line}, in a function that may be called"
  - evidence: {facts: raise, with: {name: "${name}"}}
    fail: "${name} is never raised by ${focus.name} or what it calls"
    at: name
    label: no raise site
    help: "Raise ${name} in ${focus.name}, or name the function that does."
    related: [{at: focus, say: this never raises it}, {at: found, say: "only ${found.scope | or(found.path)} does"}]
  - set:
      instead:
        first_of:
          - {facts: raise, in: scope, near: {name: "${name}"}}
          - {facts: raise, in: {from: focus, where: {has: name}}, where: {has: qualifier}}  # A variant says more than its type.
          - {facts: raise, in: {from: focus, where: {has: name}}}
        where: {matches: {name: '^k?[A-Z]'}, not: {is: {name: "${subject.claims.name}"}}}
        limit: 1
    fail: "${name} is never raised in ${subject.tied_sources.path}"
    at: name
    label: no raise site
    help:
      - "The code raises ${instead.name}. Name that in place of ${name}, or raise ${name} in the code."
      - "Raise ${name} in the code, or drop the claim."
    related:
      - {at: {facts: [type, variable], with: {name: "${name}"}, limit: 1}, say: defined here}
      - {at: instead, say: "${instead.name} is raised here"}
      - {at: {from: focus, where: {has: name, not: {has: outer.instead}}, limit: 1}, say: this never raises it}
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
  - {body: The stop function raises Late., source: "def stop(): check()\ndef check(): raise Late", expect: pass, says: source.py:2}
  - {body: The stop function raises Late., source: "def stop(): pass\ndef start(): raise Late", expect: fail, says: never raised by stop}
  - {body: It raises PumpError., source: "class Late(PumpError): pass\nraise Late", expect: pass, says: is raised at}
  - {body: Set protocol result RESULT_LATE., source_path: a.c, source: "void f() { link.result = RESULT_LATE; }", expect: pass, says: handed on}
  - {body: It fails with EBUSY., source_path: a.c, source: "void f() { fail(EBUSY); }", expect: pass, says: handed on}
  - {body: It raises Late., source: "fail_with(Late)", expect: skip}
  - {body: "When the driver returns ErrLate, it waits.", source: x = 1, expect: skip}
  - {body: It raises a ValueError., source: "x = int(text)", expect: skip}
  - {body: It raises Late., source: "pool.take()", files: {pool.py: "def take(): raise Late"}, expect: skip}
