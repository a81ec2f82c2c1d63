# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unfit_link
summary: The needs that a need is linked with are as its schemas and the metamodel's graph checks ask.
why: Such demands carry a safety level or a status along the trace. Sphinx reports them without a location.
for: {from: breaches, with: {kind: [linked_need, link_count]}}
steps:
  - if: {is: {kind: linked_need}, not: {has: is_advice}}
    fail: "${need.id} is linked by :${option}: with ${text}, which ${cause}"
    label: "against ${asker}"
    help: ["${remark}", "The demand comes from ${asker}."]
    related: [{at: other, say: the linked need}]
  - if: {is: {kind: linked_need}}
    fail: "${need.id} is linked by :${option}: with ${text}, which ${cause}"
    severity: warning
    help: ["${remark}", "The demand comes from ${asker}."]
  - if: {has: is_advice}
    fail: "${need.id} has ${text}, and ${asker} advises ${expected}"
    severity: warning
    help: ["${remark}", "${other.id} does not count, since it ${cause}.", Add or remove links.]
    related: [{at: other, say: "it ${cause}"}]
  - fail: "${need.id} has ${text}, and ${asker} requires ${expected}"
    help: ["${remark}", "${other.id} does not count, since it ${cause}.", Add or remove links.]
    related: [{at: other, say: "it ${cause}"}]
examples:
  - options: {links: REQ_EXAMPLE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        network = {"links": {"items": {"local": {"properties": {"type": {"const": "spec"}}}}}}
        needs_schema_definitions = {"schemas": [{"validate": {"network": network}}]}
    expect: fail
    says: "has the type 'req', not spec"
  - options: {links: REQ_GONE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_links = {"links": {"allow_dead_links": True}}
        needs_schema_definitions = {"schemas": [{"severity": "info", "validate": {"network": {"links": {}}}}]}
    expect: fail
    says: does not exist
  - body: It stops.
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_schema_definitions = {"schemas": [{"validate": {"network_back": {"links": {"contains": {"local": {}}}}}}]}
    expect: fail
    says: "no fitting incoming :links: link"
  - options: {links: REQ_EXAMPLE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        network = {"links": {"contains": {"local": {}}, "minContains": 2}}
        needs_schema_definitions = {"schemas": [{"severity": "warning", "validate": {"network": network}}]}
    expect: fail
    says: advises at least 2
  - options: {links: REQ_EXAMPLE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_schema_definitions = {"schemas": [{"validate": {"network_back": {"links": {"contains": {"local": {}}}}}}]}
    expect: pass
