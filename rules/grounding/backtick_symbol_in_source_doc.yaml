# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.backtick_symbol_in_source_doc
summary: Each inline literal of the requirement occurs in its code.
why: >-
  A literal says "this exact text is in the code". When it is not, the name has changed or lives in another file.
  `check` reports a name that the whole project lacks, and any other literal only on request.
  Filters in code-grounding-filters.yaml teach the rule a project's other spellings.
params:
  allow: {default: [], doc: Literals that need not be in the source.}
for: checked_needs
given:
  - use: tie_not_empty
each:
  from: [{from: claims, with: {kind: name, class: LITERAL}}, {from: phrases, with: {kind: literal}}]
  set: {tok: "${item}", symbol: "${text | strip_suffix('()')}"}
steps:
  - if: {matches: {tok: '^\[[a-z_][\w.]*\]$'}}
    skip: "${tok} is a TOML table"
  - if: {matches: {tok: '[/\s]'}, not: {is: {class: IDENTIFIER}}}
    skip: "${tok | brief} is a path or a phrase"
  - if: {any: [{matches: {tok: '^(?:[a-z]{1,3}|API|CSV|JSON|REST|TOML|CLI|URL|HTTP)$'}}, {is: {tok: "${param.allow}"}}]}
    skip: "${tok} is prose"
  - if: {has: negated, is: {form: [call, use]}}
    skip: "${tok} is ruled out"
  - {use_each: tailoring.filters, by: strategy}
  - evidence:
      first_of:
        - {word: "${symbol}", in: scope}
        - {word: "${name}", in: scope, where: {not: {has: outer.qualifier}}}
        - {facts: [member, function, type, variable], in: [scope, subject.tied_sources], with: {owner: "${qualifier | after_last('::') | after_last('.')}", name: "${name}"}}
        - {facts: [raise, call], in: scope, with: {name: "${name}", qualifier | after_last('::') | after_last('.'): "${qualifier | after_last('::') | after_last('.')}"}}
        - {facts: [function, type], with: {name: "${symbol}"}}
    pass: "${tok} is at ${found.path}:${found.line}"
    related: [{at: found, say: "${tok} is here"}]
  - evidence: {word: "${symbol}", in: [surroundings, subject.tied_sources], where: {not: {is: {role: comment}}}}
    skip: "${tok} is at ${found.path}:${found.line}, outside the scope of its sentence"
  - use: unless_a_source_is_missing
  - set:
      likely: {facts: [function, type, member, variable], near: {name: "${name}"}, limit: 1}
    if: {has: {word: "${symbol}", in: code_files, where: {not: {is: {role: comment}}}}}
    fail: "${tok} is not in ${subject.tied_sources.path}; it is in ${found.path}:${found.line}"
    on_request: true
    label: in another file
    help: "For ${tok}, write the name that this file uses, or add ${found.path} to :source_doc:."
    related: [{at: found, say: it is here}]
  - evidence: {word: "${name}", in: scope}
    fail: "${tok} is not in ${subject.tied_sources.path}"
    on_request: true
    label: not spelt so in the code
    help: "Spell ${tok} as the code does."
    related: [{at: found, say: "${name} is here"}]
  - fail: "${tok} is not in ${subject.tied_sources.path}"
    on_request: {not: {is: {class: IDENTIFIER}, has: absent_own_name}}
    label: not in the code
    help:
      - "Did you mean ${likely.name}? Write that in place of ${tok}."
      - "Spell ${tok} as the code does or, if it is no code, drop the backticks."
    related: [{at: likely, say: the nearest name}]
if_none: {skip: no code-like literal in body}
examples:
  - body: The pump shall slow down at ``max_presure``.
    source: max_pressure = 6
    expect: fail
    marks: [max_presure]
    says: Did you mean max_pressure?
  - body: The pump shall slow down at ``max_pressure``.
    source: max_pressure = 6
    expect: pass
    says: max_pressure is at source.py:1
  - {body: "It reads ``[tool.app]``, ``a/b``, ``x y``, ``id`` and ``JSON``.", source: x = 1, expect: skip}
  - {body: It starts ``Docker``., source: x = 1, params: {allow: [Docker]}, expect: skip}
  - {body: It calls ``Pump.stop()``., source: "class Pump:\n  def stop(self): pass", expect: pass, says: is at source.py:2}
  - {body: It calls ``Pump.stop``., source: "class Pump: pass\ndef stop(): pass", expect: fail, on_request: true}
  - {body: It answers ``"busy"``., source: "x = 'busy'", expect: pass, says: is at source.py:1}
  - {body: It gives ``Err(E::Cold)``., source_path: a.rs, source: "fn f() { v.ok_or(E::Cold) }", expect: pass, says: is at a.rs:1}
  - {body: It reads ``max_rate``., source: x = 1, files: {limits.py: max_rate = 2}, expect: fail, on_request: true, says: it is in limits.py:1}
  - {body: It stops at ``max_bar``., source: "max_bars = 1  # max_bar", expect: fail}
  - {body: "It takes a key, such as ``my_key``.", source: x = 1, expect: fail, on_request: true}
  - {body: It shall not call ``malloc``., source: x = 1, expect: skip}
  - {body: The stop function reads ``max_rate``., source: "def stop(): pass\ndef start(): max_rate", expect: skip}
  - body: It takes ``--dry-run`` and reads ``PUMP_*`` with ``os.path.join``.
    source: "from os.path import join\nOptDryRun = XPUMP_A = PUMP_RATE = 1"
    files:
      .pharaoh/project/code-grounding-filters.yaml: |
        filters:
          - {name: cli, strategy: kebab_to_snake_or_pascal, token_regex: '^--', strip_leading: ['--'], morphology_prefixes: [Opt]}
          - {name: env, strategy: prefix_glob_expansion, token_regex: '\*$', separator_character: _}
          - {name: dotted, strategy: dotted_import_resolution, token_regex: '\.', separator: ., import_patterns: ['from ${mod} import ${attr}']}
    expect: pass
    says: [(cli), (env), (dotted)]
