//! The reports for people.

use super::*;
use crate::support::Run;

#[test]
fn a_fault_is_shown_with_the_code_that_contradicts_it() {
    insta::assert_snapshot!(drifted_pump().run(&["check"]).stdout);
}

#[test]
fn diagnostics_on_the_same_words_share_one_picture() {
    let project = pump("Simply so.\n");
    add_rule(&project, "adverb", "warning", "[A-Za-z]+ly", "Simply", None);
    add_rule(&project, "simply", "error", "Simply", "Simply", None);
    insta::assert_snapshot!(project.run(&["check"]).stdout);
}

#[test]
fn the_summary_says_how_many_needs_markers_could_ground() {
    let project = pump(".. req:: Stop\n   :id: REQ_STOP\n");
    project.write("src/stop.py", "# req-Id: REQ_STOP\ndef stop(): pass\n");
    project.write("creqlint.toml", "trace.ground_marked = false\n");
    assert!(project.run(&["check"]).stdout.contains("would tie 1 more need"));
}

#[test]
fn a_clean_run_says_what_was_checked() {
    let run = pump(&(requirement("CREQ_true", TRUE_CLAIM) + ".. req:: Plain\n   :id: REQ_PLAIN\n")).run(&["check"]);
    assert_eq!(run.status, 0);
    assert!(run.stdout.ends_with(
        "Checked 1 file and 2 needs: 1 confirmed, 0 contradicted, 0 unchecked, 1 not tied to code.\nNo findings.\n"
    ));
}

#[test]
fn concise_is_one_line_a_fault_with_paths_from_the_working_directory() {
    let project = pump("Simply so.\n");
    add_rule(&project, "simply", "warning", "Simply", "Simply", None);
    let run = Run::of(project.command(&["check", "--format", "concise"]).current_dir(project.root().join("docs")));
    assert_eq!(run.stdout, "pump.rst:1:1: warning: found Simply [house.simply]\n");
    assert!(run.stderr.ends_with("Found 1 warning.\n"), "{run:?}");
}

#[test]
fn statistics_count_by_rule_and_leave_machine_formats_whole() {
    let project = pump("Simply teh one, teh other.\n");
    add_rule(&project, "simply", "error", "Simply", "Simply", None);
    add_rule(&project, "typo", "warning", "teh", "teh", Some("the"));
    let table = "2  warning  house.typo (2 fixable)\n1  error    house.simply\n\n";
    let closing = "Checked 1 file, with no needs.\nFound 1 error and 2 warnings (2 fixable with --fix).\n";
    assert_eq!(project.run(&["check", "--statistics"]).stdout, format!("{table}{closing}"));

    let run = project.run(&["check", "--statistics", "--format", "json"]);
    assert_eq!((run.json()["summary"]["fixable"].as_u64(), run.stderr.as_str()), (Some(2), table));
}

#[test]
fn colour_is_off_in_a_pipe_unless_it_is_asked_for() {
    let project = drifted_pump();
    assert!(!project.run(&["check"]).stdout.contains('\x1b'));
    assert!(Run::of(project.command(&["check", "--color", "always"]).env("NO_COLOR", "1")).stdout.contains("\x1b[31m"));
}

#[test]
fn escapes_in_a_document_never_reach_the_terminal() {
    let project = pump(&requirement("CREQ_\x1b[2J", "It is \x1b]0;title\x07 robust\u{202e}."));
    add_rule(&project, "echo", "error", "It is .*", "It is so", None);
    for format in ["human", "concise", "github"] {
        let Run { stdout, stderr, .. } = project.run(&["check", "--format", format]);
        assert!(stdout.contains("␛]0;title␇"), "{stdout}");
        assert!(!(stdout + &stderr).contains(['\x1b', '\x07', '\u{202e}']), "{format}");
    }
}

#[test]
fn a_mistake_in_the_configuration_is_shown_inside_that_file() {
    let project = drifted_pump();
    project.write("creqlint.toml", "# Ours.\nexlude = []\n");
    let run = project.run(&["check"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    insta::assert_snapshot!(run.stderr);
}

#[test]
fn one_cause_is_one_entry_and_the_rest_of_a_rule_is_counted() {
    let need = |number| format!(".. req:: R\n   :id: REQ_N{number}\n   :owner: x\n   :links: GONE_{number}_X\n\n");
    let needs = String::from_iter((0..30).map(need));
    let project = Project::new(&[("index.rst", &needs), ("conf.py", "extensions = ['sphinx_needs']\n")]);
    let report = project.run(&["check"]).stdout;
    assert_eq!(report.matches("error[needs.unknown_option]").count(), 1, "{report}");
    assert!(report.contains("error[needs.unknown_option] (30 needs)") && report.contains("and 26 more places"));
    assert_eq!(report.matches("no need has the ID").count(), 5, "{report}");
    assert!(report.contains("error[needs.unknown_id] 25 more findings, in 1 file") && report.contains("--show-all"));
    assert!(report.contains("Found 60 errors"));
    assert_eq!(project.run(&["check", "--show-all"]).stdout.matches("error[").count(), 60);
    assert_eq!(project.findings(&[]).len(), 60);
}
