# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.colon_fence
summary: A directive stands in a fence of colons only where that works.
why: >-
  Without the extension `colon_fence` it is ordinary text, and Sphinx gives no warning. `eval-rst` never works in such a
  fence.
for: markdown_documents
each:
  - {nodes: problem, where: {is: {slip: disabled_colon_fence}}}
  - {nodes: directive, where: {is: {name: eval-rst}, matches: {raw: '\A:'}}}
steps:
  - if: {is: {kind: directive}}
    fail: eval-rst is no directive in a fence of colons, so all that it holds is lost
    at: name
    help: Use backticks for both fences.
  - use: lost_directive
  - if: {has: is_serious}
    fail: "${lost} is lost, because fences of colons are not enabled"
    label: plain text
    help: &help Add "colon_fence" to myst_enable_extensions, or use backticks.
  - fail: "${lost} is plain text, because fences of colons are not enabled"
    severity: warning
    help: *help
examples:
  - {markdown: ":::{req} Stop\n:id: REQ_STOP\n:::\n", expect: fail, marks: [req], says: REQ_STOP is lost}
  - {markdown: ":::{note}\nIt is hot.\n:::\n", expect: fail, says: plain text}
  - {markdown: "---\nmyst: {enable_extensions: [colon_fence]}\n---\n:::{req} Stop\n:id: REQ_STOP\n:::\n", expect: pass}
  - {markdown: "---\nmyst: {enable_extensions: [colon_fence]}\n---\n:::{eval-rst}\n.. req:: Stop\n:::\n", expect: fail, marks: [eval-rst]}
