# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.repeated_toctree_entry
summary: A toctree lists each document once.
why: The navigation shows the chapter twice, and its links to the next page go round.
severity: warning
for: {from: reference_faults, with: {kind: repeated_toctree_entry}}
steps:
  - fail: "this toctree already lists ${text}"
    help: Remove the entry, or move it above the glob that matches it.
examples:
  - rst: ".. toctree::\n\n   a\n   Again </a.rst>\n"
    files: {conf.py: "", a.rst: "A\n"}
    expect: fail
    marks: [/a.rst]
  - rst: ".. toctree::\n   :glob:\n\n   b\n   *\n"
    files: {conf.py: "", a.rst: "A\n", b.rst: "B\n"}
    expect: pass
