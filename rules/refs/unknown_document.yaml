# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.unknown_document
summary: The document of a `:doc:` exists.
why: Sphinx renders the reference as plain text, so the reader cannot follow it.
for: {from: cross_references, with: {kind: document}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - if: {is: {cause: excluded}}
    fail: "${text} is excluded by conf.py"
    help: Take it out of exclude_patterns, or drop the reference.
  - fail: "no document is named ${text}"
    help: ["Did you mean ${suggestion}?", "A name has no suffix, and starts from this document's folder or, with `/`, from the source folder."]
examples:
  - rst: "See :doc:`guide/setup.rst`.\n"
    files: {conf.py: "", guide/setup.rst: "Set-up\n"}
    expect: fail
    marks: [guide/setup.rst]
    says: Did you mean guide/setup?
  - rst: "See :doc:`draft`.\n"
    files: {conf.py: "exclude_patterns = ['draft.rst']", draft.rst: "Draft\n"}
    expect: fail
    says: excluded
  - rst: "See :doc:`the guide </guide/setup>` and :doc:`news`.\n"
    files: {conf.py: "extensions = ['myst_parser']", guide/setup.rst: "Back to :doc:`../index`.\n", news.md: "# News"}
    expect: pass
  - rst: "See :doc:`gide/setup` and :doc:`gallery/index`.\n"
    files: {conf.py: "extensions = ['sphinx_gallery.gen_gallery']", guide/setup.rst: "Set-up\n"}
    expect: fail
    marks: [gide/setup]
