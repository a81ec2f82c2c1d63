# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
findings:
  for: grounded_needs
  checked: checked_needs
  axes:
    - grounding.exception_raise_sites_exist
    - grounding.trigger_condition_literal_match
    - grounding.named_symbol_exists
    - grounding.type_framework_matches_imports
    - grounding.backtick_symbol_in_source_doc
    - grounding.no_weasel_adjectives
    - grounding.quantifier_enumerated
    - grounding.source_doc_resolves
    - grounding.branch_count_aligned

lists:
  frameworks: [pydantic, dataclass, dataclasses, attrs, typeddict, serde, zod, lombok]

finders:
  # The needs that get a findings object.
  grounded_needs:
    from: needs
    where:
      any:
        - has: citations
        - count: source_doc > 0
        - has: option.source_doc
        - matches: {id: '^CREQ'}
        - is: {type: "${config.needs.grounded_types}"}

steps:
  # For a claim that no fact confirms: it may still hold in a place that we cannot see into.
  unless_out_of_sight:
    steps:
      - if: {has: {word: "${name}", in: {facts: syntax_error}}}
        skip: "${name} cannot be judged: ${found.path} does not parse at line ${found.line}"
        note: "${subject.id}: ${name} is unverified, because ${found.path} does not parse at line ${found.line}."
      - if: {has: {word: "${name}", in: {from: subject.tied_sources, where: {not: {has: language}}}}}
        skip: "${name} cannot be judged in ${found.path}: language not yet supported"
      - use: unless_a_source_is_missing

  unless_a_source_is_missing:
    steps:
      - if: {has: {from: subject.tied_sources, with: {state: [missing, unreadable]}}}
        skip: "${name} may be in ${found.path}, which cannot be read"
