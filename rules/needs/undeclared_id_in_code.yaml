# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.undeclared_id_in_code
summary: A word in a comment of the code that looks like one of the project's IDs is one.
why: An ID in a comment ties a need to the code there. Once the need is renamed or gone, nothing else notices.
severity: warning
for: stray_ids_in_code
steps:
  # Where the IDs start with a word of the field, such as HTTP_, other names do too.
  - if: {not: {any: [{matches: {text: '(?i)req|spec|__|[0-9]'}}, {has: nearest}]}}
    skip: nothing but its start is like an ID
  - if: {has: {word: "${text}", in: code_files, where: {not: {is: {role: [comment, string]}}}}}
    skip: a name in the code
  - fail: "${text} looks like an ID, but no need has it"
    help: ["Did you mean ${nearest}?", "Correct the ID, or add the need."]
examples:
  - {body: It stops., files: {pump.py: "# Stops for REQ_EXAMPEL.\ndef stop(): pass"}, expect: fail, marks: [REQ_EXAMPEL]}
  - {body: It stops., files: {pump.py: "# Stops for REQ_EXAMPLE.\ndef stop(): pass"}, expect: pass}
  - {body: It stops., files: {pump.py: "# Sends REQ_ACK.\nREQ_ACK = 1"}, expect: skip}
  - {options: {id: HTTP_LIMIT}, files: {pump.py: "# Reads HTTP_PROXY.\nx = 1"}, expect: skip}
