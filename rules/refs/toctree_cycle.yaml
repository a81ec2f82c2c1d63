# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.toctree_cycle
summary: No toctree leads back to a document above it.
why: Sphinx cannot build the navigation, and may end in a recursion error.
for: {from: reference_faults, with: {kind: toctree_cycle}}
steps:
  - fail: "this entry closes a circle of toctrees: ${text}"
    help: "Remove the entry, and link back with :doc:."
examples:
  - rst: ".. toctree::\n\n   a\n"
    files: {conf.py: "", a.rst: ".. toctree::\n\n   b\n", b.rst: ".. toctree::\n\n   Back <a>\n"}
    expect: fail
    marks: [a]
    says: a -> b -> a
  - rst: ".. toctree::\n\n   a\n   b\n"
    files: {conf.py: "", a.rst: ".. toctree::\n\n   b\n", b.rst: "B\n"}
    expect: pass
