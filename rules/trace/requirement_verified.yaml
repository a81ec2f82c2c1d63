# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: trace.requirement_verified
summary: A requirement is verified by a test.
why: >-
  Nothing notices when an untested requirement stops holding. A test verifies one with a marker, such as `fully_verifies`,
  or as a need that is linked with it.
severity: warning
enabled: "${config.sources}"
params:
  types: {default: '(?i)(^|_)c?req(uirement)?(_|$)', doc: A regex for the types of need that are requirements.}
  test_types: {default: '(?i)test|^tc$', doc: A regex for the types of need that are tests.}
  links: {default: '(?i)verif|^test(s|ed_by)$', doc: "A regex for the link options that mean verification, either way round."}
for:
  from: needs
  where:
    any: [{matches: {type: "${param.types}"}}, {matches: {id: '^CREQ'}}, {has: source_doc}]
    not: {any: [{has: rejection}, {matches: {type: "${param.test_types}"}}]}
steps:
  - if:
      has:
        from: [incoming, {from: links, with: {verdict: [accepted, unverified, foreign_qualified]}}]
        where:
          any:
            - matches: {option: "${param.links}"}
            - matches: {holder.type: "${param.test_types}"}
            - matches: {target.type: "${param.test_types}"}
    pass: "it is verified at ${found.path}:${found.line}"
  - if:
      not: {has: code_paths}
      has: {from: incoming, where: {matches: {holder.type: "${param.types}"}}}
    skip: "${found.holder.id} refines it, and is to be verified in its place"
  - fail: "no test verifies ${id}"
    label: not verified
    help: 'Mark a test with `fully_verifies=["${id}"]` or `RecordProperty("FullyVerifies", "${id}")`.'
examples:
  - body: The pump shall stop.
    files: {test_pump.py: "def test_stop(): ..."}
    expect: fail
    marks: [REQ_EXAMPLE]
  - body: The pump shall stop.
    files:
      test_pump.py: |
        @add_test_properties(fully_verifies=["REQ_EXAMPLE"])
        def test_stop(): ...
    expect: pass
    says: verified at test_pump.py:1
  - {body: It stops., files: {a.py: "# req-Id: REQ_EXAMPLE"}, expect: fail}
  - {body: It stops., options: {id: CREQ_STOP}, type: spec, expect: fail}
  - rst: |
      .. req:: Safe
         :id: REQ_SAFE

      .. req:: Stop
         :id: REQ_STOP
         :links: REQ_SAFE

      .. req:: Dry
         :id: REQ_DRY
         :links: TEST_STOP

      .. test:: Stop
         :id: TEST_STOP
         :source_doc: test_pump.py
         :links: REQ_STOP
    expect: pass
    says: it is verified
