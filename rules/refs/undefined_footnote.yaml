# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.undefined_footnote
summary: A footnote is defined in its document, and a citation somewhere in the project.
why: The page shows the markup, and the note is lost.
for: {from: cross_references, with: {kind: [footnote, citation, markdown_footnote]}}
steps:
  - use: reference_missing
  - if: {is: {kind: markdown_footnote}}
    fail: "there is no footnote for [^${text}]"
    help: "Add `[^${text}]: ...`, or correct the name."
  - fail: "there is no ${kind} for [${text}]_"
    help: "Add `.. [${text}] ...`, or correct the name."
examples:
  - rst: "One [#]_, two [#]_, and [ISO9001]_.\n\n.. [#] The only note.\n"
    files: {conf.py: ""}
    expect: fail
    marks: ["[#]_", "[ISO9001]_"]
  - rst: "One [1]_, two [#two]_, and [ISO9001]_.\n\n.. [1] One.\n.. [#two] Two.\n"
    files: {conf.py: "", books.rst: ".. [ISO9001] A standard.\n"}
    expect: pass
  - {markdown: "One[^a], two[^b].\n\n[^a]: The only note.\n", expect: fail, marks: ["[^b]"]}
