# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.options_after_blank_line
summary: A need's options follow its first line directly, with no blank line among them.
why: After a blank line they are body text. The need loses its links, and may get a generated ID. Sphinx gives no warning.
for: markdown_documents
each:
  nodes: problem
  where: {is: {slip: blank_line_in_options}}
  set: {lost: {match: '\S+', in: target}}
steps:
  - use: unless_not_a_need
  - if: {not: {any: [{is: {lost: "${need_options}"}}, {is: {parent.name: needextend}}]}}
    skip: these are ordinary fields
  - if:
      any:
        - {has: {from: lost, where: {not: {is: {text: "${need_options}"}}}}}
        - {is: {lost: "${parent.options.name}"}}
    fail: &message "this blank line turns :${lost | join(':, :')}: into body text"
    help: Move the options up to the others.
  - fail: *message
    help: Remove it.
    fix: ""
examples:
  - markdown: "```{req} Stop\n\n:id: REQ_STOP\n:links: REQ_SAFE\n```\n"
    expect: fail
    says: ":id:, :links:"
    fixed: "```{req} Stop\n:id: REQ_STOP\n:links: REQ_SAFE\n```\n"
  - markdown: "> ```{req} Stop\n> :id: REQ_STOP\n>\n>\n> :status: open\n> ```\n"
    expect: fail
    fixed: "> ```{req} Stop\n> :id: REQ_STOP\n> :status: open\n> ```\n"
  - {markdown: "```{req} Stop\n\n---\nid: REQ_STOP\n---\n```\n", expect: fail, says: ":id:"}
  - {markdown: "```{req} Stop\n:status: open\n\n:status: done\n```\n", expect: fail, says: Move the options}
  - {markdown: "```{needextend} REQ_STOP\n\n:+tags: wet\n```\n", expect: fail}
  - {markdown: "```{req} Stop\n:id: REQ_STOP\n\n:Input: the level\n```\n", expect: skip}
  - {markdown: "```{req} Stop\n:id: REQ_STOP\n\nIt stops.\n```\n", expect: pass}
  - {markdown: "```{story} Stop\n\n:id: US_STOP\n```\n", expect: fail}
