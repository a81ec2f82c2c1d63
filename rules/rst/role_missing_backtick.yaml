# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.role_missing_backtick
summary: The content of a role has a backtick at both ends.
why: An open role takes in all the text up to the next closing backtick.
for: faulty_rst_documents
each:
  - match: '(?<![\w`])(?P<name>(?::[A-Za-z][\w.+-]*)+:`(?![`\s])[^`\s]*?)(?:[.,;]?\z|[.,;]?\s[^`]*\z|(?:[\s(/][^`]*?)?(?:[\s(/]|:[\w.+-]+:)(?=`[^\s.,;]))'
    in: loose_roles
    set: {end: closing}
  - match: '(?<![\w`])(?P<name>(?::[A-Za-z][\w.+-]*)+:[^`\s:][^`:]*(?<![\s(])`)(?![`\w])'
    in: loose_roles
    set: {end: opening}
steps:
  - fail: "the role has no ${end} backtick"
    help: "Put a backtick before and after its content, as in :func:`name`."
yields_to: [rst.role_extra_backtick, rst.role_missing_colon]
examples:
  - {rst: "Call :func:`stop.\n", expect: fail, marks: [":func:`stop"], says: closing}
  - {rst: "Call :func:`stop and :func:`start`.\n", expect: fail, marks: [":func:`stop"]}
  - {rst: "Call :func:stop` now.\n", expect: fail, marks: [":func:stop`"], says: opening}
  - {rst: "Call :ref:`the long\nway <way>` or `this`.\n", expect: pass}
