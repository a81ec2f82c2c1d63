# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unlisted_option
summary: A need sets no option that is for other types, that a closed schema leaves out, or that Sphinx derives.
why: Sphinx ignores the value or reports a violation, although the project does have an option of that name.
for: {from: breaches, with: {kind: [unlisted_option, derived_option]}}
steps:
  - if: {is: {kind: derived_option}}
    fail: "Sphinx derives :${option}:, and ignores this value"
    help: Remove the option.
  - if: {has: is_advice}
    fail: "${asker} advises against :${option}: on a need of type ${text}"
    severity: warning
    help: ["${remark}", Remove the option.]
  - if: {has: expected}
    fail: "${asker} does not allow :${option}: on a need of type ${text}"
    help: "Remove it, or declare it for this type. These types have it: ${expected | brief}"
  - fail: "${asker} does not allow :${option}: on a need of type ${text}"
    help: ["Did you mean :${nearest}:?", "${remark}", "Remove it, or list it in ${asker}."]
examples:
  - options: {owner: ops}
    files: {conf.py: "needs_types = {'spec': {'fields': {'owner': {'schema': {'type': 'string'}}}}}"}
    expect: fail
    says: "have it: spec"
  - {options: {owner: ops}, files: {conf.py: "needs_types = {'req': {'fields': {'owner': {'schema': {'type': 'string'}}}}}"}, expect: pass}
  - {options: {seal: abc}, files: {conf.py: "needs_fields = {'seal': {'derive': {'kind': 'fingerprint'}}}"}, expect: fail, says: derives}
  - options: {links: REQ_EXAMPLE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_schema_definitions = {"schemas": [{"validate": {"local": {"unevaluatedProperties": False}}}]}
    expect: fail
    marks: [links]
  - options: {links: REQ_EXAMPLE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_schema_definitions = {"schemas": [{"severity": "info", "validate": {"local": {"unevaluatedProperties": False}}}]}
    expect: fail
    says: advises against
