# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.orphan_document
summary: Each document is in a toctree.
why: No navigation leads to it, and it is missing from a PDF.
severity: warning
for: {from: documents, where: {has: orphaned}}
steps:
  - if: {has: toctree_supplier}
    skip: "a toctree may come from ${toctree_supplier}"
  - if: {matches: {path: '\.md$'}}
    fail: "${path} is in no toctree"
    help: "Add it to one, or put `orphan: true` in its front matter."
  - fail: "${path} is in no toctree"
    help: "Add it to one, or start the file with `:orphan:`."
examples:
  - rst: "Home\n"
    files: {conf.py: "", lost.rst: "Lost\n"}
    expect: fail
    says: lost.rst
  - rst: ".. toctree::\n\n   a\n\n.. include:: b.rst\n"
    files: {conf.py: "", a.rst: "A\n", b.rst: "B\n", c.rst: ":orphan:\n\nC\n"}
    expect: pass
  - rst: ".. toctree::\n\n   guide\n"
    files: {conf.py: "extensions = ['recommonmark']", guide.md: "# Guide", step.rst: "Step\n"}
    expect: skip
  - {markdown: "# Home\n", files: {a.md: "# Lost\n", b.md: "---\norphan: true\n---\n"}, expect: fail, marks: [""], says: a.md}
