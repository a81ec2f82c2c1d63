# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.bound_matches
summary: A bound in the requirement divides the numbers where a comparison of its code does.
why: >-
  `<` becomes `<=`, and only the boundary case shows it. A guard that tests the exact opposite is the same bound, and so
  is `< 8` for "at most 7".
for: checked_needs
given:
  - use: tie_compared
each: {from: claims, with: {kind: bound}}
steps:
  - if: {is: {form: relative}}
    evidence: {from: comparisons, where: {matches: {operator: '[<>]'}}}
    skip: "the limit is no number; the nearest comparison is ${found | brief}"
  - set:
      # Any comparison with a number that is not 0, 1 or 2 is likely to be the one that is meant.
      candidates: {from: [comparisons, {facts: bound, in: focus, with: {amount: "${amounts}"}, where: {any: [{not: {has: outer.is_common}}, {has: outer.is_focused}]}}]}
    evidence: {from: candidates, with: {cut: "${cuts}"}}
    pass: "${found | brief} at ${found.path}:${found.line} is that bound"
  - set:
      off_by_one: {from: candidates, with: {amount: "${amounts}"}, where: {matches: {operator: '[<>]'}}}
    # Code often counts before it adds one, and a time is never exactly at its limit.
    if: {any: [{has: is_time}, {has: is_common, not: {has: about}}, {is: {form: [at_most, at_least]}, not: {any: [{has: about}, {has: in_condition}]}}, {has: after_negation, not: {has: in_condition}}]}
    evidence: off_by_one
    skip: "${found | brief} at ${found.path}:${found.line} has the number, but may count in another way"
  - set:
      has_the_number: {facts: [value, number], in: [focus, surroundings], with: {amount: "${amounts}"}, where: {not: {has: outer.is_common}}}
      is_contradicted: {from: [off_by_one, {from: other_limits, where: {not: {has: outer.has_the_number}}}]}
    if: {not: {has: is_contradicted}}
    evidence: {facts: bound, in: focus, with: {cut: "${cuts}"}}
    skip: "${found | brief} at ${found.path}:${found.line} has this limit, but may be about something else"
  - if: {not: {has: is_contradicted}}
    skip: no comparison in the scope has this limit
  - use: unless_uncertain
  - evidence: {first_of: [off_by_one, other_limits]}
    fail: "the requirement says ${text}, but the code has ${found | brief}"
    label: the code disagrees
    help: Change the bound to the one in the code, or correct the code.
    related: [{at: found, say: the comparison in the code}]
examples:
  - body: If a frame has more than 8 bytes, it shall be dropped.
    source: "if len(frame) >= 8: drop(frame)"
    expect: fail
    marks: [more than 8 bytes]
  - body: If a frame has more than 8 bytes, it shall be dropped.
    source: "MAX_LEN = 8\nif len(frame) <= MAX_LEN: send(frame)"
    expect: pass
    says: is that bound
  - {body: It raises when load > 100., source: "if load < 5: raise Overload", expect: fail, says: the code has load < 5}
  - {body: "``size`` shall be at most 7.", source: "ok = 8 > size", expect: pass}
  - {body: "It fails if ``size`` exceeds ``MAX_SIZE``.", source: "bad = size >= limits.MAX_SIZE", expect: fail}
  - {body: It shall retry up to 3 times., source: "while retries < 3: retry()", expect: skip}
  - {body: A payload larger than the buffer is refused., source: "bad = payload > buffer", expect: skip}
  - {body: It holds at least 30 rows., source: x = 1, expect: skip}
  - {body: It counts down while above zero., source: "ok = hits > 0", expect: skip}
  - {body: If a payload is longer than 125 bytes it is refused., source: "bad = payload_length > 200", expect: fail}
