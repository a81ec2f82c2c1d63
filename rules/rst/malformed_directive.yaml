# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.malformed_directive
summary: A directive of docutils or Sphinx has the argument and content that it takes.
why: Otherwise the whole directive is dropped.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: malformed_directive}}
    fail: "${parent.name} ${target}"
    help: The argument and options come first, with no blank line among them; the content follows a blank line.
examples:
  - {rst: ".. code-block:: python\n   stop()\n", expect: fail, says: a blank line before its content}
  - {rst: ".. image:: a.png\n\n   :alt: A\n", expect: fail, marks: [":alt: A"]}
  - {rst: ".. note::\n\nMind the gap.\n", expect: fail, says: has no content}
  - {rst: ".. image::\n", expect: fail, says: needs an argument}
  - {rst: ".. code-block:: python\n\n   stop()\n", expect: pass}
