# yaml-language-server: $schema=../../schemas/wordings.v1.schema.json
words:
  raise: [raise, raises, raising, throw, throws, throwing, re-raise, re-raises, rethrow, rethrows]
  raised: [raised, thrown, re-raised, rethrown]
  return: [return, returns, returning, yield, yields]
  error: [error, errors, exception, error code, error codes, error value, status, status code, result code, return code, code]
  fail: [fail, fails, failing, abort, aborts, aborted, reject, rejects, rejected, refuse, refuses, refused, panic, panics]
  lead_to: [cause, causes, result in, results in, lead to, leads to, produce, produces, trigger, triggers, give, gives]
  report: [report, reports, reported, signal, signals, signalled, signaled, emit, emits, set, sets]
  # Capitals that say which sort of error is meant, and name none.
  sort_of_error: [http, io, crc, tcp, tls, ssl, os, api, json, xml, sql, can, dns, url]
  when: [if, when, "on", upon, for, otherwise, unless, in case]

claims:
  error:
    - "<raise> <article>? new? (<error> (of type)?)? !(CAPITALS (<error> | alarm | event | NUMBER)) {name: TYPE, ...}"
    - "<raise> ... ':' ITEM? {name: ERROR, ...}"
    - "<raise> ... (',' | and | or | ';') <article>? {name: ERROR} <when>"
    - "<raise> ... (',' | and | or | ';') <article>? !WORD {name: TYPE} <when>"
    - "{name: TYPE, ...} <error>? <be> <raised>"
    - "<return> <article>? (error | errors) (code | codes)? '-'? !<sort_of_error> {name: TYPE, ...}"
    - "<return> <article>? !<sort_of_error> {name: TYPE, ...} (error | errors)"
    - "(<return> | <lead_to>) <article>? (<error>? ERROR? TYPE? (of | with) (kind | type | code)?)? '-'? {name: ERROR, ...}"
    - "<fail> .. with <article>? <error>? '-'? {name: ERROR | CONSTANT, ...}"
    - "{name: ERROR, ...} <error>? <be> returned"
  # The code may hand these on in any way: through a field, a callback or `errno`.
  error.reported:
    - "<report> ... (as | with | under | to)? <article>? <error>? {name: ERROR, ...} $"
    - "<report> .. (result | status | error | code) to? {name: CONSTANT, ...}"
    - "(<report> | send | sends) <article>? {name: CONSTANT, ...} error"
    - "error (code | packet | frame | response)? ':'? {name: CONSTANT | ERROR, ...}"
    - "(end | ends | complete | completes | terminate | terminates) with <article>? {name: ERROR, ...}"
    - "<fail> with <article>? !WORD {name: TYPE, ...}"
    - "errno .. {name: ERROR, ...}"

examples:
  "It throws a Late, an ``errors.Early(1)``, or Lost and Jama is told.": ["error: Late", "error: errors.Early(1)", "error: Lost"]
  "It raises an HTTP error.": [error]
  "It shall raise:\n- ``LateError`` when slow\n- LostError: no answer": ["error: LateError", "error: LostError"]
  "It raises Late on a slow answer, LostError when none comes, and ``Garbled`` otherwise.":
    ["error: Late", "error: LostError", "error: Garbled"]
  "It raises Late when it catches OSError or KeyError.": ["error: Late"]
  "A ``Late`` exception shall be thrown.": ["error: Late"]
  "It returns the error ``Code::kBusy``. Return BUFFER_OVERFLOW error code.": ["error: Code::kBusy", "error: BUFFER_OVERFLOW"]
  "It returns ``Err(E::Cold)`` or returns ``Mode::Dry``.": ["error: Err(E::Cold)"]
  "Zero shall cause a ValueError.": ["error: ValueError"]
  "A boolean shall be rejected with a ``ValueError``. It fails with EINVAL.": ["error: ValueError", "error: EINVAL"]
  "Otherwise ErrLate is returned.": ["error: ErrLate"]
  "That is reported to the caller as ``ErrorCode::kLate``.": ["error.reported: ErrorCode::kLate"]
  "It leaves errno at EBUSY for the caller.": ["error.reported: EBUSY"]
  "Set protocol result RESULT_LATE. It sends an ``OUT_OF_SPACE`` error. Error code: WS_LATE.":
    ["error.reported: RESULT_LATE", "error.reported: OUT_OF_SPACE", "error.reported: WS_LATE"]
  "It ends with a CancelledError, or is rejected with ``Folded``.": ["error.reported: CancelledError", "error.reported: Folded"]
