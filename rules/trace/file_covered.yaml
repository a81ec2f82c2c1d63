# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: trace.file_covered
summary: A source file with behaviour is covered by a requirement.
why: >-
  Code that no requirement covers was either never asked for or never specified. A file is covered when a need cites it,
  when a marker in it names a need, or when it declares one. Tests, and files without a function or a branch, are left out.
severity: warning
enabled: "${config.sources}"
for: traced_files
steps:
  - if: {not: {any: [{has: {facts: function, with: {has_body: true}}}, {has: {facts: branch}}]}}
    skip: it has no behaviour
  - if: {has: requirements_of_file}
    pass: "${found.id} covers it"
  - fail: "no requirement covers ${path}"
    label: not traced
    help: "Cite it with `:source_doc: ${path}`, or name a requirement in a comment, as in `req-Id: REQ_1`."
examples:
  - body: The pump shall stop.
    files: {pump.py: "def stop(): ..."}
    expect: fail
    says: no requirement covers pump.py
  - body: The pump shall stop.
    files: {pump.py: "# req-Id: REQ_EXAMPLE\ndef stop(): ..."}
    expect: pass
    says: REQ_EXAMPLE covers it
  - {body: It stops., source: "def stop(): ...", expect: pass, says: REQ_EXAMPLE covers it}
  - {body: It stops., files: {limits.py: MAX = 3, pump.h: "int stop(void);", tests/pump.py: "def a(): ..."}, expect: skip}
  - {rst: No needs., files: {pump.py: "def stop(): ..."}, expect: skip}
