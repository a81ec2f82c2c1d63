# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.text_present
summary: A message that the requirement quotes is a string of its code.
why: >-
  People and programs depend on a message's words. Placeholders and joined strings are allowed for. Other quoted text
  is confirmed where the code has it, and is never contradicted.
for: checked_needs
given:
  - use: tie_compared
each: {from: claims, with: {kind: text}}
steps:
  - if: {is: {form: capitals}}
    evidence: {facts: string, in: scope, with: {value: "${value}"}}
    skip: "a string at ${found.path}:${found.line} has it, but it may be only an acronym"
  - if: {is: {form: capitals}}
    skip: ""
  - evidence: strings
    pass: "a string at ${found.path}:${found.line} has it"
  - if:
      not:
        has: commitment
        any:
          - {is: {form: message}, matches: {value: '\w\w\W+\w\w'}}
          - {is: {class: QUOTE}, matches: {value: '\w\w \w+ \w\w'}, not: {has: in_condition}}
          - {is: {class: TERM}, matches: {value: '^X-'}}
    skip: no string in the scope has it
  - evidence: {text: "${value | strip_suffix('.')}", in: code_and_resources, where: {not: {any: [{is: {role: comment}}, {has: within.is_test}]}}}
    skip: "it is at ${found.path}:${found.line}, outside the scope"
  - use: unless_uncertain
  - if: {has: gap}
    skip: "no string in the scope has it, but ${gap}"
  - fail: "no string in ${subject.tied_sources.path}, or in what it uses, has ${text | brief}"
    label: not in the code
    help: Quote the message as the code has it, or correct the code.
    related: [{at: {from: focus, where: {has: name}, limit: 1}, say: looked for from here}]
examples:
  - body: It shall fail with the message "Invalid file name".
    source: raise ValueError("Bad name")
    expect: fail
  - body: It shall fail with the message "Port 80 is in use by <name>".
    source: raise ValueError(f"Port {port} is in use " + "by " + owner)
    expect: pass
    says: a string at source.py:1
  - {body: It sends an X-Request-Id header., source: 'HEADER = "X-Request-Id"', expect: pass, says: has it}
  - {body: It sends an X-Request-Id header., source: x = 1, expect: fail}
  - {body: It sends a Retry-After header., source: x = 1, expect: skip}
  - {body: It logs "valve stuck"., source: x = 1, files: {texts.properties: a=valve stuck}, expect: skip}
  - {body: It logs "valve stuck"., source: "x = = 1", expect: skip}
  - {body: It answers GET over TLS., source: 'ok = method == "GET"', expect: skip}
  - {body: It shows "no such valve"., source: x = 1, expect: fail}
