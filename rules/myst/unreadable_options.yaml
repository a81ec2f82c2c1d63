# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.unreadable_options
summary: A need's options can be read as YAML.
why: One line that cannot makes Sphinx drop them all. The need loses its links, and gets a generated ID.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: unreadable_options}}}
steps:
  - use: unless_not_a_need
  - if: {has: {match: '\A(?P<name>[+-]?[\w-]+:)[^\s`:]', in: item}}
    fail: &message
      - "all options of ${target} are lost, because this line cannot be read"
      - "all options of this ${parent.name} are lost, because this line cannot be read"
    at: found
    help: Put a space after the colon.
    fix: "${found.name} "
  - if: {matches: {text: '\A[^:]+: +["''|>]'}}
    fail: *message
    help: A value that starts with a quote, | or > has a meaning in YAML. Put the whole value in other quotes.
  - fail: *message
    help: An option is a name, a colon, a space and the value. If this is the body, put a blank line above it.
examples:
  - markdown: "```{req} Stop\n:id:REQ_STOP\n:status: open\n```\n"
    expect: fail
    marks: ["id:"]
    says: of REQ_STOP
    fixed: "```{req} Stop\n:id: REQ_STOP\n:status: open\n```\n"
  - {markdown: "```{req} Stop\n:status: \"a\" and b\n```\n", expect: fail, says: other quotes}
  - {markdown: "```{req} Stop\n---\nid: REQ_STOP\nIt stops.\n```\n", expect: fail, marks: [It stops.]}
  - {markdown: "```{req} Stop\n:status: ratio: one to three\n```\n", expect: pass}
