# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
findings:
  for: grounded_needs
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
  articles: [a, an, the, this, that, each, every, any, its, one, same, no]

finders:
  grounded_needs:
    from: needs
    where:
      any:
        - has: citations
        - count: source_doc > 0
        - has: option.source_doc
        - matches: {id: '^CREQ'}
        - is: {type: "${config.needs.grounded_types}"}

  # The names that a body gives to code. `noun` is set on those that may be plain words.
  claimed_symbols:
    - match: '(?-u:\b(?i:(?:raise|throw|use|wrap|call|invoke|extend)s?|subclass(?:es)?) (?:(?:the|an?) )?)(?:[a-z_][a-zA-Z0-9_]*(?:\.|::))*(?P<name>[A-Z]\w*)'
      in: subject.body
    - match: '(?P<name>\w+)(?P<bracket>\()'
      in: subject.body
      where:
        matches: {name: '^[\p{Ll}_]'}
        not: {matches: {after: '^(?:e?s|ies|ren)\)'}}  # "file(s)" is no call
    - match: '(?P<name>\w+) (?P<noun>function|method|class)(?-u:\b)'
      in: subject.body
      where: {not: {is: {name | lower: "${list.articles}"}}}

  # On a match: the words before it, if they turn its verb round.
  negation:
    match: '(?:(?-u:\b)(?:[Nn]ot|NOT|[Nn]ever|NEVER|cannot|nor|neither|without|no longer|rather than|instead of)|n[''’]t)(?:, [a-z ]+,)?(?: (?:ever|[a-z]+ly))?(?: [a-z]+ n?or)? (?:re-)?$'
    in: before

steps:
  source_declared:
    steps:
      - if: {not: {has: citations}}
        skip: no source_doc to check against

  source_readable:
    steps:
      - use: source_declared
      - if: {not: {is: {sources.state: [read, empty]}}}
        skip: no source file to check against

  source_not_empty:
    steps:
      - use: source_readable
      - if: {not: {is: {sources.state: read}}}
        fail: source file empty
        help: "Point :source_doc: at the file that implements the requirement."
        at: citations

  source_parsed:
    steps:
      - use: source_not_empty
      - if: {not: {has: sources.language}}
        skip: language not yet supported
      - if: {not: {has: {from: sources, where: {not: {has: too_large}}}}}
        skip: source file too large to parse

  # For a claim that no fact confirms: it may still hold in a place that we cannot see into.
  unless_out_of_sight:
    steps:
      - if: {has: {word: "${name}", in: {facts: syntax_error}}}
        skip: "${name} cannot be judged: ${found.path} does not parse at line ${found.line}"
        note: "${subject.id}: ${name} is unverified, because ${found.path} does not parse at line ${found.line}."
      - if: {has: {word: "${name}", in: {from: subject.sources, where: {not: {has: language}}}}}
        skip: "${name} cannot be judged in ${found.path}: language not yet supported"
      - use: unless_a_source_is_missing

  unless_a_source_is_missing:
    steps:
      - if: {has: {from: subject.sources, with: {state: [missing, unreadable]}}}
        skip: "${name} may be in ${found.path}, which cannot be read"
