# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.missing_image
summary: The file of an `image` or `figure` exists.
why: The page shows a broken picture.
severity: warning
for: {from: cross_references, with: {kind: image}}
steps:
  - use: reference_missing
  - fail: "the image ${text} does not exist"
    help: ["Did you mean ${suggestion}?", "A path starts from the document's folder or, with `/`, from the source folder."]
examples:
  - rst: ".. figure:: img/Pump.png\n"
    files: {conf.py: "", img/pump.png: ""}
    expect: fail
    marks: [img/Pump.png]
    says: Did you mean img/pump.png?
  - rst: ".. image:: img/pump.*\n\n.. image:: https://example.org/a.png\n"
    files: {conf.py: "", img/pump.svg: ""}
    expect: pass
  - rst: ".. image:: plots/flow.png\n"
    files: {conf.py: "import plots\nplots.draw_all()"}
    expect: skip
