# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.bad_option
summary: A directive of docutils or Sphinx is given only options that it has, once each, with fitting values.
why: Otherwise the whole directive is dropped.
params:
  allow: {default: [], doc: Options that an extension adds to a standard directive.}
for: faulty_rst_documents
each: {nodes: problem, where: {is: {parent.kind: directive}}}
steps:
  - if: {is: {fault: unknown_option, text: substitutions, parent.name: [code-block, sourcecode, literalinclude]}, has: may_be_extended}
    skip: a common extension adds it
  - if:
      is: {fault: unknown_option}
      all: [{has: is_sphinx_project}, {has: may_be_extended}]
      not: {any: [{has: target}, {is: {text: "${param.allow}"}}]}
    fail: "${parent.name} has no option :${text}:, unless an extension adds it"
    severity: warning
    help: If one does, list it in this rule's parameter `allow`. Otherwise remove it.
  - if: {is: {fault: unknown_option}, not: {is: {text: "${param.allow}"}}}
    fail: "${parent.name} has no option :${text}:"
    help: ["Did you mean :${target}:?", "Remove it, or put a blank line before it if it is content."]
  - if: {is: {fault: repeated_option}}
    fail: "the option :${text}: is given twice"
    help: Keep one.
  - if: {is: {fault: bad_option_value}}
    fail: "the option :${text}: takes ${target}"
    help: Correct its value.
  - if: {is: {fault: invalid_option_block}}
    fail: "this line is among the options of ${parent.name}, but is not one"
    help: "Put a blank line between the options and the content, and a space after each :option:."
examples:
  - {rst: ".. image:: a.png\n   :widht: 5\n", expect: fail, marks: [widht], says: "Did you mean :width:?"}
  - {rst: ".. image:: a.png\n   :zoom: 5\n", expect: fail, says: Remove it}
  - {rst: ".. image:: a.png\n   :alt: A\n   :alt: B\n", expect: fail, says: twice}
  - {rst: ".. function:: f()\n   :blocking:\n", files: {conf.py: "extensions = ['own']"}, expect: fail, says: unless an extension}
  - {rst: ".. code-block:: c\n   :substitutions:\n\n   x\n", files: {conf.py: "extensions = ['own']"}, expect: skip}
  - {rst: ".. code-block:: c\n   :substitutions:\n\n   x\n", files: {conf.py: ""}, expect: fail, says: Remove it}
  - {rst: ".. figure:: a.png\n   :align: top\n", expect: fail, says: "one of left, center, right"}
  - {rst: ".. note::\n   :collapsible: maybe\n\n   Text.\n", expect: fail, says: "one of open, closed"}
  - {rst: ".. note::\n   :collapsible:\n\n   Text.\n", expect: pass}
  - {rst: ".. toctree::\n   :maxdepth: two\n", expect: fail, says: a whole number}
  - {rst: ".. toctree::\n   :hidden:\n   pump\n", expect: fail, marks: [pump]}
  - {rst: ".. image:: a.png\n   :zoom: 5\n", params: {allow: [zoom]}, expect: pass}
