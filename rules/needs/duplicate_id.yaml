# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.duplicate_id
summary: No two needs have the same ID.
why: Sphinx keeps the first that it reads and drops the other, so links may end at the wrong one.
for: dropped_needs
steps:
  - if: {is: {rejection.cause: read_twice, rejection.other.docname: "${docname}"}}
    fail: "duplicate ID ${id}: ${docname} includes ${path} twice"
    help: Include it once, and use needextract to show the need again.
  - if: {is: {rejection.cause: read_twice}}
    set: {readers: ["${rejection.other.docname}", "${docname}"]}
    fail: "duplicate ID ${id}: ${path} is read twice, for the documents ${readers | join(' and ')}"
    help: >-
      A file that is both included and a document declares its needs twice, as does one that two documents include.
      Give it another suffix, such as .inc, or add it to exclude_patterns, and include it once.
  - if: {is: {rejection.cause: duplicate_id, provenance: external}, not: {is: {rejection.other.provenance: external}}}
    fail: "duplicate ID ${id}: this need replaces an external one from ${path}"
    severity: warning
    at: rejection.other
    help: Rename it, unless it is meant to.
  - if: {is: {rejection.cause: duplicate_id}, not: {is: {provenance: external}}}
    fail: "duplicate ID ${id}, first declared at ${rejection.other.path}:${rejection.other.line}"
    label: declared again
    help: Give one of the two another ID. A generated ID comes from the title.
    related: [{at: rejection.other, say: first declared here}]
examples:
  - rst: |
      .. req:: Pump
         :id: REQ_PUMP

      .. req:: Valve
         :id: REQ_PUMP
    expect: fail
    says: index.rst:2
  - {body: It stops., expect: pass}
  - rst: ".. include:: pump.rst\n"
    files: {conf.py: "extensions = ['sphinx_needs']", pump.rst: ".. req:: Pump\n   :id: REQ_PUMP\n"}
    expect: fail
    says: both included and a document
  - rst: ".. include:: pump.inc\n.. include:: pump.inc\n"
    files: {pump.inc: ".. req:: Pump\n   :id: REQ_PUMP\n"}
    expect: fail
    says: includes pump.inc twice
  - body: It stops.
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_external_needs = [{"json_path": "other.json", "base_url": "other"}]
      other.json: '{"versions": {"1": {"needs": {"REQ_EXAMPLE": {"type": "req"}}}}}'
    expect: fail
    says: replaces an external one
