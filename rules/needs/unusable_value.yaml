# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.unusable_value
summary: Each option can be read as its type, and each field that is not nullable has a value.
why: Otherwise Sphinx drops the whole need.
for: dropped_needs
steps:
  - if: {is: {rejection.cause: bad_value}, has: {from: rejection, where: {has: swallowed_option}}}
    skip: the mistake is the option inside the value
  - if: {is: {rejection.cause: bad_value}}
    fail: "Sphinx drops ${id}: ${rejection}"
    at: rejection
    help: Correct the value.
  - if: {is: {rejection.cause: missing_value}}
    fail: "Sphinx drops ${id}: it has no :${rejection}:, which is not nullable"
    help: "Add :${rejection}:, or give the field a default."
examples:
  - {options: {hide: maybe}, expect: fail, marks: [maybe]}
  - {options: {hide: "true"}, expect: pass}
  - body: It stops.
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_fields = {"owner": {"schema": {"type": "string"}, "nullable": False}}
    expect: fail
    says: "no :owner:"
  - {options: {hide: "true :status: open"}, expect: skip}
