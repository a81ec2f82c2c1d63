# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.broken_link
summary: A Markdown link into the project leads to a document, a file, a label or a heading.
why: Sphinx warns, and the link leads nowhere.
for: {from: cross_references, with: {kind: link}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - if: {is: {cause: need}}
    fail: "a link does not reach the need ${text | after_last('#')}"
    help: "Write {need}`${text | after_last('#')}`."
  - if: {is: {cause: no_anchor}}
    fail: "${text} has no anchor that other documents can link to"
    help: Raise myst_heading_anchors to the level of that heading, or put a label above it and link to that.
  - if: {is: {cause: excluded}}
    fail: "${text} is no document of this project"
    help: Sphinx does not read that file. Include it in a document, or link to its address on the web.
  - fail: "the target of the link to ${text} does not exist"
    help: ["Did you mean ${suggestion}?", "A path starts from the document's folder, and a label is defined by a line (name)=."]
examples:
  - markdown: "# Kiln\n\nSee [](#chimney), [the walls](linnig.md) and [the roof](lining.md#rooof).\n"
    files: {lining.md: "(roof)=\n# Lining\n"}
    expect: fail
    marks: ["#chimney", linnig.md, "lining.md#rooof"]
    says: [Did you mean lining.md?, "Did you mean lining.md#roof?"]
  - markdown: "# The kiln\n\n[](#the-kiln), [](#Roof), [](roof), [](lining), [](lining.md#roof), [a](a%20b.csv), <https://a.b>\n"
    files: {lining.md: "(roof)=\n# Lining\n", a b.csv: ""}
    expect: pass
  - {markdown: "[](#REQ_HOOD)\n", files: {hood.md: "```{req} Hood\n:id: REQ_HOOD\n```\n"}, expect: fail, says: "{need}`REQ_HOOD`"}
  - {markdown: "[](lining.md#lining)\n", files: {lining.md: "# Lining\n"}, expect: fail, says: myst_heading_anchors}
  - markdown: "[](draft.md)\n"
    files: {conf.py: "extensions = ['myst_parser']\nexclude_patterns = ['draft.md']", draft.md: "# Draft\n"}
    expect: fail
    says: no document of this project
  - markdown: "[](#venv)\n"
    files: {conf.py: "extensions = ['myst_parser', 'sphinx.ext.intersphinx']"}
    expect: skip
  - {markdown: "---\nmyst: {enable_extensions: [dollarmath]}\n---\n$$\na = b\n$$ (balance)\n\nSee [](#balance).\n", expect: pass}
  - markdown: "[](#venv)\n"
    files: {conf.py: "extensions = ['myst_parser']\nnitpick_ignore = [('myst', 'venv')]"}
    expect: skip
