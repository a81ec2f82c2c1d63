# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: review.version_unchanged
summary: A need whose text changes gets a new `:version:`, where links pin versions.
why: >-
  A link such as `REQ_1[version==2]` is meant to break when its target changes, and does so only if the version is
  raised. This runs with `--changed-since`. It is a warning for a need that no link of this project pins.
for: {from: review_faults, with: {kind: [pinned_version, version]}}
steps:
  - if: {is: {kind: pinned_version}}
    fail: "the text of ${id} has changed, but it is still version ${text}, which links pin"
    label: unchanged
    help: Raise the version, then read each need that pins it and raise its pin.
    related: [{at: pointers, say: "${found}"}]
  - fail: "the text of ${id} has changed, but it is still version ${text}"
    severity: warning
    label: unchanged
    help: Raise the version, since other projects may pin it.
examples:
  - rst: ".. req:: Has 32 bits\n   :id: REQ_1\n   :version: 2\n\n.. spec:: S\n   :id: SPEC_1\n   :links: REQ_1[version==2]\n"
    earlier_files: {index.rst: ".. req:: Has 64 bits\n   :id: REQ_1\n   :version: 2\n"}
    expect: fail
    says: which links pin
  - rst: ".. req:: Has 32 bits\n   :id: REQ_1\n   :version: 3\n\n.. spec:: S\n   :id: SPEC_1\n   :links: REQ_1[version==3]\n"
    earlier_files: {index.rst: ".. req:: Has 64 bits\n   :id: REQ_1\n   :version: 2\n"}
    expect: pass
  - rst: ".. req:: R\n   :id: REQ_1\n\n.. spec:: New\n   :id: SPEC_1\n   :version: 1\n   :links: REQ_1[version==2]\n"
    earlier_files: {index.rst: ".. spec:: Old\n   :id: SPEC_1\n   :version: 1\n"}
    expect: fail
    says: other projects may pin it
