# yaml-language-server: $schema=../../schemas/wordings.v1.schema.json
numbers:
  {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
   twelve: 12, fifteen: 15, sixteen: 16, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, ninety: 90}

units:
  - {words: [ns, nanosecond, nanoseconds], seconds: 1e-9}
  - {words: [us, µs, μs, microsecond, microseconds], seconds: 1e-6}
  - {words: [ms, msec, millisecond, milliseconds], seconds: 0.001}
  - {words: [s, sec, secs, second, seconds], seconds: 1}
  - {words: [min, mins, minute, minutes], seconds: 60}
  - {words: [h, hour, hours], seconds: 3600}
  - {words: [day, days], seconds: 86400}
  - {words: [byte, bytes, octet, octets]}
  - {words: [bit, bits]}
  - {words: [kib], times: [1024]}
  - {words: [kb, kilobyte, kilobytes, k], times: [1000, 1024]}
  - {words: [mib], times: [1024, 1048576]}
  - {words: [mb, megabyte, megabytes], times: [1000000, 1048576]}
  - {words: [gib, gb, gigabyte, gigabytes], times: [1000000000, 1073741824]}
  - {words: [khz, thousand], times: [1000]}
  - {words: [mhz, million], times: [1000000]}
  - {words: ["%", percent], times: [0.01]}

words:
  more: [more, greater, larger, longer, higher, bigger, older]
  less: [less, fewer, smaller, shorter, lower]
  exceed: [exceed, exceeds, exceeding, above, over, beyond]
  at_most: [at most, up to and including, up to, a maximum of, limited to, "<=", ≤]
  at_least: [at least, a minimum of, reaches, ">=", ≥]
  equals: [is, are, be, equals, equal, "=", "==", "===", is set to, be set to, of, ":"]
  default: [default, defaults, defaulting]
  verb_of_bound: [is, are, be, was, shall be, must be, shall, must, has, holds]

claims:
  bound.at_most:
    - "({about: IDENTIFIER} <verb_of_bound>?)? [(<at_most> | <less> than or equal to) {value: NUMBER | CONSTANT}]"
    - "[{value: NUMBER} .. or <less>]"
    - "(between | from | range | values) NUMBER (and | to | through | '-' | '–' | '..=') {value: NUMBER}"
  bound.at_least:
    - "({about: IDENTIFIER} <verb_of_bound>?)? [(<at_least> | <more> than or equal to) {value: NUMBER | CONSTANT}]"
    - "[{value: NUMBER} .. or (<more> | above)]"
    - "(between | from | range | values) {value: NUMBER} (and | to | through | '-' | '–' | '..=') NUMBER"
  bound.above:
    - "[{about: NAME | WORD} '>' {value: NUMBER | CONSTANT}]"
    - "({about: IDENTIFIER} <verb_of_bound>?)? [(<exceed> | <more> than) {value: NUMBER | CONSTANT}]"
  bound.below:
    - "[{about: NAME | WORD} '<' {value: NUMBER | CONSTANT}]"
    - "({about: IDENTIFIER} <verb_of_bound>?)? [(below | under | <less> than) {value: NUMBER | CONSTANT}]"
  # The limit is no number and no constant, so the comparison can only be watched.
  bound.relative:
    - "[<exceed> | (<more> | <less>) than | <be> (<more> | <less>) $ | at most | at least | up to | negative | positive] !NUMBER !CONSTANT !or"

  # A place or a width in a layout is seldom a constant of the code, though constants with its words are near.
  value.position:
    - "(bit | bits | byte | bytes | offset | position | index) {value: NUMBER}"
    - "(bit | bits | byte | bytes) NUMBER ('-' | '–' | to | through | '..') {value: NUMBER}"
  value.default:
    - "{about: IDENTIFIER} <variable>? <modal>? <default> to {value: NUMBER | QUOTE | LITERAL | <flag_or_null>}"
    - "{about: IDENTIFIER} <variable>? '('? default ':'? {value: NUMBER | QUOTE | <flag_or_null>}"
    - "default value? (of | for)? <article>? {about: IDENTIFIER} <variable>? <modal>? <equals> {value: NUMBER}"
    - "{about: IDENTIFIER} <modal>? <equals> {value: NUMBER | QUOTE | <flag_or_null>} (by default | unless)"
  value.stated:
    - "{about: IDENTIFIER} <variable>? (<modal>? <equals> | '(' | ',') {value: NUMBER}"
    - "{value: NUMBER} WORD? '(' {about: IDENTIFIER} ')'"
  value.status:
    - "(http | status) (status | code | error)? {value: NUMBER}"
    - "(respond | responds | answer | answers | answered | reply | replies) .. with <article>? {value: NUMBER}"
    - "{value: NUMBER} (status | response)"
  value:
    - "{value: NUMBER}"

examples:
  "``MAX_RETRIES`` shall be 3, for up to 64 bytes (``kMaxSize``).": ["value.stated: 3", "value.stated: 64 bytes"]
  "``port`` defaults to 8,080, ``rate`` (default: 0x7E) is kept, and ``idle`` is 6 hours by default.":
    ["value.default: 8,080", "value.default: 0x7E", "value.default: 6 hours"]
  "The default of ``timeout`` is 100ms.": ["value.default: 100ms"]
  "It allows five requests in one minute, -1.5 °C, and the 3rd one.": ["value: five", "value: one minute", "value: -1.5"]
  "It raises when load > 100 or load < 5.": ["bound.above: load > 100", "bound.below: load < 5"]
  "It takes no fewer than 2 and not more than 8 bytes.": ["not bound.below: fewer than 2", "not bound.above: more than 8 bytes"]
  "``size`` shall be at most ``MAX_SIZE``, and at least 1.": ["bound.at_most: at most MAX_SIZE", "bound.at_least: at least 1"]
  "It drops 7 payload bytes or fewer, and 9 or more.": ["bound.at_most: 7 payload bytes or fewer", "bound.at_least: 9 or more"]
  "It is a number from 32 to 64.": ["bound.at_least: 32", "bound.at_most: 64"]
  "A payload that is larger than the buffer is refused.": ["bound.relative: larger than"]
  "It sends HTTP 429, responds with 504, or gives a 500 status.": ["value.status: 429", "value.status: 504", "value.status: 500"]
  "It is in bits 16-31.": ["value.position: 16", "value.position: 31"]
