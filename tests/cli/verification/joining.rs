//! Which test a case is of, and which tests a marker speaks for.

use serde_json::json;

use super::*;
use crate::support::repository;

/// The outcomes for a project of `fixtures/test_results`, whose XML a real runner wrote.
fn outcomes_of_runner(runner: &str) -> Vec<String> {
    let project = Project::copy_of(&format!("fixtures/test_results/{runner}"));
    project.write("index.rst", std::fs::read(repository("fixtures/test_results/index.rst")).unwrap());
    project.write("creqlint.toml", "trace.test_results = ['results.xml', 'TEST-*.xml']\n");
    let matrix = matrix_of(&project, &[]);
    assert!(!matrix["notes"].to_string().contains("matched"), "{}", matrix["notes"]);
    outcomes(&matrix)
}

#[test]
fn pytest_results_reach_their_needs() {
    let expected = [
        "REQ_PASSES passed: test_starts",
        "REQ_FAILS failed: test_stops",
        "REQ_SKIPPED skipped: test_primes",
        "REQ_SKIPPED_LATE skipped: test_drains",
        "REQ_CASES_PASS passed: test_names",
        "REQ_CASE_FAILS failed: test_pressure",
        "REQ_GROUP passed: TestValve.test_opens, TestValve.test_stops",
        "REQ_FILE passed: test_stops, test_turns",
        "REQ_TWIN passed: test_stops",
        "REQ_NOT_RUN not run: test_slow",
        "REQ_RECORDED passed: test_logs",
    ];
    assert_eq!(outcomes_of_runner("pytest"), expected);
}

#[test]
fn gtest_results_reach_their_needs() {
    let expected = [
        "REQ_PASSES passed: Pump.Starts",
        "REQ_FAILS failed: Pump.Stops",
        "REQ_SKIPPED skipped: Pump.DISABLED_Primes",
        "REQ_SKIPPED_LATE skipped: Pump.Drains",
        "REQ_CASES_PASS passed: Sizes.AreKnown",
        "REQ_CASE_FAILS failed: Pressure.IsSafe",
        "REQ_GROUP passed: Valve.Opens, Valve.Stops",
        "REQ_FILE passed: Motor.Stops, Motor.Turns",
        "REQ_TWIN passed: Motor.Stops",
        "REQ_NOT_RUN not run: Pump.Slow",
        "REQ_RECORDED passed: Pump.Logs",
    ];
    assert_eq!(outcomes_of_runner("gtest"), expected);
}

#[test]
fn nextest_results_reach_their_needs() {
    let expected = [
        "REQ_PASSES passed: tests::starts",
        "REQ_FAILS failed: tests::stops",
        "REQ_SKIPPED skipped: tests::primes",
        "REQ_CASES_PASS passed: tests::names",
        "REQ_CASE_FAILS failed: tests::pressure",
        "REQ_GROUP passed: tests::valve::opens, tests::valve::stops",
        "REQ_FILE passed: stops, turns",
        "REQ_TWIN passed: stops",
        "REQ_NOT_RUN not run: tests::slow",
    ];
    assert_eq!(outcomes_of_runner("nextest"), expected);
}

#[test]
fn surefire_results_reach_their_needs() {
    let expected = [
        "REQ_PASSES passed: PumpTest.starts",
        "REQ_FAILS failed: PumpTest.stops",
        "REQ_SKIPPED skipped: PumpTest.primes",
        "REQ_SKIPPED_LATE skipped: PumpTest.drains",
        "REQ_CASES_PASS passed: PumpTest.names",
        "REQ_CASE_FAILS failed: PumpTest.pressure",
        "REQ_GROUP passed: PumpTest.Valve.opens, PumpTest.Valve.stops",
        "REQ_FILE passed: MotorTest.stops, MotorTest.turns",
        "REQ_TWIN passed: MotorTest.stops",
        "REQ_NOT_RUN not run: PumpTest.slow",
    ];
    assert_eq!(outcomes_of_runner("surefire"), expected);
}

