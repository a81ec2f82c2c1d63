# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.value_matches
summary: A number in the requirement is the one that its code has.
why: >-
  Limits, defaults and timeouts are what changes most often. A number is contradicted only by a constant, a field or a
  default that the requirement names, outright or in its own words.
for: checked_needs
given:
  - use: tie_compared
each: {from: claims, with: {kind: value}}
steps:
  - evidence: {from: stated_values, with: {amount: "${amounts}"}}
    pass: "${found.name} is ${found.value | brief} at ${found.path}:${found.line}"
  - if: {not: {any: [{has: hedged}, {has: after_negation}]}}
    evidence: stated_values
    fail: "the requirement says ${text}, but ${found.name} is ${found.value | brief}"
    label: the code disagrees
    help: "Change ${text} to the value of ${found.name}, or correct the code."
    related: [{at: found, say: "${found.name} is ${found.value | brief}"}]
  - set:
      described: {from: described_values, where: {not: {any: [{is: {outer.form: position}}, {matches: {outer.text: '(?i)bits?$'}}]}}}
      anywhere: {facts: [value, number], in: scope, with: {amount: "${amounts}"}}
    evidence: {from: described, with: {amount: "${amounts}"}}
    pass: "${found.name} is ${found.value | brief} at ${found.path}:${found.line}"
  - set:
      bounds: {from: subject.claims, with: {kind: bound, value: "${value}"}}
    if: {all: [{has: commitment}, {has: described}], not: {any: [{has: in_condition}, {has: is_common}, {has: bounds}, {has: doubt}]}}
    evidence: spelt_out_values
    fail: "the requirement says ${text}, but ${found.name} is ${found.value | brief}"
    label: the code disagrees
    help: "Change ${text} to the value of ${found.name}, or correct the code."
    related: [{at: found, say: "${found.name} is ${found.value | brief}"}]
  - if: {not: {is: {form: position}}}
    evidence: numbers
    pass: "${text} is at ${found.path}:${found.line}"
  - if: {has: {results: grounding.bound_matches, with: {outcome: pass, value: "${value}"}}, not: {has: anywhere}}
    skip: the code has the same bound with another number
  - evidence: [{facts: [value, number], in: [surroundings, subject.tied_sources], with: {amount: "${amounts}"}}, {word: "${value}", in: scope, with: {role: string}}]
    if: {not: {has: anywhere}}
    skip: "the number is at ${found.path}:${found.line}, which may or may not take part"
  - set:
      other_statuses:
        facts: [value, number]
        in: {from: focus, where: {is: {outer.form: status}, matches: {outer.value: '^[45]'}}}
        where: {matches: {amount: '^[45][0-9][0-9]$'}, not: {is: {amount: "${subject.claims.amounts}"}}}
    if: {any: [{has: is_common}, {has: hedged}, {not: {has: described}}]}
    evidence: anywhere
    skip: "the number is at ${found.path}:${found.line}, but may mean something else there"
  - if: {any: [{has: is_common}, {not: {any: [{has: described}, {has: other_statuses, not: {has: in_condition}, all: [{has: commitment}]}]}}]}
    skip: "the scope has no ${text}, and no constant that the sentence names"
  - use: unless_uncertain
  - evidence: described
    fail: "the requirement says ${text}, but ${found.name} is ${found.value | brief}"
    label: the code disagrees
    help: "Change ${text} to the value of ${found.name}, or correct the code."
    related: [{at: found, say: "${found.name} is ${found.value | brief}"}]
  - evidence: other_statuses
    fail: "the requirement says ${text}, but the code has only other statuses, such as ${found.amount}"
    label: the code disagrees
    help: "Change ${text} to the status in the code, or correct the code."
    related: [{at: found, say: "status ${found.amount}"}]
examples:
  - body: The back-off shall not exceed 120 seconds by default.
    source: DEFAULT_BACKOFF_MAX = 60
    expect: fail
    marks: [120 seconds]
    says: DEFAULT_BACKOFF_MAX is 60
  - body: The back-off shall not exceed 2 minutes by default.
    source: DEFAULT_BACKOFF_MAX = 120
    expect: pass
    says: DEFAULT_BACKOFF_MAX is 120
  - {body: "``MAX_RETRIES`` shall be 3.", source: "MAX_RETRIES = 30\nx = f(3)", expect: fail, marks: ["3"]}
  - {body: "``MAX_SIZE`` is 64 KiB.", source: "KIB = 1 << 10\nMAX_SIZE = 64 * KIB", expect: pass, says: MAX_SIZE is 64 * KIB}
  - {body: The poll interval is 5 seconds., source: POLL_INTERVAL_MS = 5, expect: fail}
  - {body: It answers with status 429., source_path: a.go, source: "func f() { w.WriteHeader(http.StatusTooManyRequests) }", expect: pass, says: is at}
  - {body: It sends 8 frames., source: "x = y[8]", expect: skip}
  - {body: The queue holds at most 7 jobs., source: "QUEUE_JOBS = 20\nfull = len(jobs) >= 8", expect: skip}
  - {body: The stop function waits 30 ticks., source: "def stop(): pass\ndef start(): wait(30)", expect: skip}
  - {body: It runs at 500 kbit/s., source: RETRIES = 3, expect: skip}
  - {body: The poll interval may be 5 seconds., source: POLL_INTERVAL = 9, expect: skip}
  - {body: It answers with HTTP 429., source: "reply(HTTPStatus.SERVICE_UNAVAILABLE)", expect: fail, says: such as 503}
  - {body: "``verify`` defaults to ``True``.", source: "def get(verify=False): pass", expect: fail, says: verify is False}
  - {body: It sends a block size of 8., source: "DEFAULT_BLOCK_SIZE = 16\nblock = size >> 8", expect: fail, says: DEFAULT_BLOCK_SIZE is 16}
  - {body: The header size is in byte 13 and takes 8 bits., source: HEADER_SIZE = 16, expect: skip}
