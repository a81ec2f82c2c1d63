# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.text_in_options
summary: A blank line separates a need's options from its body.
why: Text directly below the options makes Sphinx drop the whole need.
for: {from: dropped_needs, with: {rejection.cause: text_in_options}}
steps:
  - if: {matches: {rejection: '^:[^:` ]+:[^` ]'}}
    fail: "Sphinx drops ${id}: '${rejection | brief}' is no option"
    at: rejection
    help: Put a space after the option's second colon.
  - fail: "Sphinx drops ${id}: its body touches its options"
    at: rejection
    help: Put a blank line above this text or, if it continues a value, indent it further.
examples:
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n   The pump shall stop.\n", expect: fail, marks: [The pump shall stop.]}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n\n   The pump shall stop.\n", expect: pass}
  - {rst: ".. req:: Pump\n   :id: REQ_PUMP\n   :status:open\n", expect: fail, says: a space}
