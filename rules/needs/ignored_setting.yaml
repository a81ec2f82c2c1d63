# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.ignored_setting
summary: Sphinx-Needs can use each type, field and default that the project declares.
why: It warns once and goes on without that declaration, so needs lose their type, an option or a default.
severity: warning
for: {from: breaches, with: {kind: ignored_setting}}
steps:
  - fail: "Sphinx ignores ${text}"
    help: Correct the declaration, or remove it.
examples:
  - body: It stops.
    files: {conf.py: "extensions = ['sphinx_needs']\nneeds_links = {'covers': {'default': 1}}"}
    expect: fail
    says: not a list of IDs
  - {body: It stops., files: {conf.py: "extensions = ['sphinx_needs']\nneeds_links = {'covers': {'default': []}}"}, expect: pass}
