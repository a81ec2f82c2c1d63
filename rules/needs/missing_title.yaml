# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.missing_title
summary: A need has a title, unless the project makes titles optional.
why: Tables and links show the title, and Sphinx warns when there is none.
severity: warning
for: {from: needs, where: {is: {provenance: directive}, not: {has: title}}}
steps:
  - if: {has: needs_require_titles}
    fail: "${id} has no title"
    help: Write one after the two colons, or set needs_title_optional.
examples:
  - {rst: ".. req::\n   :id: REQ_PUMP\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
  - rst: ".. req::\n   :id: REQ_PUMP\n"
    files: {conf.py: "extensions = ['sphinx_needs']\nneeds_title_optional = True"}
    expect: pass
