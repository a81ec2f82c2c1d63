//! The rules on tests, code and coverage.

use super::*;

#[test]
fn a_skipped_or_disabled_test_and_a_helper_verify_nothing() {
    let python = "@pytest.mark.skip\n@add_test_properties(fully_verifies=[\"REQ_A\"])\ndef test_a():\n    pass\n\n\n\
                  def helper():\n    return dict(fully_verifies=[\"REQ_C\"])\n";
    let project = Project::new(&[
        ("creqlint.toml", "sources = ['src/']\n"),
        ("index.rst", &requirements(&["REQ_A", "REQ_B", "REQ_C"])),
        ("src/a.py", "# req-Id: REQ_A, REQ_B, REQ_C\ndef run():\n    pass\n"),
        ("tests/test_a.py", python),
        ("tests/b_test.cpp", "TEST(Pump, DISABLED_Starts) {\n  RecordProperty(\"PartiallyVerifies\", \"REQ_B\");\n}\n"),
    ]);
    assert_eq!(project.findings(&[]), [2, 7, 12].map(|line| format!("index.rst:{line}:9 trace.requirement_verified")));
}

#[test]
fn the_loss_of_the_last_implementation_is_reported() {
    let project = Project::new(&[
        ("creqlint.toml", "sources = ['src/']\n[trace]\nground_marked = true\n"),
        ("index.rst", &requirements(&["REQ_A", "REQ_B"])),
        ("src/a.py", "# req-Id: REQ_B\ndef log():\n    pass\n"),
        ("tests/test_a.py", "@add_test_properties(fully_verifies=[\"REQ_A\", \"REQ_B\"])\ndef test_a():\n    pass\n"),
    ]);
    let mut findings = project.findings(&["--select", "ALL"]);
    findings.retain(|finding| finding.contains(" trace."));
    assert_eq!(findings, ["index.rst:2:9 trace.requirement_implemented"]);
}

fn with_failed_test() -> Project {
    Project::new(&[
        ("index.rst", &requirements(&["REQ_A", "REQ_B"])),
        ("test_a.py", "# @verifies REQ_A\ndef test_a(): ...\n# @verifies REQ_B\ndef test_b(): ...\n"),
        ("results.xml", &results(&[("test_a", "test_a", ""), ("test_a", "test_b", "<failure message=\"dry\"/>")])),
    ])
}

#[test]
fn a_failed_test_fails_the_run_at_its_need() {
    let run = with_failed_test().run(&["check", "--format", "json", "--test-results", "results.xml"]);
    let report = run.json();
    let [finding] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report:#}") };
    assert_eq!(run.status, 1);
    assert_eq!([&finding["rule"], &finding["severity"], &finding["need_id"]], ["trace.test_failed", "error", "REQ_B"]);
    assert_eq!([&finding["related"][0]["file"], &finding["related"][0]["message"]], ["test_a.py", "failed: dry"]);
}

#[test]
fn a_failed_test_is_reported_whatever_has_changed() {
    let project = with_failed_test();
    project.git(&["init --quiet", "add .", "commit --quiet -m first"]);
    project.write("unrelated.py", "");
    let findings = project.findings(&["--changed-since", "HEAD", "--test-results", "results.xml"]);
    assert_eq!(findings, ["index.rst:7:9 trace.test_failed"]);
}

#[test]
fn the_run_fails_below_the_share_that_is_asked_for() {
    let project = with_failed_test();
    let findings = |share: &str, args: &[&str]| {
        project.write("creqlint.toml", format!("[trace.min_coverage.req]\nverified = {share}\n"));
        project.findings(&[&["--ignore", "trace.test_failed"], args].concat())
    };
    assert_eq!(findings("100", &[]), [""; 0]);
    assert_eq!(findings("50", &["--test-results", "results.xml"]), [""; 0]);
    assert_eq!(findings("50.5", &["--test-results", "results.xml"]), ["creqlint.toml:2:1 trace.coverage_reached"]);
    let narrowed = findings("51", &["index.rst", "--test-results", "results.xml"]);
    assert_eq!(narrowed, ["index.rst:7:9 trace.coverage_reached"]);
}

#[test]
fn a_share_that_is_no_percentage_is_refused() {
    for share in ["0.8", "101", "-1", "nan"] {
        let project = with_failed_test();
        project.write("creqlint.toml", format!("[trace.min_coverage.req]\nimplemented = {share}\n"));
        let run = project.run(&["check"]);
        assert!(run.status == 2 && run.stderr.contains("creqlint.toml:2:1"), "{run:?}");
    }
}
