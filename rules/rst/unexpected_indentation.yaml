# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.unexpected_indentation
summary: The lines of a paragraph are all indented alike.
why: An indented line ends the paragraph and starts a quotation.
for: faulty_rst_documents
each: {nodes: problem, where: {is: {fault: unexpected_indentation}}}
steps:
  - if: {matches: {previous.raw: '(?m)^\s*\.+ ?[a-z][\w:-]*::(?: |\r?$)'}}
    skip: the mistake is in the directive above
  - fail: this line is indented more than the paragraph above it
    help: Align it with that paragraph, or put a blank line before it.
examples:
  - {rst: "One,\ntwo,\n  three.\n", expect: fail, marks: [three.]}
  - {rst: "One,\ntwo:\n\n  three.\n", expect: pass}
  - {rst: "Stop.\n.. note::\n   Mind the gap.\n", expect: skip}
