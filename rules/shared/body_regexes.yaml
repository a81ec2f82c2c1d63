# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
# No built-in rule uses these, since the wordings read more. Projects' own rules may, so they stay.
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
