# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: refs.stale_listing
summary: The options of a `literalinclude` pick a part that the file has.
why: The code has changed under the documents, and the listing is left out or cut short.
for: {from: cross_references, with: {kind: listing_part}}
steps:
  - use: reference_missing
  - if: {is: {made_by: pyobject}}
    fail: "the listed file defines no class or function named ${text}"
    help: ["Did you mean ${suggestion}?", "Correct the name. That of a method starts with its class."]
  - if: {is: {made_by: [lines, emphasize-lines]}}
    fail: "the listing does not have the lines ${text}"
    help: "Lines count from 1, in what the other options have left. :start-after: and :pyobject: survive edits better."
  - fail: "no line of the listing has the text of :${made_by}:, ${text}"
    help: ["Did you mean ${suggestion}?", "It is sought in what :pyobject: and the starting marker have left."]
examples:
  - rst: ".. literalinclude:: pump.py\n   :pyobject: stop\n"
    files: {conf.py: "", pump.py: "class Pump:\n    def stop(self): ...\n"}
    expect: fail
    says: Did you mean Pump.stop?
  - rst: ".. literalinclude:: pump.py\n   :start-after: # start\n   :lines: 1-2\n"
    files: {conf.py: "", pump.py: "a = 1\n# start\nb = 2\n"}
    expect: fail
    marks: [1-2]
  - rst: ".. literalinclude:: pump.py\n   :start-after: # start\n   :end-before: # end\n"
    files: {conf.py: "", pump.py: "# end\n# start\nb = 2\n"}
    expect: fail
    marks: ["# end"]
  - rst: ".. literalinclude:: pump.py\n   :pyobject: Pump.stop\n   :start-at: def\n   :lines: 1,2-\n"
    files: {conf.py: "", pump.py: "class Pump:\n    @safe\n    def stop(self):\n        pass\n"}
    expect: pass
