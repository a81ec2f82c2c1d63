# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.unknown_label
summary: The label of a `:ref:` or `:numref:` is defined.
why: Sphinx renders the reference as plain text, so the reader cannot follow it.
for: {from: cross_references, with: {kind: label}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - if: {matches: {path: '\.md$'}}
    fail: "no label is named ${text}"
    help: ["Did you mean ${suggestion}?", "Define it with `(${text})=` above a heading, or correct the name."]
  - fail: "no label is named ${text}"
    help: ["Did you mean ${suggestion}?", "Define it with `.. _${text}:` above a title, or correct the name."]
examples:
  - rst: "See :ref:`the steps <instal>`.\n"
    files: {conf.py: "", other.rst: ".. _install:\n\nInstall\n=======\n"}
    expect: fail
    marks: [instal]
    says: Did you mean install?
  - rst: "See :ref:`Pump  Curve`, :numref:`flow` and :ref:`genindex`.\n\n.. include:: part.inc\n"
    files: {conf.py: "", part.inc: ".. _pump curve:\n\n.. figure:: flow.png\n   :name: flow\n\n   Flow\n"}
    expect: pass
  - rst: "Install\n=======\n\nSee :ref:`index:Install`.\n"
    files: {conf.py: "extensions = ['sphinx.ext.autosectionlabel']\nautosectionlabel_prefix_document = True"}
    expect: pass
  - rst: "See :ref:`tut-venv`.\n"
    files: {conf.py: "intersphinx_mapping = {'python': ('https://docs.python.org/3', None)}"}
    expect: skip
  - rst: "See :ref:`instal`.\n"
    expect: skip
  - rst: ".. _install:\n\nInstall\n=======\n\nSee :ref:`instal` and :ref:`tut-venv`.\n"
    files: {conf.py: "intersphinx_mapping = {'python': ('https://docs.python.org/3', None)}"}
    expect: fail
    marks: [instal]
    says: one slip from install
  - rst: "See :ref:`gone`.\n"
    files: {conf.py: "nitpick_ignore = [('std:ref', 'gone')]"}
    expect: fail
    says: only in a nitpicky build
  - {markdown: "See {ref}`install`.\n", expect: fail, marks: [install], says: (install)=}
  - rst: "See :ref:`install` and :ref:`elsewhere`.\n"
    files: {conf.py: "extensions = ['unknown_extension']"}
    earlier_files: {other.rst: ".. _install:\n\nInstall\n=======\n"}
    expect: fail
    says: install resolved before this change
