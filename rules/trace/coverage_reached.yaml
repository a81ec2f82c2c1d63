# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: trace.coverage_reached
summary: Enough needs of each type are implemented and verified.
why: >-
  A project that cannot cover every requirement yet can still hold the share that it has reached. The setting
  `trace.min_coverage` gives the least shares, and without it this rule is silent.
for: coverage_goals
steps:
  - if: {count: total == 0}
    fail: "no need has the type ${text}, so its coverage cannot be measured"
    help: Correct the type in `trace.min_coverage`.
  - if: {has: is_reached}
    pass: "${percent}% of the needs of type ${text} are ${measure}"
  - fail: "${percent}% of the needs of type ${text} are ${measure} (${covered} of ${total}), and ${minimum}% must be"
    label: below the minimum
    help: "Start with ${lacking}. `creqlint matrix` shows them all."
examples:
  - rst: &needs ".. req:: Stop\n   :id: REQ_STOP\n\n.. req:: Start\n   :id: REQ_START\n"
    files:
      creqlint.toml: "trace.min_coverage.req = {implemented = 50, verified = 50}"
      pump.py: &code "# req-Id: REQ_STOP\ndef stop(): ..."
    expect: fail
    marks: [verified]
    says: ["0% of the needs of type req are verified (0 of 2), and 50% must be", "REQ_STOP, REQ_START"]
  - {rst: *needs, files: {creqlint.toml: "trace.min_coverage.req.implemented = 50", pump.py: *code}, expect: pass}
  - {rst: *needs, files: {creqlint.toml: "trace.min_coverage.reg.verified = 50"}, expect: fail, says: no need has the type reg}
