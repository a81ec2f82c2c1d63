# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unknown_option
summary: A need has only the options that the project declares.
why: Sphinx ignores any other, so a misspelt link or `:source_doc:` is lost.
for: breaches
steps:
  - if: {is: {kind: unknown_option, option: source_doc}}
    fail: "Sphinx ignores :source_doc:, which ${asker} does not declare"
    severity: warning
    help: "Add source_doc to ${expected}. The need is grounded all the same."
  - if: {is: {kind: unknown_option}, has: expected}
    fail: "unknown option :${option}:"
    label: "not in ${asker}"
    help: ["Did you mean :${nearest}:? If not, declare :${option}: in ${expected}.", "Declare :${option}: in ${expected}, or remove it."]
  - if: {is: {kind: unknown_option}}
    fail: "unknown option :${option}:"
    label: "not in ${asker}"
    help: ["Did you mean :${nearest}:?", "Declare :${option}: in ${asker}, or remove it."]
  - if: {is: {kind: misspelt_option}}
    fail: ":${option}: is one slip away from :${nearest}:"
    severity: warning
    help: "Did you mean :${nearest}:?"
examples:
  - {options: {stauts: open}, files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, marks: [stauts], says: ":status:"}
  - {options: {verification: test}, files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: "Declare :verification: in needs_fields"}
  - {options: {refines: REQ_EXAMPLE}, files: {conf.py: "needs_extra_links = []"}, expect: fail, says: "Declare :refines: in needs_extra_links"}
  - {options: {status: open}, files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
  - {options: {source_doc: pump.py}, files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: needs_fields}
  - {options: {source_doc: pump.py, owner: ops}, expect: pass}
  - {options: {sourcedoc: pump.py}, expect: fail, says: ":source_doc:"}
  - options: {onwer: ops}
    files: {.pharaoh/project/artefact-catalog.yaml: "req: {optional_fields: [owner]}"}
    expect: fail
    says: ":owner:"
  - {rst: ".. needextend:: c.this_doc() and True\n   :+tgas: a\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: ":tags:"}
