# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.backtick_symbol_in_source_doc
summary: Each inline literal of the requirement occurs in the cited file.
why: >-
  A literal says "this exact text is in the code". When it is not, the name has changed or lives in another file.
  Filters in code-grounding-filters.yaml teach the rule a project's other spellings.
params:
  allow: {default: [], doc: Literals that need not be in the source.}
for: grounded_needs
given:
  - use: source_not_empty
each: {nodes: literal, set: {tok: "${text}"}}
steps:
  - if: {matches: {tok: '^\[[a-z_][\w.]*\]$'}}
    skip: "${tok} is a TOML table"
  - if: {matches: {tok: '[/\s]'}}
    skip: "${tok | brief} is a path or a phrase"
  - if: {any: [{matches: {tok: '^(?:[a-z]{1,3}|API|CSV|JSON|REST|TOML|CLI|URL|HTTP)$'}}, {is: {tok: "${param.allow}"}}]}
    skip: "${tok} is prose"
  - {use_each: tailoring.filters, by: strategy}
  - set:
      symbol: "${tok | strip_suffix('()')}"
    if:
      has:
        first_of:  # a whole word is the better evidence
          - {word: "${symbol}", in: subject.sources}
          - {text: "${symbol}", in: subject.sources}
    pass: "${tok} is at ${found.path}:${found.line}"
    related: [{at: found, say: "${tok} is here"}]
  - set:
      dotted: "${symbol | replace('::', '.')}"
    if:
      has:
        facts: [member, function, type, variable]
        with: {owner: "${dotted | before_last('.') | after_last('.')}", name: "${dotted | after_last('.')}"}
    pass: "${tok} is a member at ${found.path}:${found.line}"
    related: [{at: found, say: "a member of ${found.owner}"}]
  - if:
      matches: {tok: '^(?:"[^"]+"|''[^'']+'')$'}
      has: {text: ["${tok | replace('\"', \"'\")}", "${tok | replace(\"'\", '\"')}"], in: subject.sources}
    pass: "${tok} is at ${found.path}:${found.line}, in other quotes"
    related: [{at: found, say: "${tok} is here"}]
  - if:
      matches: {tok: '^Err\(.+\)$'}
      has: {facts: raise, with: {name: "${tok | strip_prefix('Err(') | strip_suffix(')') | after_last('::')}"}}
    pass: "${tok} is returned at ${found.path}:${found.line}"
    related: [{at: found, say: returned here}]
  - use: unless_a_source_is_missing
  - set:
      likely: {facts: [function, type, member, variable], near: {name: "${symbol}"}, limit: 1}
    if: {has: {word: "${symbol}", in: code_files}}
    fail: "${tok} is not in ${subject.sources.path}; it is in ${found.path}:${found.line}"
    at: tok
    label: in another file
    help: "For ${tok}, write the name that this file uses, or add ${found.path} to :source_doc:."
    related: [{at: found, say: it is here}]
  - fail: "${tok} is not in ${subject.sources.path}"
    at: tok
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
  - {body: It calls ``Pump.stop()``., source: "class Pump:\n  def stop(self): pass", expect: pass, says: is a member}
  - {body: It calls ``Pump.stop``., source: "class Pump: pass\ndef stop(): pass", expect: fail}
  - {body: It answers ``"busy"``., source: "x = 'busy'", expect: pass, says: in other quotes}
  - {body: It gives ``Err(E::Cold)``., source_path: a.rs, source: "fn f() { v.ok_or(E::Cold) }", expect: pass, says: is returned}
  - {body: It reads ``max_rate``., source: x = 1, files: {limits.py: max_rate = 2}, expect: fail, says: it is in limits.py:1}
  - body: It takes ``--dry-run`` and reads ``PUMP_*`` with ``os.path.join``.
    source: "from os.path import join\nOptDryRun = PUMP_RATE = 1"
    files:
      .pharaoh/project/code-grounding-filters.yaml: |
        filters:
          - {name: cli, strategy: kebab_to_snake_or_pascal, token_regex: '^--', strip_leading: ['--'], morphology_prefixes: [Opt]}
          - {name: env, strategy: prefix_glob_expansion, token_regex: '\*$', separator_character: _}
          - {name: dotted, strategy: dotted_import_resolution, token_regex: '\.', separator: ., import_patterns: ['from ${mod} import ${attr}']}
    expect: pass
    says: [(cli), (env), (dotted)]
