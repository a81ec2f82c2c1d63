# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: trace.exception_named
summary: An exception that a file raises is named by one of its requirements.
why: Each way to fail is behaviour that callers depend on, and the part of it that requirements most often leave out.
severity: warning
enabled: "${config.sources}"
params:
  allow:
    default: [AssertionError, NotImplementedError, StopIteration, StopAsyncIteration, SystemExit]
    doc: Exceptions that need no requirement.
for: traced_files
given:
  - use: file_has_requirements
each:
  facts: raise
  # Variables, and the functions that build errors, are no errors of their own.
  where:
    any: [{matches: {name: '^(?:k|err)?[A-Z]'}}, {is: {qualifier: std}, matches: {name: _}}]
    not: {any: [{is: {qualifier: [fmt, errors]}}, {is: {name: [Self, ERR_PTR]}}, {matches: {name: '^(?:Make|Create|New|To|As)?(?:Unexpected|Error|Status|Failure)$'}, is: {source.language: [C, C++]}}]}
steps:
  - set:
      first: {facts: raise, with: {name: "${name}"}, limit: 1}
      variant: {facts: raise, with: {qualifier | after_last('::'): "${name}"}, where: {matches: {name: '^k?[A-Z]'}}, limit: 1}
    if: {any: [{is: {name: "${param.allow}"}}, {has: variant}, {not: {is: {line: "${first.line}", column: "${first.column}"}}}]}
    skip: it is allowed, or judged elsewhere
  - if:
      is: {source.language: [C, C++]}
      any: [{matches: {name: '^k[A-Z]|^[A-Z0-9_]+$'}}, {has: qualifier, not: {is: {qualifier: std}}}]
      not: {has: {match: '(?i:err|fail|fault|invalid|exception|status)|^E[A-Z0-9]+$|E_|_E[A-Z]', in: [name, qualifier]}}
    skip: a returned constant that does not look like an error
  - if: {has: {from: all_needs, with: {code_paths: "${subject.path}", code_names: "${name}"}}}
    pass: "${found.id} names it"
  - fail: "no requirement of ${subject.path} names ${name}, which it raises"
    label: not specified
    help: "Say in a requirement when ${name} is raised."
examples:
  - body: The stop function shall close the valve.
    source: |
      def stop(valve):
          if valve.stuck: raise ValveStuck()
          if valve.open: raise ValveStuck()
    expect: fail
    marks: [ValveStuck]
  - body: The stop function shall raise ``ValveStuck`` when the valve stays open.
    source: |
      def stop(valve):
          if valve.open: raise ValveStuck()
    expect: pass
    says: REQ_EXAMPLE names it
  - body: It returns the error ``Late``.
    source_path: a.rs
    source: "fn f() { x.ok_or(Kind::Late)?; Err(Kind::Lost) }"
    expect: fail
    marks: [Lost]
  - {body: It stops., source_path: a.c, source: "int f() { return x ? ERR_PTR(-EBUSY) : MAX_SPEED; }", expect: fail, marks: [EBUSY]}
  - {body: It stops., source_path: a.cpp, source: "void f() { throw std::range_error(a); }", expect: fail, marks: [range_error]}
  - {body: It stops., source_path: a.go, source: "func f() error { return errors.New(a) }", expect: skip}
  - {body: It stops., source: raise NotImplementedError, expect: skip}
  - {body: It stops., files: {a.py: raise Late}, expect: skip}
  - {body: It returns the error kBusy., source_path: a.cpp, source: "R f() { return MakeUnexpected(Error::kBusy); }", expect: pass}
