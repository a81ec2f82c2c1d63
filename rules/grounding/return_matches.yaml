# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.return_matches
summary: A value that the requirement says is returned is returned by its function.
why: >-
  Callers test for a sentinel such as `None` or -1. It is contradicted only where the function returns nothing but other
  literals, or never uses the constant.
for: checked_needs
given:
  - use: tie_compared
each:
  from: claims
  with: {kind: return, negated: false}
  where: {not: {has: {from: subject.claims, with: {kind: error, name: "${result}"}}}}
  set:
    wanted: {first_of: [{values: '""', where: {is: {outer.form: empty}}}, {values: ["${result}", "${amounts}"]}]}
    own: {facts: return, in: focus}
steps:
  - evidence: {from: own, with: {result: "${wanted}"}}
    pass: "${found | brief} is returned at ${found.path}:${found.line}"
  - if: {is: {class: CONSTANT}}
    evidence: {word: "${wanted}", in: scope, with: {role: use}}
    pass: "${text} is handed on at ${found.path}:${found.line}"
  - evidence: {facts: return, in: scope, with: {result: "${wanted}"}, where: {has: {from: outer.own, where: {not: {has: is_literal}}}}}
    skip: "${found.scope} returns it at ${found.path}:${found.line}, which may be handed on"
  - if: {any: [{has: in_condition}, {not: {has: commitment}}, {has: gap}]}
    skip: no function in the scope is seen to return it
  - use: unless_uncertain
  - if:
      is: {class: CONSTANT}
      not: {has: {word: "${wanted}", in: surroundings, with: {role: use}}}
      any: [{has: has_actor}, {not: {has: {word: "${wanted}", in: code_and_resources, with: {role: [use, definition, string]}}}}]
    fail: "${text} is never returned by ${focus.name | or(focus.path)}"
    label: never returned
    help: Name the value that the code returns, or correct the code.
    related: [{at: {from: own, limit: 3}, say: returned here}]
  # A function in Python or JavaScript returns null where it says nothing.
  - if:
      has: is_focused
      all: [{has: own}, {not: {has: {from: own, where: {not: {has: is_literal}}}}}]
      any: [{matches: {result: '^(?:null|true|false)$'}}, {is: {class: [NUMBER, QUOTE]}}, {is: {form: empty}}]
      not: {is: {wanted: "null", own.source.language: [Python, JavaScript, TypeScript]}}
    evidence: own
    fail: "the requirement says that ${focus.name} returns ${text}, but it returns only ${own | brief}"
    label: never returned
    help: Name the value that the code returns, or correct the code.
    related: [{at: {from: own, limit: 3}, say: returned here}]
  - skip: no function in the scope is seen to return it
examples:
  - body: The find function shall return -1 if there is no match.
    source: "def find(x):\n    return 1 if x else 0"
    expect: fail
    says: returns only 1, 0
  - body: The find function shall return ``None`` if there is no match.
    source: "def find(x):\n    if not x: return None\n    return x.row"
    expect: pass
    says: None is returned at source.py:2
  - {body: get_id() returns an empty string., source_path: a.go, source: 'func get_id() string { return "" }', expect: pass, says: is returned}
  - {body: "``kind()`` returns ``Kind::kNone``.", source_path: a.cpp, source: "Kind kind() { auto k = Kind::kNone; return k; }", expect: pass, says: handed on}
  - {body: "``kind()`` returns ``Kind::kNone``.", source_path: a.cpp, source: "Kind kind() { return Kind::kLast; }", expect: fail}
  - {body: "``kind()`` returns ``Kind::kNone``.", source_path: a.cpp, source: "Kind A::f() { return Kind::kNone; }\nKind B::f() {}\nKind kind() { return x.f(); }", expect: skip}
  - {body: It returns ``NO_ROW``., source: x = 1, files: {rows.py: NO_ROW = 0}, expect: skip}
  - {body: The find function returns 0., source: "def find(): return look()\ndef look(): return 0", expect: skip}
  - {body: The find function returns None., source: "def find(x):\n    if x: return 1", expect: skip}
  - {body: "If the driver returns 0, it waits.", source: x = 1, expect: skip}
  - {body: It returns ``LATE``. Return LATE error code., source: x = 1, expect: skip}
  - {body: The name function returns an empty string., source: "def name(): return 'none'", expect: fail}
