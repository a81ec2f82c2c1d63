# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.bad_option
summary: A directive of docutils or Sphinx is given only options that it has, once each, with fitting values.
why: Otherwise the whole directive is dropped.
params:
  allow: {default: [], doc: Options that an extension adds to a standard directive.}
for: rst_documents
each: {nodes: problem, where: {is: {parent.kind: directive}}}
steps:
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
  - {rst: ".. toctree::\n   :maxdepth: two\n", expect: fail, says: a whole number}
  - {rst: ".. toctree::\n   :hidden:\n   pump\n", expect: fail, marks: [pump]}
  - {rst: ".. image:: a.png\n   :zoom: 5\n", params: {allow: [zoom]}, expect: pass}
