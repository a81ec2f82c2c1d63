# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: trace.function_named
summary: A public function is named by one of its file's requirements.
why: >-
  A file can be cited while most of what it offers goes unspecified. A function is named by a word of a requirement's
  title or body, by `path::name`, or by a marker in or above it.
severity: warning
enabled: "${config.sources}"
params:
  allow: {default: [main], doc: Functions that need no requirement.}
for: traced_files
given:
  - use: file_has_requirements
each: {facts: function, with: {public: true, has_body: true}}
steps:
  - if: {any: [{is: {name: "${param.allow}"}}, {matches: {name: '^~|^operator\b'}}]}
    skip: it needs no requirement
  - if: {has: {from: all_needs, with: {code_paths: "${subject.path}", code_names: "${name}"}}}
    pass: "${found.id} names it"
  - fail: "no requirement of ${subject.path} names the public function ${scope}"
    label: not specified
    help: "Write a requirement for ${name}, or make it private."
examples:
  - body: The stop function shall close the valve.
    source: |
      def stop(): ...
      def drain(): ...
    expect: fail
    marks: [drain]
  - body: The stop function shall close the valve.
    source: |
      def stop(): ...
      def _drain(): ...
    expect: pass
    says: REQ_EXAMPLE names it
  - {body: It stops., files: {a.rs: "// req-Id: REQ_EXAMPLE\npub fn halt() {}"}, expect: pass, says: names it}
  - {body: It stops., source_path: a.cpp, source: "A::~A() {}\nint main() {}", expect: skip}
  - {body: It stops., files: {a.py: "def drain(): ..."}, expect: skip}
