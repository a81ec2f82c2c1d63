# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.inner_fence
summary: A need's fence is longer than the fences in it, and is closed.
why: >-
  The first line with as many of the same character closes the need. The rest of its text is lost to it, and its own
  last line opens a code block. Sphinx gives no warning.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: [inner_fence, early_closing_fence, unclosed_fence]}}}
steps:
  - if: {is: {slip: inner_fence, ancestors.kind: need}}
    fail: "the line that closes this fence also closes the ${parent.name} at line ${parent.line}"
    help: &help Make the outer fence longer at both ends or, if it should have ended above, close it there.
  - if: {is: {slip: inner_fence, next.kind: need}}
    fail: "the line that closes this need also closes the ${parent.name} at line ${parent.line}"
    severity: warning
    help: *help
  - if: {is: {slip: early_closing_fence, parent.kind: need}}
    fail: "this closes the ${parent.name} at line ${parent.line}, but seems meant to open a code block in it"
    severity: warning
    help: Make the need's fence longer at both ends.
  - if: {is: {slip: unclosed_fence, parent.kind: need}}
    fail: "this ${parent.name} is never closed, so it takes in all that follows"
    severity: warning
    help: End it with a line of the same fence, indented as this one is.
examples:
  - {markdown: "```{req} Read\n:id: REQ_READ\n\n```text\nramp\n```\n\nCheck it.\n```\n", expect: fail, marks: ["```text"]}
  - {markdown: "```{req} One\n\n```{req} Two\n```\n", expect: fail, marks: ["```{req} Two"], says: close it there}
  - {markdown: "```{note}\n```{req} Two\n```\n", expect: fail, says: closes the note}
  - {markdown: "```{req} Read\n\nSuch as:\n\n```\nramp\n```\n\nCheck it.\n```\n", expect: fail, says: seems meant}
  - {markdown: "```{req} Read\n:id: REQ_READ\n\n# Next\n", expect: fail, says: never closed}
  - {markdown: "````{req} Read\n:id: REQ_READ\n\n```text\nramp\n```\n````\n", expect: pass}
  - {markdown: "```{note}\n```text\nramp\n```\n", expect: skip}
