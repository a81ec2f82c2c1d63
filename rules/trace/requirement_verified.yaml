# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: trace.requirement_verified
summary: A requirement is verified by a test.
why: >-
  Nothing notices when an untested requirement stops holding. A test verifies one with a marker, such as `fully_verifies`,
  or as a need that is linked with it. One that is skipped or only partial does not, and with test results it has to pass.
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
let:
  own_tests:
    from: tests
    where:
      any:
        - not: {has: link}
        - matches: {link.option: "${param.links}"}
        - matches: {link.holder.type: "${param.test_types}"}
        - matches: {link.target.type: "${param.test_types}"}
        - is: {link.option: "${config.trace.test_links}"}
        - is: {link.holder.type: "${config.trace.test_types}"}
        - is: {link.target.type: "${config.trace.test_types}"}
  missing: {from: own_tests, where: {has: is_missing}}
steps:
  - if: {is: {test_result: failed}}
    skip: one of its tests failed, which is a finding of its own
  - if: {count: own_tests == 1, has: missing}
    fail: "${id} is not verified: the results lack ${found.text}"
    label: not verified
    related: [{at: found, say: not run}]
    help: Run the test, and give its results with `--test-results`.
  - if: {has: missing}
    fail: "${id} is not verified: the results lack ${missing | count} of its ${own_tests | count} tests, such as ${found.text}"
    label: not verified
    related: [{at: found, say: not run}]
    help: Run all of its tests, and give their results with `--test-results`.
  - if: {has: {from: own_tests, where: {has: counts, not: {has: is_partial}}}}
    pass: "it is verified at ${found.path}:${found.line}"
  - if: {has: {from: own_tests, where: {has: counts}}}
    fail: "${id} is only partially verified, by ${found.text}"
    label: partially verified
    related: [{at: found, say: verifies a part of it}]
    help: Add a test that verifies it fully, or mark one of its tests so once they cover all of it.
  - if: {has: own_tests}
    fail: "no test verifies ${id}: ${found.text} is skipped"
    label: not verified
    related: [{at: found, say: skipped}]
    help: Switch the test on.
  # The parameters may name links that the settings do not.
  - if:
      has:
        from: [incoming, {from: links, with: {verdict: [accepted, unverified, foreign_qualified]}}]
        where:
          is: {origin: link}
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
    says: verified at test_pump.py:2
  - body: The pump shall stop.
    files: {test_pump.py: "@pytest.mark.skip\n@pytest.mark.verifies('REQ_EXAMPLE')\ndef test_stop(): ..."}
    expect: fail
    says: test_pump.py::test_stop is skipped
  - body: The pump shall stop.
    files: {pump_test.cpp: 'TEST(Pump, Stops) { RecordProperty("PartiallyVerifies", "REQ_EXAMPLE"); }'}
    expect: fail
    says: only partially verified, by pump_test.cpp::Pump.Stops
  - body: The pump shall stop.
    files:
      creqlint.toml: &settings "trace.test_results = ['results.xml']"
      test_pump.py: &test "# @verifies REQ_EXAMPLE\ndef test_stop(): ..."
      results.xml: <testsuite/>
    expect: fail
    says: the results lack test_pump.py::test_stop
  - body: The pump shall stop.
    files:
      creqlint.toml: *settings
      test_pump.py: "# @verifies REQ_EXAMPLE\n\ndef test_stop(): ...\ndef test_halt(): ..."
      results.xml: <testsuite><testcase classname="test_pump" name="test_stop"/></testsuite>
    expect: fail
    says: the results lack 1 of its 2 tests, such as test_pump.py::test_halt
  - body: The pump shall stop.
    files:
      creqlint.toml: *settings
      test_pump.py: *test
      results.xml: <testsuite><testcase classname="test_pump" name="test_stop"><failure/></testcase></testsuite>
    expect: skip
  - rst: &linked ".. req:: Stop\n   :id: REQ_STOP\n\n.. spec:: Trial\n   :id: SPEC_TRIAL\n   :links: REQ_STOP\n"
    params: {links: ^links$}
    expect: pass
  - {rst: *linked, params: {test_types: ^spec$}, expect: pass}
  - {rst: ".. req:: Stop\n   :id: REQ_STOP\n   :links: SPEC_1\n\n.. spec:: Trial\n   :id: SPEC_1\n", params: {test_types: ^spec$}, expect: pass}
  - {rst: *linked, params: {links: ^links$}, files: {creqlint.toml: "trace.test_types = ['spec']"}, expect: pass}
  - {rst: *linked, files: {creqlint.toml: "trace.test_links = ['links']"}, expect: pass}
  - {rst: *linked, files: {creqlint.toml: "trace.test_types = ['spec']"}, expect: pass}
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
