# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.unknown_autodoc_target
summary: What autodoc or autosummary is to import is defined in the repository's code.
why: The import fails, and the object is missing from the reference.
for: {from: cross_references, with: {kind: autodoc_target}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - fail: "the code does not define ${text}"
    help: ["Did you mean ${suggestion}?", "Give it the name that the code has now, or remove it."]
examples:
  - rst: ".. autofunction:: pump.stpo\n\n.. autoclass:: pump.Pump\n   :members: run, halt\n"
    files:
      conf.py: ""
      pump/__init__.py: "from ._core import Pump, stop\n"
      pump/_core.py: "def stop(): ...\nclass Pump:\n    def run(self): ...\n"
    expect: fail
    marks: [pump.stpo, halt]
  - rst: ".. automodule:: pump\n\n.. autofunction:: stop(now=True)\n"
    files: {conf.py: "", src/pump.py: "def stop(): ...\n"}
    expect: pass
  - rst: ".. autoclass:: valves.Valve\n"
    files: {conf.py: ""}
    expect: skip
