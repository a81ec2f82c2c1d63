# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.ignored_directive
summary: Sphinx can carry out each `needextend`, `needimport` and `src-trace`, with all its options.
why: Otherwise the needs or the changes that it was written for are lost.
for: {from: breaches, with: {kind: [refused_directive, ignored_value]}}
steps:
  - if: {is: {kind: ignored_value}}
    fail: "this has no effect: ${text}"
    severity: warning
    help: Correct it, or remove it.
  - if: {has: is_advice}
    fail: "Sphinx does not know this ${option}: ${text}"
    severity: warning
    help: "${expected}"
  - fail: "Sphinx refuses this ${option}: ${text}"
    help: "${expected}"
examples:
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n\n.. needextend:: REQ_PUMP\n\n   :status: done\n", expect: fail, says: blank line}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n\n.. needextend:: REQ_PUMP\n   :status: done\n", expect: pass}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n\n.. needextend:: REQ_PUMP\n   :hide: maybe\n", expect: fail, marks: [maybe]}
  - {rst: ".. needimport:: other.json\n   :prefix: X_\n", expect: fail, marks: [prefix], says: ":id_prefix:"}
  - {body: It stops., files: {conf.py: "extensions = []"}, expect: fail, says: Add sphinx_needs}
