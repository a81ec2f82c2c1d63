# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.repeated_option
summary: A need gives each option once.
why: A repeated option makes Sphinx drop the whole need.
for: {from: dropped_needs, with: {rejection.cause: repeated_option}}
steps:
  - fail: "Sphinx drops ${id}: :${rejection}: is given twice"
    at: rejection
    label: repeated
    help: Join the two values with a comma, or remove one.
examples:
  - rst: |
      .. req:: Pump
         :id: REQ_PUMP
         :tags: water
         :tags: safety
    expect: fail
    marks: [tags]
  - {options: {tags: "water, safety"}, expect: pass}
