# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unknown_id
summary: Each reference names a need that exists.
why: >-
  A dead link breaks the trace, and Sphinx finds it only at the end of a full build. This covers link options, `:need:`
  roles, `needextend` and markers in code.
for: {from: doubtful_references, with: {verdict: unknown_spec_id}}
steps:
  - if: {is: {flaw: dotted_id}}
    fail: "${text} cannot resolve, because a dot starts a part name"
    help: Rename the need so that its ID has no dot, such as with an underscore.
    related: [{at: {from: needs, with: {id: "${text}"}}, say: the need with this ID}]
  - if: {has: declared_at, not: {has: flaw}}
    fail: "no need of this project has the ID ${id}"
    label: unknown
    help: >-
      It is at ${declared_at}, outside this project. If the build mounts that folder, add it under [[sphinx]] in
      creqlint.toml. Otherwise supply it in a needs.json.
  - if: {not: {has: flaw}}
    fail: "no need has the ID ${id}"
    label: unknown
    help: ["Did you mean ${nearest}?", "Correct the ID, or add the need."]
examples:
  - {options: {links: REQ_EXAMPEL}, expect: fail, marks: [REQ_EXAMPEL], says: Did you mean REQ_EXAMPLE}
  - {body: "See :need:`REQ_EXAMPLE`.", expect: pass}
  - {options: {links: "REQ_EXAMPLE, REQ_GONE; other-mission#REQ_GONE"}, expect: fail, marks: [REQ_GONE]}
  - {body: "See :need:`the valve <REQ_VALVE>`.", expect: fail, marks: [REQ_VALVE]}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP.2\n\nSee :need:`REQ_PUMP.2`.\n", expect: fail, says: a dot starts a part name}
  - {files: {pump.py: "# req-Id: REQ_GONE\ndef stop(): pass\n"}, body: It stops., expect: fail, marks: [REQ_GONE]}
  - options: {links: REQ_VALVE}
    files:
      conf.py: "extensions = ['sphinx_needs']\nexclude_patterns = ['valve']"
      valve/conf.py: "extensions = ['sphinx_needs']"
      valve/index.rst: ".. req:: Valve\n   :id: REQ_VALVE\n"
    expect: fail
    says: "It is at valve/index.rst:2"
  - options: {links: REQ_GONE}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_links = {"links": {"allow_dead_links": True}}
    expect: pass
