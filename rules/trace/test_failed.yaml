# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: trace.test_failed
summary: No test that verifies a need has failed.
why: >-
  A failed test is evidence against the need. The results come from `--test-results` or the setting
  `trace.test_results`. A test with parameters fails if one of its cases does.
for: needs_with_test_results
let:
  failed: {from: tests, with: {result: failed}}
  first: {from: failed, limit: 1}
steps:
  - if: {count: failed > 1}
    fail: "${failed | count} tests of ${id} failed, such as ${first.text}"
    label: its tests failed
    related: &failure
      - {at: first, say: ["failed: ${first.case.message}", failed]}
    help: &help Mend the code or the test, and run the tests again. The failure is recorded at ${first.case.path}:${first.case.line}.
  - if: {has: failed}
    fail: "the test of ${id} failed: ${first.text}"
    label: its test failed
    related: *failure
    help: *help
  - pass: none of its tests failed
examples:
  - body: The pump shall stop.
    files:
      creqlint.toml: &settings "trace.test_results = ['results.xml']"
      test_pump.py: &tests "# @verifies REQ_EXAMPLE\n\ndef test_stop(): ...\ndef test_halt(): ..."
      results.xml: |
        <testsuite>
          <testcase classname="test_pump" name="test_stop[1]"/>
          <testcase classname="test_pump" name="test_stop[2]"><failure message="still turning"/></testcase>
        </testsuite>
    expect: fail
    marks: [REQ_EXAMPLE]
    says: ["failed: test_pump.py::test_stop", "failed: still turning", "results.xml:3"]
  - body: The pump shall stop.
    files:
      creqlint.toml: *settings
      test_pump.py: *tests
      results.xml: |
        <testsuite>
          <testcase classname="test_pump" name="test_stop"><error/></testcase>
          <testcase classname="test_pump" name="test_halt"><failure/></testcase>
        </testsuite>
    expect: fail
    says: 2 tests of REQ_EXAMPLE failed
  - body: The pump shall stop.
    files:
      creqlint.toml: *settings
      test_pump.py: *tests
      results.xml: <testsuite><testcase classname="test_pump" name="test_stop"/></testsuite>
    expect: pass
  - {body: The pump shall stop., files: {test_pump.py: *tests}, expect: skip}
