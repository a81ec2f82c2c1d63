# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.role_detached
summary: The content of a role follows its name directly.
why: With anything between them, the name is printed as text and the content links nowhere.
for: faulty_rst_documents
each:
  match: '(?<![\w`:])(?P<name>(?P<role>(?::[A-Za-z][\w.+-]*)+):(?P<gap>:| +))`[^`\s][^`]*`'
  in: loose_roles
steps:
  - if: {is: {gap: ":"}}
    fail: "the role ${role}: has a colon too many"
    help: Remove one colon.
    fix: "${role}:"
  - if: {is: {role | after_last(':'): "${known_roles}"}}
    fail: "there is a space between the role ${role}: and its content"
    help: Remove the space.
examples:
  - {rst: "Call :func::`stop`.\n", expect: fail, fixed: "Call :func:`stop`.\n"}
  - {rst: "Call :func: `stop`.\n", expect: fail, marks: [":func: "]}
  - {rst: "Set :speed: `high`.\n", expect: pass}
