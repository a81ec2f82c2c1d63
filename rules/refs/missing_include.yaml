# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.missing_include
summary: The file of an `include` exists.
why: Its text is left out, with every need in it.
for: {from: cross_references, with: {kind: include}}
steps:
  - if: {has: supplier}
    skip: the file may be generated, or its path may start elsewhere
    note: "${path} includes ${text}, which is not there, so any needs in it were not read."
  - use: reference_missing
  - fail: "the included file ${text} does not exist"
    help: ["Did you mean ${suggestion}?", "A path starts from the document's folder, also in an included file, or with `/` from the source folder."]
examples:
  - rst: ".. include:: parts/limit.inc\n"
    files: {conf.py: "", parts/limits.inc: "Limits\n"}
    expect: fail
    marks: [parts/limit.inc]
    says: Did you mean parts/limits.inc?
  - rst: ".. include:: /parts/outer.inc\n"
    files: {conf.py: "", parts/outer.inc: ".. include:: parts/inner.inc\n", parts/inner.inc: "Inner\n"}
    expect: pass
  - rst: ".. include:: options.inc\n"
    files: {conf.py: "", .gitignore: options.inc}
    expect: skip
    says: were not read
