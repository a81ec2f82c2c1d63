# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.forbidden_absent
summary: The code neither calls nor raises what the requirement rules out.
why: >-
  "Shall never call malloc()" is easy to break from far away. Where the ban holds only under a condition, the call may
  be on another path, so then it is not contradicted.
for: checked_needs
given:
  - use: tie_compared
each:
  - {from: claims, with: {kind: name, form: [call, use], negated: true}, set: {sites: {facts: call, in: scope, with: {name: "${name}"}}}}
  - {from: claims, with: {kind: error, negated: true}, set: {sites: {facts: raise, in: scope, with: {name: "${name}"}}}}
steps:
  - if: {any: [{has: conditional}, {has: in_condition}, {has: hedged}]}
    evidence: sites
    skip: "${name} is at ${found.path}:${found.line}, but is ruled out only in some cases"
  - evidence: {from: sites, where: {any: [{not: {has: outer.qualifier}}, {not: {has: qualifier}}, {has: {word: "${qualifier}", in: outer.text}}]}}
    fail: "the requirement rules out ${text}, but ${found.scope | or(found.path)} has it"
    label: ruled out
    help: "Take ${name} out of the code, or change the requirement."
    related: [{at: found, say: "${name} is here"}]
  - if: {any: [{has: doubt}, {has: gap}, {has: {word: "${name}", in: [scope, surroundings], with: {role: use}}}]}
    skip: "${name} is not seen in the scope, but may still be reached"
  - evidence: focus
    pass: "nothing in the scope has ${name}"
examples:
  - body: The parser shall never call malloc().
    source_path: a.c
    source: "void grow(void) { p = malloc(8); }"
    expect: fail
    marks: [malloc()]
  - body: The parser shall never call malloc().
    source_path: a.c
    source: "void grow(void) { p = pool_take(8); } /* not malloc() */"
    expect: pass
    says: nothing in the scope has malloc
  - {body: The stop function shall not raise Late., source: "def stop(): check()\ndef check(): raise Late", expect: fail}
  - {body: "If the link is null, it shall not call send().", source: send(), expect: skip}
  - {body: It shall not call ``net.close()``., source: file.close(), expect: skip}
