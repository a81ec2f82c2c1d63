# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.yaml_list
summary: A need's links and tags are not written as a YAML list.
why: Every value is text to myst-parser, so the brackets or dashes become part of the IDs.
for: markdown_documents
each:
  nodes: option
  where:
    matches: {text: '\A(?:\[[^\[]|- )'}
    any: [{is: {parent.kind: need}}, {is: {parent.name: needextend}}]
steps:
  - if: {not: {is: {"name | replace('+', '')": [tags, "${link_options}"]}}}
    skip: its value is no list
  - if: {has: {match: '\A\[(?P<items>[\w.,\s-]+)\]\z', in: item}}
    fail: &message ":${name}: takes no YAML list"
    at: found
    help: &help Write only the items, with commas between them.
    fix: "${found.items}"
  - fail: *message
    help: *help
examples:
  - markdown: "```{spec} Cone\n---\nlinks: [REQ_A, REQ_B]\n---\n```\n"
    expect: fail
    marks: ["[REQ_A, REQ_B]"]
    fixed: "```{spec} Cone\n---\nlinks: REQ_A, REQ_B\n---\n```\n"
  - {markdown: "```{needextend} REQ_A\n---\n+tags:\n  - wet\n  - hot\n---\n```\n", expect: fail}
  - {markdown: "```{spec} Cone\n:status: [draft]\n```\n", expect: skip}
  - {markdown: "```{spec} Cone\n:links: [[copy('links', 'REQ_A')]]\n```\n", expect: pass}
