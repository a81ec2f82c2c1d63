# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.unknown_python_object
summary: A `:func:`, `:class:`, `:meth:` or their like names something that the code or the documents define.
why: The code has changed under the documents. Unless it is nitpicky, Sphinx drops the link without a word.
for: {from: cross_references, with: {kind: python_object}}
steps:
  - use: reference_doubtful
  - use: reference_missing
  - if: {is: {cause: not_in_code}}
    fail: "neither the code nor the documents define ${text}"
    help: ["Did you mean ${suggestion}?", "Correct the name, or write :${made_by}:`!${text}` if it is meant not to link."]
    severity: warning
  - fail: "no Python object is named ${text}"
    help: ["Did you mean ${suggestion}?", "Correct the name, or list it in nitpick_ignore."]
examples:
  - rst: "Call :meth:`pump.Pump.halt`, :func:`~pump.stop` and :func:`json.loads`.\n"
    files: {conf.py: "", pump.py: "def stop(): ...\nclass Pump: ...\n"}
    expect: fail
    marks: [pump.Pump.halt]
  - rst: ".. py:function:: start()\n\nCall :py:func:`strat`.\n"
    files: {conf.py: "nitpicky = True"}
    expect: fail
    says: Did you mean start?
  - rst: ".. currentmodule:: pump\n\n:meth:`Pump.run` returns a :class:`dict`.\n"
    files: {conf.py: "", pump.py: "class Base:\n    def run(self): ...\nclass Pump(Base): ...\n"}
    expect: pass
