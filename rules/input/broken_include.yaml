# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.broken_include
summary: An `include` is no cycle, and its file has the text at which it starts and ends.
why: Such an include brings in nothing.
for: {from: problems, with: {kind: include}}
steps:
  - fail: "cannot include ${text}"
    help: Correct the path or the options of the include.
examples:
  - {rst: ".. include:: index.rst\n", expect: fail, says: includes itself}
  - {rst: ".. include:: a.inc\n   :start-after: BEGIN\n", files: {a.inc: "Text\n"}, expect: fail, says: start-after}
  - {rst: ".. include:: a.inc\n   :start-after: BEGIN\n", files: {a.inc: ".. BEGIN\n\nText\n"}, expect: pass}
