# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
# For projects' own rules about a need's body and the files that it cites. The built-in rules use claims.yaml instead,
# which reads more wordings and follows every tie.
lists:
  articles: [a, an, the, this, that, each, every, any, its, one, same, no]

finders:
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
