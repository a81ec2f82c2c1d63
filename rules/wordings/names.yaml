# yaml-language-server: $schema=../../schemas/wordings.v1.schema.json
words:
  call: [call, calls, invoke, invokes]
  use: [use, uses, wrap, wraps, extend, extends, subclass, subclasses]
  definition: [function, method, class]
  variable: [parameter, parameters, argument, field, fields, attribute, option, setting, property, flag, constant, member]
  framework: [pydantic, dataclass, dataclasses, attrs class, attrs classes, typeddict, typeddicts, serde, zod, lombok]

claims:
  framework:
    - "{name: <framework>}"
  name.call:
    - "<call> <article>? <definition>? {name: IDENTIFIER, ...}"
  name.use:
    - "<use> <article>? {name: CALL, ...}"
  # The sentence says that these are code, so they have to exist.
  name.symbol:
    - "(<raise> | <use> | <call>) <article>? !CAPITALS !<framework> {name: TYPE}"
    - "{name: IDENTIFIER} <definition>"
    - "!PART {name: CALL}"
  name.variable:
    - "{name: IDENTIFIER, ...} <variable>"
    - "<variable> ':'? ITEM? {name: IDENTIFIER, ...}"
  name.part:
    - "{name: PART}"
  name:
    - "!<framework> {name: IDENTIFIER}"
  # These may be ordinary words, so they count only where the code has them.
  name.word:
    - "!<article> !<filler> {name: WORD} <definition>"

phrases:
  # A findings object judges every literal, and not only those that are names.
  literal:
    - "!IDENTIFIER {name: LITERAL}"

examples:
  "It calls ``flush`` and close().": ["name.call: flush", "name.call: close()"]
  "It shall not use ``unwrap()``.": ["not name.use: unwrap()"]
  "The load_rows function wraps a Socket, as open_port() does.": ["name.symbol: load_rows", "name.symbol: Socket", "name.symbol: open_port()"]
  "It reads the ``rate`` parameter and the fields ``low`` and ``high``.": ["name.variable: rate", "name.variable: low", "name.variable: high"]
  "It gives ``crc.rotate(bits)``.": ["name.symbol: crc.rotate(bits)", "name.part: bits"]
  "It stops above MAX_BAR or kLimit, e.g. on IPv6 at 5 kHz, for all file(s).": ["name: MAX_BAR", "name: kLimit"]
  "The hash function shall run.": ["name.word: hash"]
  "It is a Pydantic model, and cannot use Zod.": ["framework: Pydantic", "not framework: Zod"]
  "It takes ``--dry-run``.": ["literal: --dry-run"]
