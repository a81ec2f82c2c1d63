# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.outside_root
summary: No include or link leads out of the project root.
why: A document may come from a stranger, so files elsewhere on the machine are not opened, and go unchecked.
for: {from: problems, with: {kind: outside_root}}
steps:
  - fail: "will not read ${text}"
    help: Add its folder to allow_folders in creqlint.toml, or give a --project-root that holds it.
examples:
  - {rst: ".. include:: ../secret.txt\n", expect: fail, marks: [../secret.txt]}
  - {rst: ".. include:: a/../b.inc\n", files: {b.inc: "Text\n"}, expect: pass}
