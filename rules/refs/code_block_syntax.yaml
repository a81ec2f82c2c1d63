# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.code_block_syntax
summary: A code block in Python, JSON, TOML or YAML parses.
why: Readers copy it, and it does not work. It is off by default, because many blocks are fragments on purpose.
severity: warning
enabled: false
for: code_block_faults
steps:
  - fail: "${text}"
    help: "Correct it. If it is meant as it is, give the block the option :force:, or the language `text`."
examples:
  - rst: ".. code-block:: python\n\n   a = 1\n   def stop(:\n       pass\n\n.. code:: json\n\n   {\n     \"a\": 1,}\n"
    expect: fail
    marks: ["def stop(:", "\"a\": 1,}"]
  - rst: ".. code-block:: toml\n\n   a = 1\n   b = pump\n\n.. code-block:: yaml\n\n   a: 1\n   b: c: d\n"
    expect: fail
    marks: [b = pump, "b: c: d"]
  - rst: ".. code-block:: python\n\n   >>> 1 +\n\n.. code:: json\n\n   [1, ...]\n\n.. code:: toml\n   :force:\n\n   a\n"
    expect: pass
