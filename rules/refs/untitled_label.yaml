# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.untitled_label
summary: A `:ref:` with no text of its own points at a title or a caption.
why: Sphinx has no words for the link, and so makes none.
severity: warning
for: {from: reference_faults, with: {kind: untitled_label}}
steps:
  - fail: "the label ${text} stands at nothing that has a title or a caption"
    help: "Give the link its text, as in :ref:`text <${text}>`, or move the label directly above a title."
examples:
  - rst: ".. _limits:\n\nA paragraph.\n\n.. image:: a.png\n   :name: plan\n\nSee :ref:`limits` and :ref:`plan`.\n"
    files: {conf.py: ""}
    expect: fail
    marks: [limits, plan]
  - rst: ".. _limits:\n\nA paragraph.\n\n.. _a:\n.. _b:\n\nTitle\n=====\n\nSee :ref:`these <limits>` and :ref:`a`.\n"
    files: {conf.py: ""}
    expect: pass
