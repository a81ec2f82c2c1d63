# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.role_missing_colon
summary: A role has a colon before and after its name.
why: Without both, the name is printed as text and its content links nowhere.
for: faulty_rst_documents
let:
  near_misses: {from: loose_markup, where: {matches: {text: ':(?:[A-Za-z][^ `]*)?`'}}}
each:
  - match: '(?<![^\s(\[{"''/-])(?P<name>:(?P<role>[A-Za-z](?:[\w.+-]|:(?=\w))*))`[^`\s][^`]*`'
    in: near_misses
  - match: '(?<![\w:`.+)-])(?P<name>(?P<role>(?:${list.domains}:)?[A-Za-z][\w-]*):)`[^`\s][^`]*`'
    in: near_misses
steps:
  - if: {is: {role | after_last(':'): "${known_roles}"}, matches: {before: '(?:^|[\s(])$'}}
    fail: "the role :${role}: lacks a colon"
    help: "Write :${role}: before the backtick."
    fix: ":${role}:"
  - fail: "'${name}' looks like a role that lacks a colon"
    help: "Write :${role}:, or put a space before the backtick."
examples:
  - {rst: "See :func`stop` and c:type:`Pump`.\n", expect: fail, marks: [":func", "c:type:"], fixed: "See :func:`stop` and :c:type:`Pump`.\n"}
  - {rst: "See issue:`12`.\n", expect: fail, says: looks like a role}
  - {rst: "See :func:`stop`, and ``func:`stop``` for the mistake.\n", expect: pass}
