# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.misspelt_name
summary: No role or directive is one slip away from one of Sphinx-Needs.
why: Sphinx drops what it does not know, so the reference or the change to a need is lost.
for: markdown_documents
each: {nodes: [role, directive], where: {matches: {resembles: '\A(?:need|list2need)'}, not: {has: tentative}}}
steps:
  - fail: "unknown ${kind} '${name}'"
    at: name
    help: "Did you mean '${resembles}'?"
examples:
  - {markdown: "See {nede}`REQ_A`.\n\n```{needextnd} REQ_A\n```\n", expect: fail, marks: [nede, needextnd]}
  - {markdown: "See {need}`REQ_A` and {fnuc}`stop`.\n", expect: pass}
