# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.undefined_substitution
summary: A substitution is defined in its document, in a file that it includes, or in `conf.py`.
why: The page shows the name between bars in place of the text.
for: {from: cross_references, with: {kind: [substitution, markdown_substitution]}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - if: {is: {kind: markdown_substitution}}
    fail: "the substitution ${text} is not defined"
    help: ["Did you mean ${suggestion}?", "Define it in myst_substitutions, or under myst.substitutions in the front matter."]
  - fail: "the substitution |${text}| is not defined"
    help: ["Did you mean |${suggestion}|?", "Define it with `.. |${text}| replace:: ...`, or escape the first bar."]
examples:
  - rst: "|prodcut| runs.\n\n.. |product| replace:: Pump\n"
    files: {conf.py: ""}
    expect: fail
    marks: ["|prodcut|"]
  - rst: "|Product| |release| runs.\n"
    files: {conf.py: "rst_epilog = '.. |product| replace:: Pump'"}
    expect: pass
  - rst: "|product| runs.\n"
    files: {conf.py: "rst_prolog = open('names.txt').read()"}
    expect: skip
  - rst: ".. include:: <isonum.txt>\n\n|copy| 2020\n"
    files: {conf.py: ""}
    expect: skip
  - markdown: "---\nmyst: {substitutions: {soak: 20}}\n---\n{{ soak }}, {{ peek | upper }}, {{ env.docname }}, {{ a | default(1) }}\n"
    files: {conf.py: "extensions = ['myst_parser']\nmyst_enable_extensions = ['substitution']\nmyst_substitutions = {'peak': 1}"}
    expect: fail
    marks: ["{{ peek | upper }}"]
