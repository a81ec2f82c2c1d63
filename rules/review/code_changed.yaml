# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: review.code_changed
summary: The code and the tests of a reviewed need are as they were at its review.
why: >-
  A check that is removed, or a result that is flipped, makes a requirement false without touching a word of it. So
  someone has to read the change. Comments, layout, the names of locals and moves are no change.
for: {from: review_faults, with: {kind: code}}
steps:
  - fail: "the code of ${id} differs from its review: ${text}"
    label: to be read again
    help: See the changes with `creqlint review`. If the need still holds, record that with `creqlint review ${id}`.
    related: [{at: pointers, say: "${found}"}]
examples:
  - body: The pump shall not start while it is dry.
    reviewed: true
    earlier_source: "def start(dry):\n  if dry: return\n  run()"
    source: "def start(dry):\n  run()"
    expect: fail
    says: start changed in source.py
  - body: The pump shall not start while it is dry.
    reviewed: true
    earlier_source: "def start(dry):\n  if dry: return\n  run()"
    source: "def start(dry):\n    if dry:  # It would overheat.\n        return\n    run()"
    expect: pass
  - body: The pump shall not start while it is dry.
    reviewed: true
    earlier_files: {test_pump.py: "# @verifies REQ_EXAMPLE\ndef test_dry(): assert not start(True)"}
    expect: fail
    says: test_dry is gone from test_pump.py
