# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.undefined_hyperlink_target
summary: A hyperlink such as `name_` has a target in its document.
why: The page shows the markup in place of a link.
for: {from: cross_references, with: {kind: hyperlink}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - if: {is: {cause: label_elsewhere}}
    fail: "${text} is a label in another document, which a hyperlink cannot reach"
    help: "Write :ref:`${text}`."
  - fail: "this document has no target named ${text}"
    help: ["Did you mean ${suggestion}?", "Define it with `.. _${text}: ADDRESS`, or escape the underscore."]
examples:
  - rst: "Ask on `the forum`_.\n"
    files: {conf.py: ""}
    expect: fail
    marks: ["`the forum`_"]
  - rst: "See setup_.\n"
    files: {conf.py: "", other.rst: ".. _setup:\n\nSet-up\n======\n"}
    expect: fail
    says: ":ref:`setup`"
  - rst: "The ``run`` step\n================\n\n`The run step`_, `Site <https://example.org>`_, site_ and home_.\n"
    files: {conf.py: "rst_epilog = '.. _home: site_'"}
    expect: pass
