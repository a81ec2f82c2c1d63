# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.missing_file
summary: The file of a `literalinclude`, a `:download:` or a `:file:` option exists.
why: The listing, table or download is left out.
for: {from: cross_references, with: {kind: file}}
steps:
  - use: reference_missing
  - fail: "the file ${text} does not exist"
    help: ["Did you mean ${suggestion}?", "A path starts from the document's folder or, with `/`, from the source folder."]
examples:
  - rst: ".. literalinclude:: src/pmup.py\n\n.. csv-table::\n   :file: limits.csv\n\nGet :download:`it <a.zip>`.\n"
    files: {conf.py: "", src/pump.py: ""}
    expect: fail
    marks: [src/pmup.py, limits.csv, a.zip]
  - rst: ".. literalinclude:: src/pump.py\n"
    files: {conf.py: "", src/pump.py: ""}
    expect: pass
