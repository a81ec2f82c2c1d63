# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.stale_baseline_entry
summary: Each entry of the baseline still accepts a finding.
why: >
  An entry that has outlived its fault would let the same fault come back unseen. This is only an info, so that mending
  an old fault never fails a run; raise its severity to keep the baseline exact.
severity: info
for: {from: problems, with: {kind: stale_baseline_entry}}
steps:
  - fail: "the baseline entry for ${text} no longer applies"
    help: Delete the entry, or renew the file with `creqlint check --write-baseline ${path}`.
examples:
  - rst: |
      A fault that is in the baseline has been mended here.
    problem: stale_baseline_entry
    expect: fail
