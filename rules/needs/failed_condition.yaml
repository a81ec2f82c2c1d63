# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.failed_condition
summary: The condition of a link holds for its target.
why: A pin such as `[version==2]` says which state of the target was reviewed. When it fails, the target has moved on.
for: doubtful_references
steps:
  - if: {is: {flaw: failed_condition}}
    fail: "${id} does not meet the condition ${condition}: ${reason}"
    label: stale
    help:
      - "Review this need against its target, then write ${id}[${renewed_condition}]."
      - Review this need against its target, then update the condition.
    related: [{at: target, say: the target}]
  - if: {is: {flaw: invalid_condition}}
    fail: "the condition ${condition} cannot be evaluated for ${id}: ${reason}"
    help: Correct the condition, or set the field on the target.
    related: [{at: target, say: the target}]
examples:
  - rst: |
      .. req:: Valve
         :id: REQ_VALVE
         :version: 2

      .. req:: Pump
         :id: REQ_PUMP
         :links: REQ_VALVE[version==1]
    expect: fail
    says: its version is 2
  - {options: {version: "2", links: "REQ_EXAMPLE[version==2]"}, expect: pass}
  - {options: {links: "REQ_EXAMPLE[status > 1]"}, expect: fail, says: cannot be evaluated}
  - {options: {links: "REQ_EXAMPLE[sum(1 for t in tags)]"}, expect: pass}
  - title: Stop
    body: It shall stop.
    options: {links: "REQ_EXAMPLE[seal.startswith('00000000')]"}
    files: {conf.py: "needs_fields = {'seal': {'derive': {'kind': 'hash', 'fields': ['title', 'content']}}}"}
    expect: fail
    says: "write REQ_EXAMPLE[seal.startswith('c4935fb6')]"
