# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.evidence_lost
summary: A claim that held at an earlier revision still holds.
why: >-
  Today's code alone seldom proves a requirement wrong, but a change can: the number that it states was there, and is
  gone. This runs with `--changed-since` or `--evidence-since`, and for a need that has a review. Code that only moved
  is no loss.
for: lost_claims
steps:
  - if: {has: constant}
    fail: "the requirement says ${text | brief}; ${constant} was ${was | brief} and is now ${now | brief}"
    label: no longer holds
    help: Change the requirement to follow the code, or undo the change.
    related: [{at: code, say: "was ${was | brief}"}]
  - if: {not: {has: was}}
    fail: "the requirement rules out ${text | brief}; ${file} now has `${now}`"
    label: no longer holds
    help: Change the requirement to follow the code, or undo the change.
    related: [{at: code, say: this is new}]
  - if: {is: {now: "${was}"}}
    fail: "the requirement says ${text | brief}; `${was}` is still in ${file}, but no longer in the requirement's scope"
    label: no longer holds
    help: Tie the requirement to the code that does this now, or undo the change.
    related: [{at: code, say: out of reach}]
  - fail:
      - "the requirement says ${text | brief}; ${file} had `${was}` and now has `${now}`"
      - "the requirement says ${text | brief}; `${was}` is gone from ${file}"
    label: no longer holds
    help: Change the requirement to follow the code, or undo the change.
    related: [{at: code, say: changed here}]
examples:
  - body: The delay shall not exceed 120 seconds.
    earlier_source: DEFAULT_BACKOFF_MAX = 120
    source: DEFAULT_BACKOFF_MAX = 60
    expect: fail
    marks: [120 seconds]
    says: the requirement says 120 seconds; DEFAULT_BACKOFF_MAX was 120 and is now 60
  - body: The delay shall not exceed 120 seconds.
    earlier_source: DEFAULT_BACKOFF_MAX = 120
    source: "from limits import DEFAULT_BACKOFF_MAX"
    files: {limits.py: DEFAULT_BACKOFF_MAX = 2 * 60}
    expect: pass
  - body: A payload that is larger than the buffer shall be refused.
    earlier_source: "if payload > buffer: refuse()"
    source: "if payload >= buffer: refuse()"
    expect: fail
    says: "now has `if payload >= buffer: refuse()`"
  - body: A boolean timeout shall be rejected with a ValueError.
    earlier_source: "if is_bool(t):\n  raise ValueError\nif t < 0:\n  raise ValueError"
    source: "if t < 0:\n  raise ValueError"
    expect: fail
    says: is gone from source.py
  - body: The stop function shall wait 30 seconds.
    earlier_source: "def stop(): rest()\ndef rest(): sleep(30)"
    source: "def stop(): pass\ndef rest(): sleep(30)"
    expect: fail
    says: no longer in the requirement's scope
  - body: While it is dry, it shall not call start().
    earlier_source: x = 1
    source: start()
    expect: fail
    says: rules out start()
