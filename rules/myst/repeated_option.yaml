# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.repeated_option
summary: A need gives each option once.
why: Only the last value counts, and Sphinx gives no warning.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: replaced_option}}}
steps:
  - use: unless_not_a_need
  - set: {last: {from: parent.options, with: {name: "${text}"}}}
    fail: [":${text}: is given again, so '${target | brief}' is lost", ":${text}: is given again"]
    label: replaced
    related: [{at: last, say: the value that counts}]
    help: Join the two values with a comma, or remove one.
examples:
  - {markdown: "```{spec} Rope\n:links: REQ_SEAL\n:links: REQ_SWAP\n```\n", expect: fail, marks: [links], says: "'REQ_SEAL' is lost"}
  - {markdown: "```{spec} Rope\n{% if a %}\n:status: open\n{% else %}\n:status: done\n{% endif %}\n```\n", expect: pass}
