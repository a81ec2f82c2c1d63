# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.duplicate_label
summary: A label is defined once in a project.
why: Every reference goes to one of the places, whichever was meant.
severity: warning
for: {from: labels, where: {has: earlier}}
steps:
  - if: {is: {earlier.path: "${path}", earlier.line: "${line}", earlier.column: "${column}"}}
    fail: "the label ${text} is defined twice, because ${path} is read twice: in ${earlier.docname} and in ${docname}"
    help: Include the file once, and keep it from being a document too by its suffix or by exclude_patterns.
  - if: {any: [{has: from_title}, {has: earlier.from_title}]}
    fail: "autosectionlabel makes a label of each title, and ${text} is already one at ${earlier.path}:${earlier.line}"
    help: Reword one of them, or set autosectionlabel_prefix_document or autosectionlabel_maxdepth in conf.py.
    related: [{at: earlier, say: first defined here}]
  - fail: "the label ${text} is already defined at ${earlier.path}:${earlier.line}"
    help: Rename one of them.
    related: [{at: earlier, say: first defined here}]
examples:
  - rst: ".. _setup:\n\nSet-up\n======\n"
    files: {conf.py: "", other.rst: ".. _Setup:\n\nOther\n=====\n"}
    expect: fail
    marks: [Setup]
  - rst: ".. include:: part.rst\n"
    files: {conf.py: "", part.rst: ".. _part:\n\nPart\n====\n"}
    expect: fail
    says: read twice
  - rst: ".. _home:\n.. _site: https://example.org\n"
    files: {conf.py: "", other.rst: ".. _home:\n.. _site: https://example.org\n"}
    expect: pass
  - rst: "Usage\n=====\n"
    files: {conf.py: "extensions = ['sphinx.ext.autosectionlabel']", other.rst: "USAGE\n=====\n"}
    expect: fail
    marks: [USAGE]