#[test]
fn jest_results_reach_their_needs() {
    let expected = [
        "REQ_PASSES passed: Pump > starts when it's told to",
        "REQ_FAILS failed: Pump > stops",
        "REQ_SKIPPED skipped: Pump > primes",
        "REQ_CASES_PASS passed: Pump > takes the name $name",
        "REQ_CASE_FAILS failed: Pump > is safe at %i bar",
        "REQ_GROUP passed: Pump > valve > opens, Pump > valve > stops",
        "REQ_FILE passed: stops, turns",
        "REQ_TWIN passed: stops",
        "REQ_NOT_RUN not run: runs for a day",
    ];
    assert_eq!(outcomes_of_runner("jest"), expected);
}

#[test]
fn go_results_reach_their_needs() {
    let expected = [
        "REQ_PASSES passed: TestStarts",
        "REQ_FAILS failed: TestStops",
        "REQ_SKIPPED skipped: TestPrimes",
        "REQ_SKIPPED_LATE skipped: TestDrains",
        "REQ_CASES_PASS passed: TestNames",
        "REQ_CASE_FAILS failed: TestPressure",
        "REQ_FILE passed: TestStops, TestTurns",
        "REQ_TWIN passed: TestStops",
        "REQ_NOT_RUN not run: TestSlow",
    ];
    assert_eq!(outcomes_of_runner("go"), expected);
}

fn joined(files: &[(&str, &str)], cases: &[(&str, &str, &str)]) -> Value {
    let project = Project::new(files);
    project.write("index.rst", requirements(&["REQ_A", "REQ_B"]));
    project.write("results.xml", results(cases));
    matrix_of(&project, &["--test-results", "results.xml"])
}

#[test]
fn a_go_package_may_be_named_by_its_last_part_alone() {
    let test = |id| format!("package p\n\n// @verifies {id}\nfunc TestStops(t *testing.T) {{}}\n");
    let files = [("go.mod", "module plant"), ("pump/a_test.go", &test("REQ_A")), ("motor/a_test.go", &test("REQ_B"))];
    let cases = [("pump", "TestStops", "<failure message=\"Failed\"/>"), ("motor", "TestStops", "")];
    assert_eq!(outcomes(&joined(&files, &cases)), ["REQ_A failed: TestStops", "REQ_B passed: TestStops"]);
}

#[test]
fn the_pass_of_a_namesake_elsewhere_verifies_nothing() {
    let files = [
        ("tests/unit/test_a.py", "# @verifies REQ_A\ndef test_stop(): ..."),
        ("tests/system/test_a.py", "def test_stop(): ..."),
    ];
    let matrix =
        joined(&files, &[("tests.system.test_a", "test_stop", ""), ("tests.test_gone", "test_stop", "<error/>")]);
    assert_eq!(outcomes(&matrix), ["REQ_A not run: test_stop"]);
    let note = "1 test result matched no test in the code, such as tests.test_gone.test_stop at results.xml:3. 1 of them failed.";
    assert_eq!(matrix["notes"], json!([note]));
}

#[test]
fn namesakes_that_the_results_cannot_tell_apart_count_only_if_they_ended_alike() {
    let files = [("a.test.js", "// @verifies REQ_A\nit('stops', f);"), ("b.test.js", "it('stops', g);")];
    let matrix = joined(&files, &[(" stops", " stops", ""), (" stops", " stops", "<failure/>")]);
    assert_eq!(outcomes(&matrix), ["REQ_A not run: stops"]);
    assert!(matrix["notes"][0].as_str().unwrap().contains("matched several tests"));
    assert_eq!(outcomes(&joined(&files, &[(" stops", " stops", ""); 2])), ["REQ_A passed: stops"]);
    assert_eq!(outcomes(&joined(&files, &[(" stops", " stops", "")])), ["REQ_A not run: stops"]);
}

