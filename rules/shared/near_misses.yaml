# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
preview: true
steps:
  # These are likely faults, which Sphinx may still pass. They come before `reference_missing`.
  reference_doubtful:
    steps:
      - if:
          has: resolved_before
          any: [{has: supplier}, {is: {cause: not_in_code}}]
          not: {is: {supplier: suppress_warnings}}
        fail: "${text} resolved before this change, and is not found now"
        help: ["Did you mean ${suggestion}?", "Correct the reference, or restore its target."]
      - if: {has: near_miss}
        fail: "${text} is not found here, and is one slip from ${suggestion}"
        help: "Did you mean ${suggestion}? If the target does come from ${supplier}, suppress this finding."
        severity: warning
      - if: {is: {cause: not_nitpicky}}
        fail: "${text} is not found, and nitpick_ignore covers it only in a nitpicky build"
        help: "Set `nitpicky = True` in conf.py, or correct the reference."
        severity: warning
