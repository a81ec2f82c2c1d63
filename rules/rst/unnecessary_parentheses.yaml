# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.unnecessary_parentheses
summary: The name in a `:func:` or `:meth:` role has no empty parentheses.
why: Sphinx adds them or takes them away, as `add_function_parentheses` says.
severity: warning
for: rst_documents
each:
  match: '^[^ \n(]+(?P<name>\(\))$'
  in:
    from: {nodes: role, where: {matches: {text: '\(\)\z'}}}
    where: {is: {name: [func, meth, "py:func", "py:meth"]}}
steps:
  - use: unless_tentative
  - fail: "the parentheses in :${within.name}: are not needed"
    help: Remove them.
    fix: ""
examples:
  - {rst: "Call :func:`stop()`.\n", expect: fail, marks: [()], fixed: "Call :func:`stop`.\n"}
  - {rst: "Call :func:`stop`, :meth:`stop() <Pump.stop>` or :func:`stop(1)`.\n", expect: pass}
