# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.named_symbol_exists
summary: A function, class or constant that the requirement names exists in its code.
why: >-
  A rename in the code leaves the requirement pointing at nothing. A name is contradicted only where the requirement
  offers it as the project's own, and no code of the project has it.
params:
  allow: {default: [], doc: "Names that need not exist, such as those of products."}
for: checked_needs
given:
  - use: tie_parsed
# The other literals are left to the axis about literals.
each: {from: claims, with: {kind: name}, where: {any: [{is: {form: [call, use, symbol, word]}}, {not: {is: {class: LITERAL}}}]}}
steps:
  - if: {any: [{is: {name: "${param.allow}"}}, {has: negated, is: {form: [call, use]}}]}
    skip: ""
  - if: {is: {form: part}}
    evidence: {word: "${name}", in: scope}
    skip: "${name} is at ${found.path}:${found.line}, but is only a piece of a longer literal"
  - if: {is: {form: call}}
    evidence: {facts: call, in: scope, with: {name: "${name}"}}
    pass: "${name} is called at ${found.path}:${found.line}"
    related: [{at: found, say: "${name} is called here"}]
  # A string can be a key or a variable of the environment, but no function.
  - evidence:
      word: "${name}"
      in: scope
      where: {not: {any: [{is: {role: unparsed}}, {is: {role: string, outer.form: [call, use, symbol, word]}}]}}
    pass: "${name} is at ${found.path}:${found.line}"
    related: [{at: found, say: "${name} is here"}]
  - if: {is: {form: call}, all: [{has: has_actor}, {has: commitment}, {not: {any: [{has: in_condition}, {has: doubt}, {has: gap}]}}]}
    evidence: {facts: [call, function], with: {name: "${name}"}, where: {not: {has: {word: "${name}", in: outer.surroundings}}}}
    fail: "${name} is not called by ${focus.name} or what it calls"
    at: name
    label: no such call
    help: "Call ${name} in ${focus.name}, or name the function that does."
    related: [{at: focus, say: this never calls it}, {at: found, say: "${name} is only here"}]
  - evidence: {facts: [function, type], with: {name: "${name}"}}
    pass: "${name} is at ${found.path}:${found.line}"
    related: [{at: found, say: "${name} is here"}]
  - evidence: {word: "${name}", in: [surroundings, subject.tied_sources], where: {not: {is: {role: [comment, string, unparsed]}}}}
    skip: "${name} is at ${found.path}:${found.line}, outside the scope of its sentence"
  - if: {any: [{is: {form: [word, part]}}, {has: negated}]}
    skip: ""  # A plain word, as in "the hash function".
  - if:
      not:
        any:
          - is: {form: [call, use, symbol]}
          - any: [{has: is_actor}, {has: relative}, {is: {form: variable}}, {is: {class: ROLE}}, {matches: {name: '^k[A-Z]'}}]
            has: absent_own_name
    skip: "${name} is not in the scope, and may be a term of the field"
  - use: unless_out_of_sight
  - set:
      likely: {facts: [function, type, member, call, raise, import], near: {name: "${name}"}, limit: 1}
    fail: "${name} is not defined, called, raised or imported in ${subject.tied_sources.path}"
    on_request: {not: {has: absent_own_name}}
    at: name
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
  - {body: It calls close()., source: x = 1, expect: fail, marks: [close]}
  - {body: It wraps a ``net.Socket``., source: x = 1, expect: fail, on_request: true, marks: [Socket]}
  - {body: It calls send()., source: x = 1, files: {net.py: "def send(): pass"}, expect: fail, on_request: true}
  - {body: It stops at kLimit or PUMP_STATE_DRY., source: PUMP_STATE_IDLE = 1, expect: fail, marks: [kLimit, PUMP_STATE_DRY]}
  - {body: It reads the max_rate parameter., source: 'x = options["max_rate"]', expect: pass, says: max_rate is at}
  - {body: It reads the max_rate parameter., source: x = 1, expect: fail}
  - {body: It calls ``drain``., source: x = 1, expect: fail}
  - {body: It calls getRate()., source_path: A.java, source: "import lombok.Data; class A { int get_rate; }", expect: fail, on_request: true}
  - {body: It fills the FF_DL bits., source: x = 1, expect: skip}
  - {body: The stop function calls ``drain``., source: "def stop(): drain()", expect: pass, says: drain is called at}
  - {body: The stop function calls ``drain``., source: "def stop(): pass\ndef start(): drain()", expect: fail, says: not called by stop}
  - {body: "``stop()`` shall run before start(), at max_rate.", source: "def stop(): pass\ndef start(): max_rate", expect: pass, says: start is at}
  - {body: It calls send()., source: "x = 'send()'", expect: fail, on_request: true}
  - {body: It gives ``size + 1``., source: size = 2, expect: skip}
  - {body: The validate function shall run., source: "def validate(): pass", expect: pass, says: validate is at}
  - {body: The hash function shall read file(s). Each List is Optional., source: x = 1, expect: skip}
  - {body: "It uses JSON, uses Pydantic and never calls Eval.", source: x = 1, expect: skip}
  - {body: "AquaFlow shall stop, and eCall shall start. ECU_A shall wait.", source: aqua_flow_rate = 1, expect: skip}
  - {body: It uses FreeRTOS., source: x = 1, expect: fail, on_request: true}
  - {body: The AquaFlow class shall stop., source: x = 1, expect: fail, marks: [AquaFlow]}
  - {body: It uses Docker., source: x = 1, params: {allow: [Docker]}, expect: skip}
