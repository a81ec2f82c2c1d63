//! Inputs of the kinds that trip other tools. Each is a project of its own, with the same `conf.py`.

use std::fs;

use crate::support::{Project, repository};

/// A line, a rule, and words of the message or help.
type Finding = (u64, &'static str, &'static str);

const CASES: &[(&str, &[Finding])] = &[
    ("trailing-comma", &[]),
    ("mixed-separators", &[(28, "needs.malformed_reference", "comma is missing")]),
    ("dotted-id", &[(9, "needs.unknown_id", "a dot starts a part name")]),
    ("prose-in-link", &[(6, "needs.malformed_reference", "to be decided... later")]),
    ("include-duplicate", &[(2, "needs.duplicate_id", "both included and a document")]),
    ("schema-location", &[(6, "needs.bad_value", "open, done")]),
    ("only-need", &[]),
    ("codeblock-options", &[]),
    ("one-colon", &[(4, "needs.broken_marker", "become a comment")]),
    ("options-after-blank", &[(7, "needs.options_after_blank_line", ":links:, :source_doc: have become body text")]),
    ("no-space-option", &[(5, "needs.option_in_title", "part of the title")]),
    ("version-pin", &[(12, "needs.failed_condition", "its version is 2")]),
];

fn case(name: &str) -> Project {
    let project = Project::new(&[]);
    for entry in fs::read_dir(repository("fixtures/reports")).unwrap() {
        let (path, file) = entry.map(|it| (it.path(), it.file_name().into_string().unwrap())).unwrap();
        if file == "conf.py" || file.starts_with(name) {
            project.write(file, fs::read(path).unwrap());
        }
    }
    project
}

#[test]
fn each_input_has_its_right_outcome_and_no_other_finding() {
    for (name, expected) in CASES {
        let report = case(name).run(&["check", "--format", "json"]).json();
        let found = report["diagnostics"].as_array().unwrap();
        assert_eq!(found.len(), expected.len(), "{name}: {found:#?}");
        for (finding, (line, rule, words)) in found.iter().zip(*expected) {
            assert_eq!((finding["line"].as_u64(), finding["rule"].as_str()), (Some(*line), Some(*rule)), "{name}");
            assert!(format!("{} {}", finding["message"], finding["help"]).contains(words), "{name}: {finding}");
        }
    }
}

#[test]
fn the_body_of_a_need_under_only_is_linted() {
    let project = case("only-need");
    project.write("only-need.rst", project.read("only-need.rst").replace("robust", "``robust"));
    assert!(project.findings(&["--select", "rst"]).iter().any(|it| it.starts_with("only-need.rst:9:")));
}