#[test]
fn a_class_runs_the_tests_that_it_inherits() {
    let code = "class Base:\n    def test_ok(self): ...\n\n# @verifies REQ_A\nclass TestOne(Base): ...\n\n\
                # @verifies REQ_B\nclass TestTwo(Base): ...\n";
    let matrix = joined(
        &[("test_a.py", code)],
        &[("test_a.TestOne", "test_ok", ""), ("test_a.TestTwo", "test_ok", "<failure/>")],
    );
    assert_eq!(outcomes(&matrix), ["REQ_A passed: TestOne.test_ok", "REQ_B failed: TestTwo.test_ok"]);
}

#[test]
fn a_test_that_is_inherited_from_another_file_counts_for_its_class_and_for_its_base() {
    let files = [
        ("tests/__init__.py", "class Mixin:\n    # @verifies REQ_A\n    def test_ok(self): ...\n"),
        ("tests/test_a.py", "# @verifies REQ_B\nclass One(unittest.TestCase, Mixin): ...\n\nclass Two(One): ...\n"),
    ];
    let matrix = joined(&files, &[("tests.test_a.One", "test_ok", ""), ("tests.test_a.Two", "test_ok", "<failure/>")]);
    assert_eq!(outcomes(&matrix), ["REQ_A failed: Mixin.test_ok", "REQ_B passed: One.test_ok"]);
    assert_eq!(matrix["notes"], json!([]));
}

#[test]
fn a_need_is_fully_verified_only_if_none_of_its_tests_is_missing() {
    let code = "# @verifies REQ_A\n\ndef test_one(): ...\n\nclass Base:\n    # @verifies REQ_B\n    def test_two(self): ...\n\n\
                class TestTwo(Base): ...\n";
    let matrix = joined(&[("test_a.py", code)], &[("test_a.TestTwo", "test_two", "")]);
    assert_eq!(outcomes(&matrix), ["REQ_A passed: test_one, TestTwo.test_two", "REQ_B passed: TestTwo.test_two"]);
    assert_eq!([&matrix["needs"][0]["verified"], &matrix["needs"][1]["verified"]], ["partially", "fully"]);
}

#[test]
fn a_blank_line_makes_a_marker_the_heading_of_its_file_with_any_line_end() {
    let code = "# @verifies REQ_A\n\n# @verifies REQ_B\n# A remark.\ndef test_one(): ...\ndef test_two(): ...\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let matrix = joined(&[("test_a.py", &code.replace('\n', line_end))], &[]);
        assert_eq!(outcomes(&matrix), ["REQ_A not run: test_one, test_two", "REQ_B not run: test_one"]);
    }
}

#[test]
fn a_marked_helper_speaks_for_the_tests_that_call_it() {
    let code = "def check():\n    pass  # @verifies REQ_A\n\ndef test_one():\n    check()\n\ndef test_two(): ...\n";
    let matrix = joined(&[("test_a.py", code)], &[("test_a", "test_one", ""), ("test_a", "test_two", "<failure/>")]);
    assert_eq!(outcomes(&matrix), ["REQ_A passed: test_one"]);
}

#[test]
fn a_test_of_an_unknown_framework_is_joined_by_its_name() {
    let matrix =
        joined(&[("test/pump.c", "/* @verifies REQ_A */\nvoid test_stop(void) {}\n")], &[("pump", "test_stop", "")]);
    assert_eq!(outcomes(&matrix), ["REQ_A passed: test_stop"]);
}

