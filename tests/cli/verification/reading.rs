//! Files of results, good and bad.

use super::*;

fn project() -> Project {
    Project::new(&[("index.rst", &requirements(&["REQ_A"])), ("test_a.py", "# @verifies REQ_A\ndef test_a(): ...\n")])
}

#[test]
fn a_bad_file_ends_both_commands_with_its_place() {
    for (xml, place, cause) in [
        ("<testsuite>\n  <testcase name=\"a\">\n</testsuite>\n", "results.xml:3:1", "not well-formed"),
        ("<testsuite>\n  <testcase name=\"ü\"/>\n  <testc", "results.xml:3:9", "not well-formed"),
        ("<testsuite>\n<testcase name=\"&x;\"/></testsuite>", "results.xml:2:", "not well-formed"),
        ("", "results.xml", "not well-formed"),
        ("\n<!DOCTYPE a [<!ENTITY x \"y\">]>\n<testsuite name=\"&x;\"/>", "results.xml:2:1", "DOCTYPE"),
        ("<coverage/>", "results.xml:1:1", "no JUnit test results"),
    ] {
        let project = project();
        project.write("results.xml", xml);
        for command in ["check", "matrix"] {
            let run = project.run(&[command, "--test-results", "results.xml"]);
            assert!(run.status == 2 && run.stdout.is_empty(), "{run:?}");
            assert!(run.stderr.contains(place) && run.stderr.contains(cause), "{}", run.stderr);
        }
    }
    assert_eq!(project().run(&["check", "--test-results", "absent.xml"]).status, 2);
}

#[test]
fn a_byte_order_mark_crlf_and_deep_nesting_change_nothing() {
    let (project, plain) = (project(), results(&[("test_a", "test_a", "<failure/>")]));
    let saved = format!("\u{feff}<?xml version=\"1.0\"?>\n{plain}").replace('\n', "\r\n");
    for xml in [saved, format!("{}{plain}{}", "<testsuites>".repeat(50_000), "</testsuites>".repeat(50_000))] {
        project.write("results.xml", xml);
        assert_eq!(outcomes(&matrix_of(&project, &["--test-results", "results.xml"])), ["REQ_A failed: test_a"]);
    }
}

#[test]
fn a_failure_in_any_file_counts_but_a_retried_one_does_not() {
    let project = project();
    project.write("flaky.xml", results(&[("test_a", "test_a", "<flakyFailure/>")]));
    project.write("failed.xml", results(&[("test_a", "test_a", "<error/>")]));
    assert_eq!(outcomes(&matrix_of(&project, &["--test-results", "flaky.xml"])), ["REQ_A passed: test_a"]);
    let both = ["--test-results", "failed.xml", "--test-results", "flaky.xml"];
    assert_eq!(outcomes(&matrix_of(&project, &both)), ["REQ_A failed: test_a"]);
}

#[test]
fn the_setting_finds_ignored_build_output_and_the_flag_takes_its_place() {
    let project = project();
    project.write("creqlint.toml", "[trace]\ntest_results = ['target/**/*.xml', 'out/*.xml']\n");
    project.write(".gitignore", "target\n");
    project.write("target/CACHEDIR.TAG", "");
    project.write("target/ci/junit.xml", results(&[("test_a", "test_a", "<failure/>")]));
    project.write("later.xml", results(&[("test_a", "test_a", "")]));
    project.git(&["init --quiet"]);
    let matrix = matrix_of(&project, &[]);
    assert_eq!(outcomes(&matrix), ["REQ_A failed: test_a"]);
    assert!(matrix["notes"][0].as_str().unwrap().starts_with("creqlint.toml:2: no XML file matches out/*.xml"));
    assert_eq!(outcomes(&matrix_of(&project, &["--test-results", "later.xml"])), ["REQ_A passed: test_a"]);
}
