# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.trigger_condition_literal_match
summary: A quoted trigger has the same operator and value as a comparison in the requirement's code.
why: An inverted or outdated condition reads as well as a true one, and tests written from it test the wrong case.
for: checked_needs
given:
  - use: tie_parsed
each:
  from: claims
  with: {kind: trigger}
  set:
    op: {first_of: [{values: "!=", where: {is: {outer.form: unequal}}}, {values: "=="}]}
steps:
  - evidence:
      first_of:
        - {facts: compare, in: scope, with: {name: "${name}", op: "${op}", value: "${value}"}}
        - {facts: compare, in: scope, with: {name: "${name}", op: "${op}", symbol: "${value}"}}  # An enum's variant.
        - facts: compare  # An exported field, or a getter.
          in: scope
          with: {name | lower: "${name | lower}", op: "${op}", value: "${value}", source.language: [Go, Java]}
    pass: '${name} ${op} "${value}" is tested at ${found.path}:${found.line}'
    related: [{at: found, say: the same comparison}]
  - evidence: {from: guards, with: {value: "${value}"}}
    pass: 'a guard at ${found.path}:${found.line} turns away every case but ${name} ${op} "${value}"'
    related: [{at: found, say: the guard}]
  - evidence:
      facts: compare
      in: scope
      with: {name: "${name}", op: "${op}"}
      where: {has: {text: "${outer.value | snake}", in: symbol | snake}, matches: {symbol: '^k?[A-Z]'}}
    skip: '${name} is compared with ${found.symbol} at ${found.path}:${found.line}, whose value is not in that file'
  - use: unless_out_of_sight
  - use: unless_uncertain
  - evidence: {facts: compare, in: surroundings, with: {name: "${name}", value: "${value}"}}
    skip: "${name} is compared at ${found.path}:${found.line}, which may or may not take part"
  - set:
      compared:
        first_of:
          - {facts: compare, in: scope, with: {name: "${name}", value: "${value}"}}
          - {facts: compare, in: scope, with: {name: "${name}"}}
        limit: 6
      # The code may test the value in a way that we do not see, as through a table.
      has_the_value: {facts: string, in: scope, with: {value: "${value}"}}
    evidence: compared
    fail: 'the requirement says ${name} ${op} "${value}", but the code has ${compared | brief} at ${found.path}:${found.line}'
    on_request: {has: has_the_value, not: {is: {compared.value: "${value}"}}}
    label: the code disagrees
    help: 'Change the trigger ${name} ${op} "${value}" to the condition in the code, or correct the code.'
    related: [{at: {from: compared, limit: 2}, say: the comparison in the code}]
  - if: {not: {any: [{is: {class: IDENTIFIER}}, {matches: {text: '='}}, {has: {word: "when ${text}", in: in_sentence}, not: {is: {name: [it, this, that]}}}]}}
    skip: "'${name}' reads as a plain word, and the code compares no such field"
  - evidence: {facts: compare, with: {name: "${name}", value: "${value}"}}
    fail: '${focus.name} never compares ${name} with "${value}"'
    label: no such comparison
    help: Test that in ${focus.name}, or name the function that does.
    related: [{at: found, say: "only ${found.scope | or(found.path)} does"}]
  - set:
      likely:
        first_of:
          - {facts: compare, in: scope, with: {value: "${value}"}}
          - {facts: compare, in: scope, near: {name: "${name}"}}
        limit: 1
    fail: '${subject.tied_sources.path} never compares ${name} with "${value}" or any other value'
    on_request: {has: has_the_value, not: {any: [{matches: {text: '='}}, {has: likely}]}}
    label: no such comparison
    help:
      - "The code tests ${likely | brief}. Name that field in place of ${name}."
      - "In place of ${name}, name the field that the code tests."
    related: [{at: likely, say: a comparison like it}]
if_none: {skip: no literal trigger in body}
examples:
  - body: The pump shall stop when mode == "dry".
    source: |
      if mode != "dry":
          stop()
    expect: fail
    marks: ['mode == "dry"']
    says: the code has mode != "dry"
  - body: The pump shall stop when mode == "dry".
    source: |
      if mode == "dry":
          stop()
    expect: pass
  - {body: When ``job.mode`` is not ‘dry’ it runs., source: 'x = "dry" != job["mode"]', expect: pass, says: is tested at}
  - {body: It stops when mode is “dry”., source: 'x = self.mode in ("wet", "dry")', expect: pass, says: is tested at}
  - {body: It stops when mode is 'dry'., source: '# mode == "dry"', expect: fail, says: never compares mode}
  - {body: It stops when mode is "dry"., source: 'x = state == "dry"', expect: fail, says: The code tests state}
  - body: It stops when mode == "dry" and the kind field is "deep".
    source: 'x = mode == "dry" and kind != "deep"'
    expect: fail
    marks: ['kind field is "deep"']
  - {body: It stops when the pump_mode is "dry"., source: x = 1, expect: fail}
  - {body: It stops when it is "dry". It waits and mode is "wet"., source: 'x = mode != "wet"', expect: skip}
  - {body: It stops when the lamp is "red"., source: x = 1, expect: skip}
  - {body: It stops when mode is "dry"., source: x = mode == modes.MODE_DRY, expect: skip, says: value is not in that file}
  - {body: It stops when mode is "wet"., source: x = mode == modes.MODE_DRY, expect: fail}
  - {body: It stops when mode is "Dry"., source_path: a.rs, source: "fn f() { matches!(mode, Mode::Dry) }", expect: pass}
  - {body: It stops when mode is "dry"., source_path: A.java, source: 'a.getMode().equals("dry");', expect: pass}
  - {body: The pick function shall return 1 when mode == "fast"., source: "def pick(mode):\n  if mode != 'fast': return 0\n  return 1", expect: pass, says: a guard}
  - {body: The pick function shall return 1 when mode == "fast"., source: "def pick(mode):\n  if mode != 'fast': return 1\n  return 0", expect: fail}
  - {body: The stop function ends when mode == "dry"., source: "def stop(): pass\ndef start(): mode == 'dry'", expect: fail, says: only start does}
  - {body: It stops when mode == "dry"., source: "STOPS = {'dry': halt}", expect: fail}
  - {body: It stops when mode is "dry"., source: "STOPS = {'dry': halt}", expect: fail, on_request: true}
  - {body: The Pump class shall stop when mode == "dry"., source: "class Pump: pass\ndef stop(): mode == 'dry'", expect: skip}
