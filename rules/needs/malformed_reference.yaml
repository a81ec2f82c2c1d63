# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.malformed_reference
summary: Each reference has the form `[qualifier#]ID[.part][[condition]]`.
why: Anything else is a dead link. A condition whose brackets do not close makes Sphinx drop the whole need.
for: {from: doubtful_references, with: {verdict: malformed}}
steps:
  - use: unless_an_option_is_swallowed
  - if: {is: {flaw: missing_separator}}
    fail: "'${text | brief}' is read as one ID"
    help: "A comma is missing: a space or a line end does not separate links."
  - if: {is: {flaw: broken_condition}}
    fail: "the condition in '${text | brief}' does not close at the end of the link, so Sphinx drops the need"
    help: "Close it. A condition cannot hold , ; or |, and needs [[ ]] around it to hold brackets."
  - fail: "'${text | brief}' is a malformed reference: ${reason}"
    label: malformed
    help: ["Did you mean ${nearest}?", "Write the ID of a need, or remove the text."]
examples:
  - {options: {links: to be decided}, expect: fail, marks: [to be decided]}
  - {options: {links: REQ_EXAMPLE}, expect: pass}
  - {options: {links: REQ_EXAMPLE REQ_OTHER}, expect: fail, says: comma is missing}
  - {options: {links: "REQ_EXAMPLE[version==1"}, expect: fail, says: drops the need}
  - {options: {links: "REQ_EXAMPLE[rank in (1, 2, 3)], A B"}, expect: fail, marks: ["REQ_EXAMPLE[rank in (1", A B]}
  - {body: "See :need:`REQ_EXAMPLE[version==1]`.", expect: fail, says: takes no conditions}
  - {options: {links: '[[copy("links", "REQ_EXAMPLE")]]'}, expect: pass}
  - rst: ".. req:: Pump\n   :id: FR-001\n   :links: fr-001, FR-00N, FR_001, FR-002\n"
    files: {creqlint.toml: "ids.preset = 'spec-kitty'"}
    expect: fail
    marks: [FR-00N, FR_001]
  - {options: {links: "REQ_EXAMPLE :status: open"}, expect: skip}
