//! Paths, exit status, standard input, and the library call.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use super::*;

#[test]
fn the_json_report_has_the_counts_the_fault_and_every_grounded_requirement() {
    let project = drifted_pump();
    project.write("docs/plain.rst", ".. req:: No source\n   :id: REQ_PLAIN\n");
    let run = project.run(&["check", "--format", "json"]);
    let report = run.json();
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    for (key, count) in [("files", 2), ("needs", 3), ("grounded", 2), ("errors", 1), ("warnings", 0)] {
        assert_eq!(report["summary"][key], count, "{key}");
    }
    let fault = &report["diagnostics"][0];
    let place = ["file", "line", "column", "end_line", "end_column", "need_id"].map(|key| &fault[key]);
    assert_eq!(json!(place), json!(["docs/pump.rst", 11, 41, 11, 52, "CREQ_false"]));
    assert_eq!(fault["related"][0]["file"], "src/pump.py");
    assert_eq!(report["findings"][0]["overall"], "pass");
    assert_eq!(report["findings"][1]["blockers"], json!(["exception_raise_sites_exist"]));
}

#[test]
fn the_library_returns_what_the_command_prints() {
    let project = drifted_pump();
    let mut options = creqlint::Options::default();
    options.paths.push(project.root().into());
    let report = creqlint::check(&options).unwrap();
    assert_eq!(report.summary.errors, 1);
    let printed = project.run(&["check", "--format", "json"]).stdout;
    assert_eq!(serde_json::to_string_pretty(&report).unwrap() + "\n", printed);
}

#[test]
fn a_warning_fails_only_a_strict_run_and_an_info_none() {
    let project = pump("Simply so.\n");
    for (severity, statuses) in [("error", [1, 1]), ("warning", [0, 1]), ("info", [0, 0])] {
        add_rule(&project, "simply", severity, "Simply", "Simply", None);
        assert_eq!([project.run(&["check"]).status, project.run(&["check", "--strict"]).status], statuses);
    }
}

#[test]
fn nothing_to_check_is_no_clean_pass() {
    let project = drifted_pump();
    project.write("empty/readme.txt", "");
    for (path, complaint) in [("gone.rst", "gone.rst does not exist"), ("empty", "no reStructuredText file found")] {
        let run = project.run(&["check", path]);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains(complaint), "{run:?}");
    }
}

#[test]
fn a_path_selects_its_documents_or_the_requirements_that_cite_it() {
    let project = drifted_pump();
    project.write("src/valve.py", "def close(): pass\n");
    project.write(
        "docs/valve.rst",
        requirement("CREQ_valve", "It shall call close() in a robust way.").replace("pump.py", "valve.py"),
    );
    let (pump, valve) = (format!("docs/pump.rst:11:41 {RAISES}"), "docs/valve.rst:5:31 grounding.no_weasel_adjectives");
    assert_eq!(project.findings(&["docs/valve.rst"]), [valve]);
    assert_eq!(project.findings(&["src/pump.py"]), [&*pump]);
    assert_eq!(project.findings(&["src"]), [&*pump, valve]);

    let report = project.run(&["check", "src/valve.py", "--format", "json"]).json();
    assert_eq!(json!([report["summary"]["files"], report["summary"]["needs"]]), json!([1, 1]));
    assert_eq!(report["findings"].as_array().unwrap().len(), 1);
}

#[test]
fn an_excluded_document_stays_out_although_it_cites_a_checked_file() {
    let project = drifted_pump();
    project.write("docs/other.rst", "Text.\n");
    project.write("creqlint.toml", "exclude = [\"docs/pump.rst\"]\n");
    assert_eq!(project.findings(&[]), [""; 0]);
}

