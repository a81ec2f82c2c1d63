# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.no_weasel_adjectives
summary: The body avoids adjectives that promise a behaviour without stating it.
why: No code can confirm or contradict "robust". A project adds its own words with `weasel_extra` in its tailoring.
params:
  words:
    default: [structured, comprehensive, full, absolute, paginated, robust, complete, proper]
    doc: The adjectives.
  allow: {default: [], doc: 'Phrases in which they are fine, such as "absolute path".'}
for: checked_needs
given:
  - use: tie_declared
each:
  match: '(?i)\b{start-half}(?:(?P<allowed>${param.allow})s?|${param.words}|${tailoring.weasel_extra})\b{end-half}'
  in: prose
steps:
  - if: {not: {has: allowed}}
    fail: "'${text}' cannot be checked against code"
    on_request:
      any:
        - not: {has: written_for_axes}
        - has: {from: subject.phrases, with: {kind: literal_sense, line: "${line}", column: "${column}"}}
        - has: {word: "${text}", in: {from: subject.phrases, with: {kind: quotation}}}
    label: vague
    help: "Replace '${text}' with what the code does or produces."
if_none: {pass: ""}
examples:
  - {body: The parser shall be robust and give a Full report., source: x = 1, expect: fail, marks: [robust, Full]}
  - {body: The parser shall report each rejected line with its number., source: x = 1, expect: pass}
  - {body: "It fully reads ``full`` and :func:`complete`.", source: x = 1, expect: pass}
  - {body: It takes absolute paths., source: x = 1, params: {allow: [absolute path]}, expect: pass}
  - body: It shall be seamless.
    source: x = 1
    files: {.pharaoh/project/checklists/requirement.md: "---\ntailoring:\n  weasel_extra: [seamless]\n---\n"}
    expect: fail
    marks: [seamless]
  - {body: "If the queue is full, it shall log \"not robust\".", source: x = 1, expect: fail, on_request: true}
  - {body: It is robust., files: {pump.py: "# req-Id: REQ_EXAMPLE\nx = 1"}, expect: fail, on_request: true}
  - {body: It is robust., options: {id: CREQ_X}, files: {pump.py: "# req-Id: CREQ_X\nx = 1"}, expect: fail}
