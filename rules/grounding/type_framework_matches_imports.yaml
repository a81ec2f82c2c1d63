# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.type_framework_matches_imports
summary: A type framework that the requirement names is used by the cited file.
why: '"A Pydantic model" promises validation that a dataclass does not give. Such claims are easy to assume and rarely reread.'
for: checked_needs
let:
  imports: {facts: import}
  decorators: {facts: decorator}
  used:
    - {from: imports, where: {matches: {module: '^pydantic(\.|$)'}}, set: {framework: Pydantic}}
    - {from: decorators, where: {matches: {name: '(^|\.)dataclass$'}}, set: {framework: dataclass}}
    - {from: imports, with: {module: dataclasses}, set: {framework: dataclass}}
    - {from: decorators, where: {matches: {name: '^attrs?(\.|$)'}}, set: {framework: attrs}}
    - {from: imports, where: {matches: {module: '^attrs?(\.|$)'}}, set: {framework: attrs}}
    - {from: imports, with: {name: TypedDict, module: [typing, typing_extensions]}, set: {framework: TypedDict}}
    - facts: [inherit, call]
      with: {name: TypedDict}
      where:
        has:
          from: imports
          with: {module: [typing, typing_extensions], name: ["${qualifier}", "*"]}
      set: {framework: TypedDict}
    - {from: imports, where: {matches: {module: '^(::)?serde(_[a-z]+)?(::|$)'}}, set: {framework: serde}}
    - {from: decorators, where: {matches: {name: '^serde\b|^(Serialize|Deserialize)$'}}, set: {framework: serde}}
    - {from: imports, where: {matches: {module: '^zod(/|$)'}}, set: {framework: Zod}}
    - {from: imports, where: {matches: {module: '^lombok(\.|$)'}}, set: {framework: Lombok}}
    - {from: decorators, where: {matches: {name: '^lombok\.'}}, set: {framework: Lombok}}
given:
  - use: tie_parsed
each:
  from: claims
  with: {kind: framework}
  set:
    framework:
      values: [Pydantic, dataclass, attrs, TypedDict, serde, Zod, Lombok]
      where: {has: {text: "${item | lower}", in: outer | lower}}
steps:
  - if: {has: negated}
    evidence: {from: used, with: {framework: "${framework}"}}
    fail: "the requirement rules out ${text}, but ${found.path} uses it"
    label: ruled out
    help: "Take ${framework} out of the code, or change the requirement."
    related: [{at: found, say: "${framework} is used here"}]
  - evidence: {from: used, with: {framework: "${framework}"}}
    pass: "${framework} is used at ${found.path}:${found.line}"
    related: [{at: found, say: "${framework} is used here"}]
  - if: {not: {has: commitment}}
    skip: "${framework} is only ruled out, or mentioned"
  - use: unless_out_of_sight
  - fail:
      - "the requirement says ${text}, but ${subject.tied_sources.path} uses ${used.framework}"
      - "the requirement says ${text}, but ${subject.tied_sources.path} uses no type framework"
    label: not used by the code
    help:
      - "Write ${used.framework} in place of ${text}, or move the code to ${framework}."
      - "Drop the mention of ${text}, or cite the file that defines the type."
    related: [{at: used | first, say: "${used.framework | first} is used here"}]
if_none: {skip: no type-framework claim in body}
examples:
  - body: Row shall be a Pydantic model.
    source: |
      from dataclasses import dataclass

      @dataclass
      class Row: ...
    expect: fail
    marks: [Pydantic]
    says: uses dataclass
  - body: Row shall be a Pydantic model.
    source: |
      from pydantic import BaseModel

      class Row(BaseModel): ...
    expect: pass
    says: Pydantic is used
  - {body: It is an ATTRS class., source: "import attr\n@attr.s\nclass A: pass", expect: pass, says: attrs is used}
  - {body: It is a TypedDict., source: from typing import TypedDict, expect: pass, says: TypedDict is used}
  - {body: It is a typeddict., source: "import typing as t\nclass A(t.TypedDict): pass", expect: pass, says: TypedDict is used}
  - {body: It is a TypedDict., source: "import typing  # TypedDict", expect: fail, says: no type framework}
  - {body: It shall not use Pydantic., source: x = 1, expect: skip}
  - body: It is read with serde.
    source_path: row.rs
    source: "use serde::Deserialize;\n#[derive(Deserialize)]\nstruct Row;\n"
    expect: pass
    says: serde is used
  - {body: It is a Zod schema., source_path: row.ts, source: 'import { z } from "zod";', expect: pass, says: Zod is used}
  - body: It uses Lombok.
    source_path: Row.java
    source: "import lombok.Data;\n@lombok.Value class Row {}\n"
    expect: pass
    says: Lombok is used
  - {body: It cannot use Pydantic., source: x = 1, expect: skip}
  - {body: It cannot use Pydantic., source: import pydantic, expect: fail, says: rules out Pydantic}
