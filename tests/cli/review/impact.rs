//! `impact`.

use super::{NEEDS, PUMP, pump};
use crate::support::Project;

/// Each touched need as its ID and the kinds of its reasons.
fn touched(project: &Project, args: &[&str]) -> Vec<String> {
    let run = project.run(&[&["impact", "--format", "json"], args].concat());
    assert_eq!(run.status, 0, "{run:?}");
    let line = |need: &serde_json::Value| {
        let kinds = need["reasons"].as_array().unwrap().iter().map(|reason| reason["kind"].as_str().unwrap());
        Vec::from_iter([need["id"].as_str().unwrap()].into_iter().chain(kinds)).join(" ")
    };
    run.json()["needs"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn each_kind_of_change_is_a_reason() {
    for (path, old, new, expected) in [
        ("index.rst", "readable", "short", &["REQ_LABEL text"][..]),
        ("index.rst", ":id: REQ_LABEL", ":id: REQ_NAME", &["REQ_NAME added", "REQ_LABEL removed"]),
        ("index.rst", "valid", "obsolete", &["REQ_START option", "SPEC_SENSOR link"]),
        ("index.rst", "pump.py::label", "pump.py::clamp", &["REQ_LABEL code code"]),
        ("limits.py", "80", "90", &["REQ_START code", "SPEC_SENSOR link"]),
        ("test_pump.py", "True", "False", &["REQ_START test", "SPEC_SENSOR link"]),
        ("limits.py", "MAX", "# @implements SPEC_SENSOR\nMAX", &["SPEC_SENSOR code"]),
    ] {
        let project = pump().in_git();
        project.replace(path, old, new);
        assert_eq!(touched(&project, &["HEAD"]), expected);
        assert!(!project.root().join(".creqlint").exists());
    }
}

#[test]
fn moved_lines_are_no_change() {
    let project = pump().in_git();
    project.write("index.rst", format!("Pump\n====\n\n{}", NEEDS.replace("dry, and", "dry,\n   and")));
    project.write("pump.py", format!("# The pump.\n\n{PUMP}"));
    assert_eq!(touched(&project, &["HEAD"]), [""; 0]);
    assert!(project.run(&["impact", "HEAD"]).stdout.ends_with("no need is touched.\n"));
}

#[test]
fn two_revisions_are_compared_whatever_the_working_tree_holds() {
    let project = pump().in_git();
    project.replace("pump.py", "title", "upper");
    project.git(&["commit -q -a -m second"]);
    project.replace("limits.py", "80", "90");
    std::fs::remove_file(project.root().join("index.rst")).unwrap();
    assert_eq!(touched(&project, &["HEAD~1", "HEAD"]), ["REQ_LABEL code"]);
    assert_eq!(touched(&project, &["HEAD"]), ["REQ_START removed", "REQ_LABEL removed", "SPEC_SENSOR removed"]);
    assert_eq!(project.run(&["impact", "nowhere"]).status, 2);
    assert_eq!(project.run(&["impact", "HEAD", "nowhere"]).status, 2);
}

#[test]
fn a_branch_is_not_charged_with_what_its_base_did_later() {
    let project = pump().in_git();
    project.git(&["branch topic"]);
    project.replace("limits.py", "80", "90");
    project.git(&["commit -q -a -m later", "checkout -q topic"]);
    project.replace("pump.py", "title", "upper");
    assert_eq!(touched(&project, &["main"]), ["REQ_LABEL code"]);
}

#[test]
fn links_are_followed_to_a_depth_and_through_a_cycle() {
    let need = |id: &str, link: &str| format!(".. req:: Title {id}\n   :id: REQ_{id}\n   :links: REQ_{link}\n\n");
    let project = Project::new(&[("index.rst", &(need("A", "C") + &need("B", "A") + &need("C", "B")))]).in_git();
    project.replace("index.rst", "Title A", "New");
    assert_eq!(touched(&project, &["HEAD", "--depth", "0"]), ["REQ_A text"]);
    assert_eq!(touched(&project, &["HEAD"]), ["REQ_A text", "REQ_B link"]);
    assert_eq!(touched(&project, &["HEAD", "--depth", "99"]), ["REQ_A text link", "REQ_B link", "REQ_C link"]);
}

#[test]
fn differences_are_shown_and_users_text_stays_text() {
    let project = pump().in_git();
    project.replace("index.rst", "a readable name", "a <b>|*name* \u{1b}[2J");
    let markdown = project.run(&["impact", "HEAD", "--format", "markdown"]).stdout;
    assert!(markdown.contains("<del>readable name.</del> <ins>\\<b\\>\\|\\*name\\* ␛\\[2J.</ins>"), "{markdown}");
    let human = project.run(&["impact", "HEAD"]).stdout;
    assert!(human.contains("shall have a [-readable name.-] {+<b>|*name* ␛[2J.+}"), "{human}");
}

#[test]
fn markdown_fits_a_comment_however_many_needs_are_touched() {
    let project = pump().in_git();
    project.write(
        "many.rst",
        String::from_iter((0..2000).map(|n| format!(".. req:: A long title\n   :id: REQ_N{n}\n\n"))),
    );
    let markdown = project.run(&["impact", "HEAD", "--format", "markdown"]).stdout;
    assert!(markdown.len() < 65_536 && markdown.contains("2,000 needs added") && markdown.contains("did not fit"));
}
