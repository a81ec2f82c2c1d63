# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.missing_root_document
summary: The document that `root_doc` names exists.
why: Sphinx stops the build.
for: {from: reference_faults, with: {kind: missing_root_document}}
steps:
  - fail: "the root document ${text} does not exist"
    help: ["Did you mean ${suggestion}?", "Add the document, or correct the setting."]
examples:
  - rst: "Home\n"
    files: {conf.py: "root_doc = 'start'"}
    expect: fail
    marks: ["root_doc = 'start'"]
  - rst: "Home\n"
    files: {conf.py: "master_doc = 'index'"}
    expect: pass
