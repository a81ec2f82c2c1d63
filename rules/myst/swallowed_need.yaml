# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: myst.swallowed_need
summary: No need has become part of a code block or of HTML by accident.
why: >-
  A fence that is left open runs on to the last line of the next need, and HTML runs on to the next blank line. Sphinx
  gives no warning.
for: markdown_documents
each: {nodes: problem, where: {is: {slip: [swallowed_by_code, swallowed_by_html, indented_directive]}}}
steps:
  - use: lost_directive
  - if: {not: {any: [{has: is_serious}, {is: {text: [include, eval-rst]}}]}}
    skip: it is no need, and brings none in
  - if: {is: {slip: swallowed_by_html}}
    fail: "${lost} is lost, because it is part of the HTML above it"
    label: no directive
    help: Put a blank line above it.
  - if: {is: {slip: indented_directive}}
    fail: "${lost} is not read, because it is indented by four columns or more"
    severity: warning
    help: Indent it as deep as the text around it or, if this is only an example, put it in a longer fence.
  - fail: "${lost} is lost, because the fence at line ${parent.line} is still open"
    label: no directive
    help: Close that fence or, if this is only an example, make that fence longer.
examples:
  - {markdown: "```text\nramp 100\n\n```{req} Stop\n:id: REQ_STOP\n```\n", expect: fail, marks: [req], says: line 1}
  - {markdown: "```{toctree}\n\n```{req} Stop\n```\n", expect: fail, says: this req is lost}
  - {markdown: "<details>\n```{req} Stop\n:id: REQ_STOP\n```\n", expect: fail, says: HTML}
  - {markdown: "<div>\n```{note}\n```\n", expect: skip}
  - {markdown: "````text\n```{req} Stop\n:id: REQ_STOP\n```\n````\n", expect: pass}
  - {markdown: "<!--\n```{req} Stop\n:id: REQ_STOP\n```\n-->\n", expect: pass}
  - {markdown: "````{req} Stop\n\n    ```{spec} Valve\n    ```\n````\n", expect: fail, marks: [spec], says: indented}
  - {markdown: "It stops:\n    ~~~{spec} Valve\n    ~~~\n", expect: fail, says: indented}
  - {markdown: "Write it so:\n\n    ```{spec} Valve\n    ```\n", expect: pass}
  - {markdown: "```text\nramp 100\n\n```{include} needs.md\n```\n", expect: fail, marks: [include]}