#[test]
fn properties_name_needs_without_any_code() {
    let property = |name, value| format!("<properties><property name=\"{name}\" value=\"{value}\"/></properties>");
    let (partial, full) = (property("PartiallyVerifies", "REQ_A, REQ_GONE"), property("FullyVerifies", "['REQ_B']"));
    let cases =
        [("rig", "soak", &*partial), ("rig", "burst[1]", &full), ("rig", "burst[2]", &format!("{full}<failure/>"))];
    let matrix = joined(&[], &cases);
    assert_eq!(outcomes(&matrix), ["REQ_A passed: rig.soak", "REQ_B failed: rig.burst"]);
    assert_eq!([&matrix["needs"][0]["verified"], &matrix["needs"][1]["verified"]], ["partially", "no"]);
    assert_eq!(matrix["notes"], json!(["1 ID in the test results named no need, such as REQ_GONE at results.xml:2."]));
}

#[test]
fn a_requirement_has_the_result_of_its_test_need() {
    let tests = ".. test:: One\n   :id: TC_ONE\n   :links: REQ_A\n\n.. test:: Two\n   :id: TC_TWO\n   :links: REQ_B\n";
    let files = [("tests.rst", tests), ("test_a.py", "# @verifies TC_ONE\ndef test_one(): ...")];
    let matrix = joined(&files, &[("test_a", "test_one", "<failure/>")]);
    assert_eq!(outcomes(&matrix), ["REQ_A failed: test_one", "REQ_B not run: TC_TWO", "TC_ONE failed: test_one"]);
}

#[test]
fn only_a_skip_without_a_condition_switches_a_test_off() {
    for (path, code, is_off) in [
        ("test_a.py", "# REQ_A\n@unittest.skip('x')\nclass A:\n    def test_a(self): ...", true),
        ("test_a.py", "pytestmark = [pytest.mark.skip]\n# REQ_A\ndef test_a(): ...", true),
        ("test_a.py", "# REQ_A\n@pytest.mark.xfail(reason='x')\ndef test_a(): ...", true),
        ("test_a.py", "# REQ_A\n@pytest.mark.skipif(WINDOWS, reason='x')\ndef test_a(): ...", false),
        ("test_a.py", "# REQ_A\ndef test_a():\n    if WINDOWS:\n        pytest.skip()\n", false),
        ("test_a.py", "# REQ_A\r\n@pytest.mark.skip\r\ndef test_a():\r\n\tpass\r\n", true),
        ("a_test.cc", "// REQ_A\nTEST_F(DISABLED_Pump, Stops) {}", true),
        ("a_test.cc", "// REQ_A\nTEST(Pump, Stops) { GTEST_SKIP() << 1; }", true),
        ("a_test.cc", "// REQ_A\nTEST(Pump, Stops) { if (dry) { GTEST_SKIP(); } }", false),
        ("a_test.go", "package a\n// REQ_A\nfunc TestA(t *testing.T) {\n\tt.Skip()\n}", true),
        ("src/a.rs", "// REQ_A\n#[tokio::test]\n#[ignore]\nasync fn a() {}", true),
        ("src/a.rs", "// REQ_A\n#[test]\n#[cfg_attr(miri, ignore)]\nfn a() {}", false),
        ("ATest.java", "@Disabled class ATest {\n// REQ_A\n@Test void a() {} }", true),
        ("ATest.java", "class ATest {\n// REQ_A\n@Test @DisabledOnOs(MAC) void a() {} }", false),
        ("a.test.ts", "describe.skip('a', () => {\n// REQ_A\nit('b', () => {});\n});", true),
        ("a.test.js", "// REQ_A\nxit('b', () => {});", true),
        ("a.test.js", "// REQ_A\ntest.todo('b');\ntest('c', f);", true),
        ("a.test.js", "// REQ_A\nit('skip', () => {});", false),
    ] {
        let project = Project::new(&[("index.rst", &requirements(&["REQ_A"])), (path, code)]);
        let need = &matrix_of(&project, &[])["needs"][0];
        let expected = if is_off { ["skipped", "no"] } else { ["not run", "fully"] };
        assert_eq!([&need["test_result"], &need["verified"]], expected, "{code}");
        assert_eq!(need["code"], json!([]), "{code}");
    }
}
