# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.bad_filter
summary: Each filter is valid Python, and names only fields that needs have.
why: A filter that fails selects nothing, so a table of gaps looks empty and a check passes.
for: {from: breaches, with: {kind: filter}}
steps:
  - if: {has: is_advice}
    fail: "the filter fails once a need gets this far in it: ${text}"
    severity: warning
    help: ["Did you mean ${nearest}?", Correct the filter.]
  - fail: "the filter fails: ${text}"
    help: ["Did you mean ${nearest}?", "Correct the filter. Incoming links are named after their option, as in links_back."]
examples:
  - {body: "Open: :need_count:`statsu == 'open'`", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, marks: [statsu]}
  - {body: "Open: :need_count:`status == 'open' ? links_back`", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: pass}
  - {rst: ".. needtable::\n   :filter: status = 'open'\n", expect: fail, says: not valid Python}
  - {rst: ".. needpie::\n\n   3\n   type == 'spec' and tsgs\n", files: {conf.py: "extensions = ['sphinx_needs']"}, expect: fail, says: Did you mean tags}
  - {body: "Open: :need_count:`owner == 'me'`", expect: pass}
