//! `needs --compare`.

use serde_json::json;

use super::{SPHINX, need};
use crate::support::Project;

const COMPARE: [&str; 3] = ["needs", "--compare", "old.json"];
const ACCEPT: [&str; 5] = ["needs", "--compare", "old.json", "--accept", "accepted.yaml"];

/// Since `old.json` was written, a status has changed, one need has gone and one has come.
fn drifted() -> Project {
    let before = need("req", "REQ_A", &["status: open"]) + &need("req", "REQ_OLD", &[]);
    let project = Project::new(&[("conf.py", SPHINX), ("index.rst", &before)]);
    project.write("old.json", project.run(&["needs"]).stdout);
    assert_eq!(project.run(&COMPARE).status, 0);
    project.write("index.rst", need("req", "REQ_A", &["status: done"]) + &need("req", "REQ_NEW", &[]));
    project
}

#[test]
fn each_difference_is_listed() {
    let run = drifted().run(&COMPARE);
    let expected = "index.rst:2: REQ_A: status is \"done\" in the documents, but \"open\" in the file\n\
                    index.rst:6: REQ_NEW is only in the documents\n\
                    old.json: REQ_OLD is only in the file\n";
    assert_eq!((run.status, run.stdout.as_str()), (1, expected));
}

#[test]
fn accepted_differences_are_silent_until_they_no_longer_apply() {
    let project = drifted();
    let entries = "version: 1\naccepted:\n- {field: status, reason: Set by the build.}\n\
                   - {id: REQ_NEW, reason: Not built yet.}\n- {id: REQ_OLD, reason: Generated.}\n";
    project.write("accepted.yaml", entries);
    let run = project.run(&ACCEPT);
    assert_eq!((run.status, run.stdout.as_str()), (0, ""));

    project.write("index.rst", need("req", "REQ_A", &["status: done"]));
    let run = project.run(&ACCEPT);
    assert_eq!(run.status, 1);
    assert!(run.stdout.starts_with("accepted.yaml:4:") && run.stdout.contains("no longer applies"), "{run:?}");

    for (faulty, cause) in [(entries.replace("Generated.", "''"), "reason"), (entries.replace('1', "2"), "version 2")] {
        project.write("accepted.yaml", faulty);
        let run = project.run(&ACCEPT);
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn what_only_a_build_knows_is_no_difference() {
    let options = ["version: 2", "status: [[copy('id')]]", "links: REQ_A, [[links_from_content()]]"];
    let project = Project::new(&[("index.rst", ".. include:: a.inc\n"), ("a.inc", &need("req", "REQ_A", &options))]);
    let needs = json!({
        "REQ_A": {"type": "req", "title": "Title", "docname": "index", "lineno": 9, "version": 2, "status": "REQ_A",
                  "links": ["REQ_A", "EXT_1"], "links_back": ["REQ_A"]},
        "EXT_1": {"type": "req", "is_external": true},
    });
    project
        .write("old.json", format!("\u{feff}{}", json!({"current_version": "", "versions": {"": {"needs": needs}}})));
    let run = project.run(&COMPARE);
    assert_eq!((run.status, run.stdout.as_str()), (0, ""));
}

#[test]
fn a_file_that_is_no_needs_json_is_refused_with_its_place() {
    let project = drifted();
    project.write("old.json", "{\n  \"needs\": {}\n}");
    let run = project.run(&COMPARE);
    assert!(run.status == 2 && run.stderr.contains("old.json:3") && run.stderr.contains("versions"), "{run:?}");
}
