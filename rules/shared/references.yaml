# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
steps:
  # What is left after these steps is a target that is certainly missing.
  reference_missing:
    steps:
      - if: {has: resolved}
        pass: the target is there
      - if: {is: {supplier: suppress_warnings}}
        skip: conf.py suppresses this warning
      - if: {has: supplier}
        skip: "it may come from ${supplier}"
        note: "Some references were not verified, as their targets may come from: ${project.reference_suppliers}."
