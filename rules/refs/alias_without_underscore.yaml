# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.alias_without_underscore
summary: A link to a named target has an underscore after the name in angle brackets.
why: Without it the name is a relative address, and Sphinx silently writes a dead link.
severity: warning
for: {from: reference_faults, with: {kind: alias_without_underscore}}
steps:
  - fail: "this links to the relative address ${text}, and not to the target of that name"
    help: "Write <${text}_>."
examples:
  - rst: "The `manual <guide>`__.\n\n.. _guide: https://example.org\n"
    files: {conf.py: ""}
    expect: fail
    marks: [guide]
  - rst: "The `manual <guide_>`__ and the `news <news>`__.\n\n.. _guide: https://example.org\n"
    files: {conf.py: ""}
    expect: pass
