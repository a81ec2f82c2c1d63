# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.misspelt_role
summary: No role's name is one slip away from a known one.
why: Sphinx prints a role that it does not know as it is written. A name that is merely unknown to us may be an extension's.
params:
  allow: {default: [], doc: Roles that do exist.}
for: rst_documents
each: {nodes: role, where: {has: resembles}}
steps:
  - if: {any: [{has: tentative}, {is: {name: "${param.allow}"}}]}
    skip: it may be meant
  - if: {has: {nodes: directive, in: documents, with: {name: role, target | before_last('('): "${name}"}}}
    skip: a document defines it
  - fail: "unknown role :${name}:"
    help: "Did you mean :${resembles}:? If it does exist, add it to this rule's parameter `allow`."
    at: name
examples:
  - {rst: "Call :fnuc:`stop`.\n", expect: fail, marks: [fnuc], says: ":func:"}
  - {rst: "See :issue:`12` and :doi:`10.1/2`.\n", expect: pass}
  - {rst: "Call :fun:`stop`.\n", params: {allow: [fun]}, expect: skip}
  - {rst: ".. role:: fun(code)\n\nCall :fun:`stop`.\n", expect: skip}
  - {rst: "Call :fun:`stop`.\n", files: {conf.py: "project = 'P'\nextlinks = {'fun': ('%s', '%s')}\n"}, expect: pass}
