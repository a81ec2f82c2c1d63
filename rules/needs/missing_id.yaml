# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.missing_id
summary: A need has an ID wherever one is required.
why: Sphinx drops a need whose `:id:` is empty, and under `needs_id_required` one that has none.
for: {from: dropped_needs, with: {rejection.cause: missing_id}}
steps:
  - fail: "Sphinx drops this need: ${rejection}"
    help: Give it an ID.
examples:
  - {rst: ".. req:: Pump\n   :id:\n", expect: fail}
  - {rst: ".. req:: Pump\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
  - rst: ".. req:: Pump\n"
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_id_required = True
    expect: fail
    says: needs_id_required
