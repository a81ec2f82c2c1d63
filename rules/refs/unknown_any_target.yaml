# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.unknown_any_target
summary: An `:any:` names a document, a label, a term or a described object.
why: Sphinx renders the reference as plain text, so the reader cannot follow it.
for: {from: cross_references, with: {kind: any}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - if: {is: {cause: not_in_code}}
    fail: "neither the code nor the documents define ${text}"
    help: ["Did you mean ${suggestion}?", "Correct the name, or write it as a literal."]
    severity: warning
  - fail: "nothing is named ${text}"
    help: ["Did you mean ${suggestion}?", "Correct the name, or write it as a literal."]
examples:
  - rst: "See :any:`instal` and `valve`.\n"
    files: {conf.py: "default_role = 'any'", install.rst: "Install\n"}
    expect: fail
    marks: [instal, valve]
  - rst: "See :any:`pump.halt`.\n"
    files: {conf.py: "extensions = ['house_style']", pump.py: "def stop(): ...\n"}
    expect: fail
    says: neither the code
  - rst: ":any:`index`, :any:`stop`, :any:`PUMP_HOME`.\n\n.. py:function:: pump.stop()\n\n.. envvar:: PUMP_HOME\n"
    files: {conf.py: ""}
    expect: pass
