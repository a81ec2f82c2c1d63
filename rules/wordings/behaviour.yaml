# yaml-language-server: $schema=../../schemas/wordings.v1.schema.json
words:
  message:
    [message, text, reason, body, description, warning, log, logs, logged, logging, reads, says, saying, stating,
     print, prints, report, reports, reason phrase, reported as, logged as, diagnostic]
  flag_or_null: ["true", "false", "null", none, nil, nullptr, undefined]
  field: [field, attribute, parameter, argument, option, key]

claims:
  trigger.unequal:
    - "when (... (and | or))? the? [{name: WORD | IDENTIFIER} ('[' QUOTE ']')? <field>? ('!=' | '!==' | is not) {value: QUOTE}]"
  trigger.equal:
    - "when (... (and | or))? the? [{name: WORD | IDENTIFIER} ('[' QUOTE ']')? <field>? ('==' | '===' | is) {value: QUOTE}]"

  # The code is said to give these very words.
  text.message:
    - "<message> (<modal>? <be> | <modal> read | of | ':' | '(' | starts with | starting with | containing | contains)? {value: QUOTE | TERM, ...}"
    - "(ERROR | error | exception | <fail>) (with | '(' | ':' | ',')? {value: QUOTE}"
  text:
    - "{value: QUOTE | TERM}"
  # A word such as GET may be a string of the code, or just an acronym.
  text.capitals:
    - "!<modal> !<not> !<hedge> !<standard> {value: CAPITALS}"

  return.empty:
    - "<return> [<article> empty string]"
  return:
    - "<return> (the value | the constant)? !ERROR {value: NUMBER | QUOTE | CONSTANT | LITERAL | ROLE | <flag_or_null>, ...}"
    - "<return> ... (or | otherwise | else | and) {value: <flag_or_null>}"
    - "{value: NUMBER | CONSTANT | <flag_or_null>} <be> returned"

  members:
    - "[{members: NUMBER, ...}]"
    - "[{members: NAME | QUOTE | TERM | LITERAL, ...}]"

examples:
  "It stops when mode == \"dry\" and the kind field is not 'deep'.": ["trigger.equal: mode == \"dry\"", "trigger.unequal: kind field is not 'deep'"]
  "It logs \"Link is null!\" and fails with \"no link\", or sends a Retry-After header.":
    ["text.message: \"Link is null!\"", "text.message: \"no link\"", "text: Retry-After"]
  "It returns None, or returns an empty string. Otherwise -1 is returned.": ["return: None", "return.empty: an empty string", "return: -1"]
  "It retries on 413, 429 or 503.": ["members: 413, 429 or 503"]
  "It allows:\n- ``HEAD``: no body\n- ``GET``": ["members: HEAD: no body\nGET"]
  "It answers GET. Returns the row, or ``null``.": ["text.capitals: GET", "return: null"]
