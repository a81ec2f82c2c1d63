# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.trigger_condition_literal_match
summary: A quoted trigger has the same operator and value as a comparison in the cited file.
why: An inverted or outdated condition reads as well as a true one, and tests written from it test the wrong case.
for: grounded_needs
given:
  - use: source_parsed
each:
  match: |-
    (?x)
    (?-u: \b ) (?: [Ww]hen | (?P<conjunction> and | or ) ) [\ ] (?P<article> the [\ ] )?
    (?P<trigger>
      (?: [a-zA-Z0-9_]+ (?: \. | -> ) )* (?: [a-zA-Z0-9_]+ \[ ["'] )? (?P<name> \w+ ) (?: ["'] \] )?
      (?P<noun> [\ ] (?: field | attribute | parameter | argument | option | key ) )?
      (?: [\ ]? ===? [\ ]? | [\ ] is [\ ] | (?P<unequal> [\ ]? !==? [\ ]? | [\ ] is [\ ] not [\ ] ) )
      (?: " (?P<double> [^"\n]* ) " | ' (?P<single> [^'\n]* ) ' | [“„«] (?P<curly> [^“”»\n]* ) [“”»] | [‘‚] (?P<thin> [^‘’\n]* ) [‘’] ) )
  where: {any: [{not: {has: conjunction}}, {matches: {before: '(?-u:\b)[Ww]hen [^.]*$'}}]}
  set:
    value: "${double | or(single) | or(curly) | or(thin)}"
    op: {first_of: [{values: "!=", in: unequal}, {values: "=="}]}
steps:
  - if:
      has:
        first_of:
          - {facts: compare, with: {name: "${name}", op: "${op}", value: "${value}"}}
          - {facts: compare, with: {name: "${name}", op: "${op}", symbol: "${value}"}}  # an enum's variant
          - facts: compare  # an exported field, or a getter
            with: {name | lower: "${name | lower}", op: "${op}", value: "${value}", source.language: [Go, Java]}
    pass: '${name} ${op} "${value}" is tested at ${found.path}:${found.line}'
    related: [{at: found, say: the same comparison}]
  - if:
      has:
        facts: compare
        with: {name: "${name}", op: "${op}"}
        where: {has: {text: "${outer.value | snake}", in: symbol | snake}, matches: {symbol: '^k?[A-Z]'}}
    skip: '${name} is compared with ${found.symbol} at ${found.path}:${found.line}, whose value is not in that file'
  - use: unless_out_of_sight
  - set:
      compared:
        first_of:
          - {facts: compare, with: {name: "${name}", value: "${value}"}}
          - {facts: compare, with: {name: "${name}"}}
        limit: 6
    if: {has: compared}
    fail: 'the requirement says ${name} ${op} "${value}", but the code has ${compared | brief} at ${found.path}:${found.line}'
    at: trigger
    label: the code disagrees
    help: 'Change the trigger ${name} ${op} "${value}" to the condition in the code, or correct the code.'
    related: [{at: {from: compared, limit: 2}, say: the comparison in the code}]
  - if:
      any: [{has: [article, conjunction, noun]}, {is: {name: [it, this, that]}}]
      not: {matches: {name: _}}
    skip: "'${name}' reads as a plain word, and the code compares no such field"
  - set:
      likely:
        first_of:
          - {facts: compare, with: {value: "${value}"}}
          - {facts: compare, near: {name: "${name}"}}
        limit: 1
    fail: '${subject.sources.path} never compares ${name} with "${value}" or any other value'
    at: trigger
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
