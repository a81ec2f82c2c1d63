# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.unused_suppression
summary: Each suppression hides a finding.
why: >
  A suppression that has outlived its fault would hide the next one in the same place. One for a rule that did not run
  is left alone.
severity: warning
for: {from: problems, with: {kind: unused_suppression}}
steps:
  - fail: "${text} finds nothing here to suppress"
    help: Remove the suppression, or put it directly above the block or need that it is meant for.
examples:
  - rst: |
      .. creqlint: ignore rst.trailing_whitespace

      A line with no space at its end.
    problem: unused_suppression
    expect: fail
  - rst: |
      A line with no space at its end.
    expect: pass
