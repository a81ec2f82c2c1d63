# yaml-language-server: $schema=../../schemas/wordings.v1.schema.json
# How English sentences are built. The reader itself asks for most of these lists, by their names.
words:
  article: [a, an, the, any]
  abbreviation: [e.g, i.e, cf, vs, approx, incl, etc, max, min, resp]
  modal: [shall, must, will, should]
  auxiliary: [shall, must, will, should, is, are, was, were, be, been, being, has, have, does, do, to]
  be: [is, are, be, been, being, gets, get, shall be, must be, will be, should be, shall not be, must not be, shall never be]
  adverb:
    [always, ever, also, then, again, first, immediately, directly, simply, instead, either, explicitly, silently,
     only, still, itself, therefore, automatically, internally, finally, afterwards, just, both, initially]
  or: [or, nor]
  conjunction: [and, or, nor]
  separator: [",", or, and, nor, /, as well as]
  clause: [if, when, while, unless, that, which, and, or, but, because, so, until, before, after]
  clause_start: [",", ";", ":", and, then, otherwise, but, "."]
  clause_end: [",", ";", ":", ".", ")", "(", if, when, while, unless, and, or, for, on, in, otherwise, by, until, as]

  # Negation. A word of `not` turns the next verb round; one of `nothing` turns round the sentence that it starts.
  not:
    [not, never, cannot, can't, don't, doesn't, won't, mustn't, isn't, aren't, neither, nor, no longer, without,
     rather than, instead of, avoid, avoids]
  light_verb: [use, uses, using, depend, depends, rely, relies, "on", contain, contains]
  nothing: ["no", none of, nothing, at no time, under no circumstances]

  # Conditions run from one of these words to a comma, a modal verb or a `consequence`.
  condition: [if, when, whenever, while, unless, where, once, in case, given, provided that, as soon as, as long as]
  alternative: [otherwise, else]
  consequence: [then, otherwise]
  circumstance: [before, after, until, during, except, for, "on", upon, in, inside, from, with, again, twice, more than]
  only: [only, no other, no others, nothing else, exactly the, exclusively]

  # What follows these is no claim, up to the end of its sentence or bracket. A label covers its paragraph.
  aside: [e.g, for example, for instance, such as, typically, usually, commonly, unlike, similar to, formerly, say]
  aside_label: [rationale, example, examples, background, reason, justification, motivation, history, source, why]
  # What follows these can be confirmed, but not contradicted.
  hedge: [may, might, could, about, approximately, roughly, optionally, possibly, like, because, since, so that, "~"]
  hedge_label: [note, notes, remark, comment, verification, see also, timing, assumption]

  standard:
    [iso, iec, ieee, rfc, en, din, sae, ansi, itu, misra, autosar, nist, fips, asil, sil, pep, cwe, cve, gdpr, posix,
     section, sections, clause, chapter, annex, appendix, article, paragraph, rule, table, figure, part, step, item,
     revision, rev, issue, ticket, python, java, "§", "#"]
  code_noun: [function, method, class, constructor, routine, macro, struct, type, middleware, procedure, helper, api, call]
  is_used: [called, invoked, used, run, executed, passed, registered, thrown, raised, returned, reported, available]
  verb:
    [returns, raises, throws, rejects, accepts, calls, checks, sets, uses, reads, writes, fails, refuses, takes, sends,
     creates, computes, validates, parses, retries, waits, logs, stops, closes, opens, panics, yields, gives, limits,
     stores, emits, reports, ignores, skips, does, never, always, only, cannot]

  # Words that say nothing of what a sentence or a line of code is about.
  filler:
    [a, an, the, of, to, in, "on", at, by, for, from, with, as, and, or, not, "no", if, when, then, else, is, are, be, been,
     it, its, this, that, these, those, shall, must, will, should, may, can, has, have, does, do, than, which, so, any,
     each, all, self, return, returns, raise, raises, throw, throws, new, const, let, var, int, static, final, public,
     private, void, def, fn, func, std, "true", "false", "null", none, nil, function, method, mut, auto, constexpr, define,
     pub, we, our, they, their, there, into, but, only, also, one]
  # Parts of a constant's name that qualify it, that give its unit, or that show it to be a time.
  cue: [default, def, max, maximum, min, minimum, limit, initial, value, val, num, number, count, size, len, length, code]
  unit_in_name: [ms, us, ns, sec, secs, seconds, millis, milliseconds, micros, microseconds, minutes, bytes, kb, mb]
  time_in_name:
    [timeout, delay, interval, period, ttl, age, duration, backoff, wait, time, lifetime, after, ms, millis, seconds,
     keepalive, deadline, sleep, expiry, threshold]

synonyms:
  default: [unless, by default, defaults, out of the box, without any, standard, not given, not specified, not configured]
  max: [maximum, at most, up to, exceed, exceeds, limit, limited, cap, capped, ceiling, more than, larger than, longer than]
  min: [minimum, at least, less than, fewer than, below, floor]
  limit: [maximum, at most, up to, exceed, exceeds]
  size: [bytes, byte, length, larger, long, shorter]
  len: [bytes, byte, size, long, longer, shorter]
  initial: [first, starts, starting]
  status: [http]

context:
  citation:
    - "<standard> '#'? {value: NUMBER, ...} (('-' | ':' | '.') NUMBER)? (('-' | ':' | '.') NUMBER)?"
    - "!IDENTIFIER !CAPITALS !status !error NAME {value: NUMBER}"
  actor:
    - "^ <article>? (free | static | public)? <code_noun>? {name: NAME, ...} <code_noun>? (<modal> | <verb>) !(be <is_used>)"
    - "^ <article>? {name: WORD | NAME} (function | method) !(<be> <is_used>) !<clause> !of WORD"
    - "^ (calling | a call to | a call of | each call to) {name: IDENTIFIER}"
  pronoun:
    - "^ it (<modal> | <verb>)"

examples:
  "If the rotor is blocked, ``Pump.stop()`` shall close the valve. It returns at once.": ["actor: Pump.stop", "pronoun: it"]
  "The grade function shall rate the pressure.": ["actor: grade"]
  "Calling stop() twice is allowed.": ["actor: stop"]
  "``cleanup()`` shall be called last.": [actor]
  "It follows ISO 26262-6 and release 1.2.3 within 5 s.": ["value: 5 s"]
  "It prints a Code 128 label of 40 bars.": ["value: 40"]
  "Any other verb, such as POST, is answered with 405.": ["value.status: 405"]
  "For others, e.g. code 9, the parser shall wait 3 s.": ["value: 3 s"]
  "Rationale: The bus takes 8 bytes. It is slow, at 125 kbit/s.": [value]
  "It waits 3 s (e.g. for 2 retries) and sends 4 frames.": ["value: 3 s", "value: 4"]
  "It shall not, under any load, raise Late. It waits rather than raise Early.": ["not error: Late", "not error: Early"]
  "It shall not log or raise Late, and Early is never raised.": ["not error: Late", "not error: Early"]
  "If it is not ready, it shall raise Late.": ["error: Late"]
  "No function shall call malloc().": ["not name.call: malloc()"]
