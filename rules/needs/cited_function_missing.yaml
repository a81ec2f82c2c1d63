# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.cited_function_missing
summary: The `name` of a `path::name` in `:source_doc:` or in the text is defined in that file.
why: After a rename the requirement would be measured against another function, or against none, and nothing would say so.
for: checked_needs
each: {from: ties, with: {kind: [source_doc, path]}, where: {has: function}, set: {name: "${function | after_last('.')}"}}
steps:
  - if: {not: {is: {source.state: read}, has: source.language}}
    skip: the file has no facts
  - if: {has: {facts: [function, type, member, variable], in: source, with: {name: "${name}"}}}
    pass: "${name} is defined at line ${found.line}"
  - if: {has: {from: subject.focus, with: {name | after_last('.'): "${name}"}}}
    pass: "${name} is defined in ${found.path}, which the file imports or goes with"
  - use: unless_out_of_sight
  - set:
      likely: {facts: function, in: source, near: {name: "${name}"}, limit: 1}
    fail: "${text} does not define ${function}"
    help: ["Did you mean ${likely.scope}?", "Correct the name after `::`, or cite the file alone."]
    related: [{at: likely, say: the nearest name}]
examples:
  - body: The pump shall stop when it runs dry.
    options: {source_doc: "source.py::stop_pump"}
    source: "def stop_pumps(): ..."
    expect: fail
    marks: ["source.py::stop_pump"]
    says: Did you mean stop_pumps?
  - body: The pump shall stop when it runs dry.
    options: {source_doc: "source.py::stop_pump"}
    source: "def stop_pump(): ..."
    expect: pass
  - {options: {source_doc: "gone.py::stop_pump"}, expect: skip}
  - options: {source_doc: "source.py::stop_pump"}
    source: from valves import stop_pump
    files: {valves.py: "def stop_pump(): ..."}
    expect: pass
    says: defined in valves.py
