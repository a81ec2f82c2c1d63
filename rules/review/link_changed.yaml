# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: review.link_changed
summary: The needs that a reviewed need links to are as they were at its review.
why: A need that refines or tests another can become wrong when that one changes. This is also called a suspect link.
for: {from: review_faults, with: {kind: link}}
steps:
  - fail: "a need that ${id} links to has changed since its review: ${text}"
    label: to be read again
    help: See the changes with `creqlint review`. If ${id} still fits, record that with `creqlint review ${id}`.
    related: [{at: pointers, say: "${found}"}]
examples:
  - rst: ".. req:: Stop\n   :id: REQ_1\n   :status: obsolete\n\n.. spec:: Brake\n   :id: SPEC_1\n   :links: REQ_1\n"
    reviewed: true
    earlier_files:
      index.rst: ".. req:: Stop\n   :id: REQ_1\n   :status: valid\n\n.. spec:: Brake\n   :id: SPEC_1\n   :links: REQ_1\n"
    expect: fail
    marks: [SPEC_1]
    says: changed from valid to obsolete
  - {body: It shall stop., reviewed: true, expect: pass}
