# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.missing_toctree_entry
summary: Each entry of a toctree is a document.
why: Sphinx drops the entry, and the chapter is missing from the navigation.
for: {from: cross_references, with: {kind: toctree_entry}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - if: {is: {cause: no_match}}
    fail: "${text} matches no document"
    help: Correct the pattern, or remove it.
    severity: warning
  - if: {is: {cause: own_document}}
    fail: "the toctree lists its own document, ${text}"
    help: Write `self` to link to it, or remove the entry.
  - if: {is: {cause: excluded}}
    fail: "the toctree lists ${text}, which conf.py excludes"
    help: Take it out of exclude_patterns, or remove the entry.
  - fail: "the toctree lists ${text}, but there is no such document"
    help: ["Did you mean ${suggestion}?", "Add the document, or remove the entry."]
examples:
  - rst: ".. toctree::\n\n   Setting up <instal>\n"
    files: {conf.py: "", install.rst: "Install\n"}
    expect: fail
    marks: [instal]
  - rst: ".. toctree::\n   :glob:\n\n   guide/*\n   draft\n"
    files: {conf.py: "exclude_patterns = ['draft*']", draft.rst: "Draft\n"}
    expect: fail
    marks: [guide/*, draft]
  - rst: ".. toctree::\n   :glob:\n\n   self\n   install.rst\n   guide/*\n   Home <https://example.org>\n"
    files: {conf.py: "", install.rst: "Install\n", guide/a.rst: "A\n"}
    expect: pass
  - rst: ".. toctree::\n\n   api/index\n"
    files: {conf.py: "", .gitignore: /api/}
    expect: skip
  - rst: ".. toctree::\n\n   index\n"
    files: {conf.py: ""}
    expect: fail
    says: its own document
