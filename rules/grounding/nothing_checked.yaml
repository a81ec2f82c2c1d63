# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.nothing_checked
summary: At least one claim of a tied need is confirmed or contradicted.
why: >-
  An unchecked need is no fault, since many true requirements name nothing that code could show. But it is no pass
  either. The summary counts these needs, and this rule lists them.
severity: info
enabled: false
for: checked_needs
given:
  - use: tie_declared
let:
  judged:
    results:
      - grounding.exception_raise_sites_exist
      - grounding.trigger_condition_literal_match
      - grounding.named_symbol_exists
      - grounding.type_framework_matches_imports
      - grounding.backtick_symbol_in_source_doc
      - grounding.value_matches
      - grounding.bound_matches
      - grounding.text_present
      - grounding.return_matches
      - grounding.members_match
      - grounding.forbidden_absent
steps:
  - if: {has: {from: judged, with: {outcome: [pass, fail]}}}
    pass: "${found} is judged"
  - fail: "no claim of ${id} could be compared with ${tied_sources.path}"
    label: unchecked
    help: "`creqlint claims ${id}` shows what was read."
examples:
  - {body: The pump shall be quiet., source: "def run(): pass", expect: fail}
  - {body: The run function shall be quiet., source: "def run(): pass", expect: pass}
