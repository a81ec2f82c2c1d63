# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.attribute_id
summary: A need's ID is an option, and no attribute above its fence.
why: Directives ignore attributes, so the need gets a generated ID. Sphinx gives no warning.
for: markdown_documents
each:
  match: '(?m)^[ >]*\{[^{}#]*(?P<name>#(?P<wanted>[\w:-]+))[^{}]*\}\z'
  in:
    from: raw
    in: {nodes: [target, paragraph], where: {is: {next.kind: need}, not: {is: {next.options.name: id}}}}
steps:
  - fail: "the need below does not get the ID ${wanted}"
    help: "Write ':id: ${wanted}' below the need's first line."
examples:
  - {markdown: "---\nmyst: {enable_extensions: [attrs_block]}\n---\n{#REQ_EARTH}\n```{req} Earth\n```\n", expect: fail, marks: ["#REQ_EARTH"]}
  - {markdown: "{.wide #REQ_EARTH}\n```{req} Earth\n```\n", expect: fail}
  - {markdown: "{#earth}\n```{req} Earth\n:id: REQ_EARTH\n```\n", expect: pass}
