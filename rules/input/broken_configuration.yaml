# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: input.broken_configuration
summary: "`conf.py` and the TOML files that it names are well-formed."
why: Their settings are lost, so need types and links have to be inferred.
for: {from: problems, with: {kind: configuration}}
steps:
  - fail: "the configuration cannot be read: ${text}"
    help: Mend the syntax.
examples:
  - {rst: "Text\n", files: {conf.py: "extensions = [\n"}, expect: fail}
  - {rst: "Text\n", files: {conf.py: "needs_from_toml = 'ubproject.toml'", ubproject.toml: "[needs"}, expect: fail}
  - {rst: "Text\n", files: {conf.py: "extensions = []\n"}, expect: pass}
