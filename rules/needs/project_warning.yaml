# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.project_warning
summary: No need matches a filter of `needs_warnings`.
why: The project wrote each of these filters to find a fault. Sphinx reports the matches without a location.
severity: warning
for: {from: breaches, with: {kind: warning}}
steps:
  - fail: "${need.id} matches ${asker}"
    help: "Its filter is: ${expected}"
examples:
  - {body: It stops., files: {conf.py: "extensions = ['sphinx_needs']\nneeds_warnings = {'orphan': 'not links_back'}"}, expect: fail}
  - {options: {links: REQ_EXAMPLE}, files: {conf.py: "extensions = ['sphinx_needs']\nneeds_warnings = {'orphan': 'not links_back'}"}, expect: pass}
