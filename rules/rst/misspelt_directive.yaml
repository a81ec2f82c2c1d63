# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.misspelt_directive
summary: No directive's name is one slip away from a known one.
why: Sphinx drops a directive that it does not know. A name that is merely unknown to us may be an extension's.
params:
  allow: {default: [], doc: Directives that do exist.}
for: rst_documents
each: {nodes: directive, where: {has: resembles}}
steps:
  - if: {any: [{has: tentative}, {is: {name: ["${param.allow}", "${config.rst.containers}"]}}]}
    skip: it may be meant
  - fail: "unknown directive '${name}'"
    help: "Did you mean '${resembles}'? If it does exist, add it to this rule's parameter `allow`."
    at: name
examples:
  - {rst: ".. ntoe:: Mind the gap.\n", expect: fail, marks: [ntoe], says: "'note'"}
  - {rst: ".. carousel:: Pumps\n", expect: pass}
  - {rst: ".. figures:: Pumps\n", params: {allow: [figures]}, expect: skip}
