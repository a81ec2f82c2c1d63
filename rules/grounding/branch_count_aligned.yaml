# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.branch_count_aligned
summary: The requirement states about as many cases as its function has paths.
why: >-
  One sentence over a function with many branches leaves most of its behaviour unspecified. The count is a rough guide,
  which warns of a quarter of true requirements, so `check` reports it only on request.
severity: warning
enabled: on_request
for: checked_needs
let:
  confirmed:
    results: [grounding.named_symbol_exists, grounding.backtick_symbol_in_source_doc]
    with: {outcome: pass}
    set: {symbol: "${symbol | or(name) | replace('::', '.')}"}
  raised: {results: grounding.exception_raise_sites_exist, with: {outcome: pass}}
  unresolved: {results: grounding.source_doc_resolves, with: {outcome: fail}}
  qualified: {from: confirmed.symbol, where: {matches: {item: '\.'}, has: {facts: function, with: {scope: "${item}"}}}}
  first_public: {facts: function, with: {public: true}, limit: 1}
  other_public:
    facts: function
    with: {public: true}
    where: {not: {is: {scope: "${first_public.scope}", source.path: "${first_public.source.path}"}}}
    limit: 1
  functions:
    first_of:
      - {facts: function, with: {scope: "${ties.function}"}}
      - {facts: function, with: {name: "${ties.function | after_last('.')}"}}
      - - {facts: function, with: {scope: "${qualified}"}}
        - facts: function
          with: {name: "${confirmed.symbol | after_last('.')}"}
          where: {not: {is: {name: "${qualified | after_last('.')}"}}}
      - in: {facts: raise, with: {name: "${raised.name}"}}
        from: {facts: function, in: source, with: {scope: "${scope}"}}
      - {from: first_public, where: {not: {has: other_public}}}
    where: {has: has_body}
  branches: {facts: branch, in: functions.source | distinct, with: {scope: "${functions.scope}"}}
  counted:
    from: functions
    set:
      own: {from: [item, {facts: branch, in: source, with: {scope: "${scope}"}}]}
      paths: "${own | count}"
  stated:
    first_of:
      - - {match: '(?i-u)\b(?:shall|raises?|throws?|otherwise|else|unless|falls? back)\b', in: prose}
        - {nodes: list_item}
      - {values: the requirement itself}
  # Counting stops where more could not change the score.
  enough: [branches, stated, subject]
  naming_it:
    from:
      - {from: checked_needs, with: {tied_sources.path: "${functions.source.path}", words: "${functions.name}"}, limit: "${enough | count}"}
      - from: checked_needs
        with: {tied_sources.path: "${functions.source.path}", ties.function | after_last('.'): "${functions.name}"}
        limit: "${enough | count}"
    where: {not: {is: {id: "${subject.id}"}}}
  siblings: naming_it | distinct
pass_at: 2
given:
  - use: tie_readable
  - if: {not: {is: {tied_sources.state: read}}}
    score: 0
    say: source file empty
    at: ties
    help: "Point :source_doc: at the file that implements the requirement."
  - use: tie_parsed
steps:
  - if: {not: {has: functions}}
    skip: cannot tell which function the requirement is about
  - set:
      paths: {from: [{values: the main path}, branches]}
      plural: {first_of: [{values: "", where: {count: outer.paths == 1}}, {values: s}]}
    if: {any: [{count: paths <= stated}, {count: paths <= stated + siblings}]}
    score: 3
    say: "${functions.scope} has ${paths | count} path${plural}, and each has a stated case"
    related: [{at: functions, say: the function in focus}]
  - set:
      cases: {from: [stated, siblings]}
      has: {first_of: [{values: has, where: {count: functions == 1}}, {values: have}]}
      in_all: {first_of: [{values: "", where: {count: functions == 1}}, {values: " in all"}]}
      noun: {first_of: [{values: case, where: {count: outer.cases == 1}}, {values: cases}]}
      tally: "${functions.scope | join(' and ')} ${has} ${paths | count} paths${in_all}, and the requirement states ${cases | count} ${noun}"
    if: {count: paths - cases >= 6}
    score: 0
    say: "${tally}"
    label: most paths go unmentioned
    help: "Split the requirement: write one for each outcome of ${functions.scope}."
    related: [{at: counted, say: "${found.paths} paths"}]
  - if: {count: paths - cases >= 3}
    score: 1
    say: "${tally}"
    label: too few cases
    help: "List the outcomes of ${functions.scope} in the body, or write one requirement for each."
    related: [{at: counted, say: "${found.paths} paths"}]
  - if: {count: unresolved > 0}
    score: 1
    say: "${tally}, and nothing ties the body to the file"
    label: too few cases
    help: "Name ${functions.scope} in the body, and state each of its outcomes."
    related: [{at: counted, say: "${found.paths} paths"}]
  - score: 2
    say: "${tally}"
    related: [{at: functions, say: the function in focus}]
examples:
  - body: The grade function shall rate the pressure.
    source: |
      def grade(bar):
          if bar > 8: return "burst"
          elif bar > 6: return "high"
          elif bar < 1: return "low"
          return "normal"
    on_request: true
    expect: fail
    score: 1
    says: grade has 4 paths, and the requirement states 1 case
  - body: |
      The grade function shall return:

      - "burst" above 8 bar,
      - "high" above 6 bar,
      - "low" below 1 bar, and otherwise "normal".
    source: |
      def grade(bar):
          if bar > 8: return "burst"
          elif bar > 6: return "high"
          elif bar < 1: return "low"
          return "normal"
    expect: pass
    score: 3
  - {body: The load function shall read., source: "def load(p):\n  if p: return 1", expect: pass, score: 2}
  - {body: It shall read., source: "def load(p):\n  if p: return 1\ndef _help(): pass", on_request: true, expect: fail, score: 1}
  - {body: It shall read., source: "def load(): pass\ndef save(): pass", expect: skip}
  - {body: The load function shall read., source_path: a.h, source: "int load(void);", expect: skip}
  - {body: It shall read., source: "", on_request: true, expect: fail, score: 0}
  - body: It shall call ``B.run`` and raise Late.
    source: "class A:\n  def run(s):\n    while s: pass\n    for _ in s: pass\n    if s: pass\nclass B:\n  def run(s): raise Late"
    expect: pass
    score: 3
  - body: It shall raise Late.
    source: "def a(): pass\ndef b(x):\n  for y in x:\n    if y: raise Late"
    expect: pass
    score: 2
    says: b has 3 paths
  - body: The ``other`` function shall run.
    options: {source_doc: "source.py::busy"}
    source: "def other(): pass\ndef busy(x): return 1 if x else 2 if x else 3 if x else 4 if x else 5 if x else 6 if x else 7"
    on_request: true
    expect: fail
    score: 0
  - rst: |
      .. req:: One
         :id: REQ_ONE
         :source_doc: source.py

         The load function shall read.

      .. req:: Two
         :id: REQ_TWO
         :source_doc: source.py

         The load function shall skip an empty path.
    source: "def load(p):\n  if p: return 1"
    expect: pass
    score: 3