#[test]
fn select_and_ignore_choose_the_rules() {
    let project = pump(&requirement("CREQ_false", &format!("{FALSE_CLAIM} It is robust.")));
    assert_eq!(project.findings(&["--select", "grounding"]).len(), 2);
    assert_eq!(project.findings(&["--select", &format!("rst,{RAISES}")]), [format!("docs/pump.rst:5:41 {RAISES}")]);
    assert_eq!(project.findings(&["--ignore", RAISES]), ["docs/pump.rst:5:62 grounding.no_weasel_adjectives"]);
    assert_eq!(project.findings(&["--select", RAISES, "--extend-select", "grounding.no_weasel_adjectives"]).len(), 2);
    assert_eq!(project.run(&["check", "--select", "groundign"]).status, 2);
}

#[test]
fn standard_input_stands_in_for_a_saved_or_a_new_file() {
    let project = pump(&requirement("CREQ_saved", TRUE_CLAIM));
    for path in ["docs/pump.rst", "docs/new.rst"] {
        let arguments = ["check", "-", "--stdin-filename", path, "--format", "concise"];
        let run = project.run_with_input(&arguments, &requirement("CREQ_typed", FALSE_CLAIM));
        assert_eq!((run.status, run.stdout.lines().count()), (1, 1), "{run:?}");
        assert!(run.stdout.starts_with(&format!("{path}:5:41: error: ")), "{run:?}");
    }
    assert_eq!(project.run(&["check", "-", "docs"]).status, 2);
}

#[test]
fn unsaved_code_is_checked_against_the_requirements_that_cite_it() {
    let project = pump(&requirement("CREQ_saved", TRUE_CLAIM));
    let arguments = ["check", "-", "--stdin-filename", "src/pump.py"];
    assert_eq!(project.run_with_input(&arguments, SOURCE).status, 0);
    assert_eq!(project.run_with_input(&arguments, &SOURCE.replace("ValueError", "OSError")).status, 1);
}

#[test]
fn each_findings_object_gets_a_file_inside_the_folder() {
    let project = pump(&(requirement("CREQ_true", TRUE_CLAIM) + &requirement("../../CREQ/x", FALSE_CLAIM)));
    let report = project.run(&["check", "--format", "json", "--findings-dir", "out/gate"]).json();
    let names = ["CREQ_true_code_grounding.json", "%2E.%2F..%2FCREQ%2Fx_code_grounding.json"];
    assert_eq!(fs::read_dir(project.root().join("out/gate")).unwrap().count(), 2);
    for (position, name) in names.iter().enumerate() {
        let written: serde_json::Value = serde_json::from_str(&project.read(&format!("out/gate/{name}"))).unwrap();
        assert_eq!(written, report["findings"][position]);
    }
}

#[test]
fn with_output_the_report_goes_to_the_file_and_the_summary_to_standard_error() {
    let project = drifted_pump();
    let run = project.run(&["check", "--format", "json", "--output", "out/report.json"]);
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.ends_with("Found 1 error.\n"), "{run:?}");
    assert_eq!(project.read("out/report.json"), project.run(&["check", "--format", "json"]).stdout);
    assert_eq!(project.run(&["check", "--output", "docs"]).status, 2);
}

fn many_faults() -> Project {
    let project = pump("Text.\n");
    for file in 0..6 {
        let needs = (0..50).map(|need| requirement(&format!("CREQ_{file}_{need}"), FALSE_CLAIM));
        project.write(format!("docs/{file}.rst"), String::from_iter(needs));
    }
    project
}

#[test]
fn every_format_has_the_same_bytes_at_any_number_of_jobs() {
    let project = many_faults();
    for format in ["human", "concise", "json", "sarif", "github", "gitlab", "junit", "html"] {
        let [one, four] = ["1", "4"].map(|jobs| project.run(&["check", "--format", format, "--jobs", jobs]));
        assert_eq!(one.status, 1, "{format}: {}", one.stderr);
        assert!(one.stdout == four.stdout, "{format}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = many_faults();
    for format in ["human", "json", "gitlab", "junit", "html"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_creqlint"));
        command.current_dir(project.root()).args(["check", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(1), "{format}");
    }
}
