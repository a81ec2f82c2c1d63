# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.named_symbol_exists
summary: A function or class that the requirement names exists in the cited file.
why: >-
  A rename in the code leaves the requirement pointing at nothing. Names are taken only from places where they must be
  code: after a verb such as "calls", before "(", and before "function", "method" or "class".
params:
  allow: {default: [], doc: "Names that need not exist, such as those of products."}
for: grounded_needs
given:
  - use: source_parsed
each: claimed_symbols
steps:
  - if:
      any:
        - is: {name: "${param.allow}"}
        - is: {name | lower: "${list.frameworks}"}
        - {matches: {name: '^[A-Z0-9_]+$'}, not: {has: noun}}
    skip: ""
  - if:
      has:
        facts: [function, type, member, call, raise, import, inherit, decorator, variable]
        with: {name: "${name}"}
    pass: "${name} is at ${found.path}:${found.line}"
    related: [{at: found, say: "${name} is here"}]
  - if: {has: noun, not: {matches: {name: '_|[a-z].*[A-Z]|.[A-Z]+[a-z]{2}'}}}
    skip: ""  # a plain word, as in "the hash function"
  - if: {has: negation}
    skip: ""
  - use: unless_out_of_sight
  - set:
      likely: {facts: [function, type, member, call, raise, import], near: {name: "${name}"}, limit: 1}
    fail: "${name} is not defined, called, raised or imported in ${subject.sources.path}"
    label: not in the code
    help:
      - "Did you mean ${likely.name}? Write that in place of ${name}."
      - "Correct the name ${name}, or cite the file that has it."
    related: [{at: likely, say: the nearest name}]
if_none: {skip: no symbol named in body}
examples:
  - body: The load_rows function shall read the table.
    source: |
      def load_row(path):  # replaces load_rows
          return open(path)
    expect: fail
    marks: [load_rows]
    says: Did you mean load_row?
  - body: The load_row function shall read the table.
    source: |
      def load_row(path):
          return open(path)
    expect: pass
    says: load_row is at source.py:1
  - {body: It wraps a ``net.Socket`` and calls close()., source: x = 1, expect: fail, marks: [Socket, close]}
  - {body: The validate function shall run., source: "def validate(): pass", expect: pass, says: validate is at}
  - {body: The hash function shall read file(s). Each List is Optional., source: x = 1, expect: skip}
  - {body: "It uses JSON, uses Pydantic and never calls Eval.", source: x = 1, expect: skip}
  - {body: It uses Docker., source: x = 1, params: {allow: [Docker]}, expect: skip}
