//! Comments and per-file ignores.

use super::*;

const NONE: [&str; 0] = [];

fn simply(document: &str) -> Project {
    let project = pump(document);
    add_rule(&project, "simply", "warning", "\\bSimply", "Simply", None);
    project
}

#[test]
fn a_comment_covers_the_next_need_for_its_rule_alone() {
    let project = pump(&format!(
        ".. creqlint: ignore {RAISES} -- raised by a callback,\n   which we cannot see\n{}{}",
        requirement("CREQ_first", &format!("{FALSE_CLAIM} It is robust.")),
        requirement("CREQ_second", FALSE_CLAIM),
    ));
    let left = ["docs/pump.rst:7:62 grounding.no_weasel_adjectives".into(), format!("docs/pump.rst:13:41 {RAISES}")];
    assert_eq!(project.findings(&[]), left);
    assert!(project.run(&["check"]).stdout.ends_with("Found 2 errors (1 suppressed).\n"));
}

#[test]
fn findings_objects_and_ground_ignore_suppressions() {
    let project = pump(&format!(".. creqlint: ignore grounding\n\n{}", requirement("CREQ_false", FALSE_CLAIM)));
    let run = project.run(&["check", "--format", "json"]);
    assert_eq!((run.status, &run.json()["findings"][0]["overall"]), (0, &"fail".into()));
    assert_eq!(project.run(&["ground", "CREQ_false"]).status, 1);
}

#[test]
fn a_comment_reaches_past_labels_and_other_suppressions_but_not_out_of_its_container() {
    let past = ".. creqlint: ignore house\n.. creqlint: ignore house.simply\n.. _label:\n\nSimply\n======\n\nSimply.\n";
    assert_eq!(simply(past).findings(&[]), ["docs/pump.rst:8:1 house.simply"]);

    let inside = ".. note::\n\n   Text.\n\n   .. creqlint: ignore house\n\nSimply.\n";
    let expected = ["docs/pump.rst:5:24 input.unused_suppression", "docs/pump.rst:7:1 house.simply"];
    assert_eq!(simply(inside).findings(&[]), expected);
}

#[test]
fn a_file_comment_covers_its_whole_file_and_no_other() {
    let project = simply("Simply.\r\n\r\n.. creqlint: ignore-file house.simply\r\n\r\nText.\r\n\r\nSimply.\r\n");
    project.write("docs/other.rst", "Simply.\n");
    assert_eq!(project.findings(&[]), ["docs/other.rst:1:1 house.simply"]);
}

#[test]
fn a_comment_in_an_included_file_works_there_and_is_reported_once() {
    let project = simply(".. include:: part.inc\n");
    project.write("docs/other.rst", ".. include:: part.inc\n");
    project.write("docs/part.inc", format!(".. creqlint: ignore house.simply, {RAISES}\n\nSimply.\n"));
    assert_eq!(project.findings(&[]), ["docs/part.inc:1:35 input.unused_suppression"]);
}

#[test]
fn an_example_in_a_code_block_and_prose_about_us_are_no_suppressions() {
    let text = ".. creqlint checks this file.\n\nLike so::\n\n   .. creqlint: ignore-file house\n\nSimply.\n";
    assert_eq!(simply(text).findings(&[]), ["docs/pump.rst:7:1 house.simply"]);
}

#[test]
fn a_rule_that_did_not_run_leaves_its_suppression_alone() {
    let project = simply(".. creqlint: ignore house.simply\n\nText.\n");
    assert_eq!(project.findings(&[]), ["docs/pump.rst:1:21 input.unused_suppression"]);
    assert_eq!(project.findings(&["--ignore", "house"]), NONE);
}

#[test]
fn a_misspelt_suppression_is_reported_and_suppresses_nothing() {
    for (comment, advice) in [
        ("creqlint: ignore house.simpyl", "`house.simply`"),
        ("creqlint: ignore simply", "`house.simply`"),
        ("creqlint: ignroe house", "`ignore`"),
        ("creqlint: ignore", "name the rules"),
        ("creqlint: ignore ALL", "name the rules"),
        ("creqlint ignore house", "`.. creqlint:`"),
        ("creqlnt: ignore house", "`.. creqlint:`"),
        ("creqlint:: ignore house", "`.. creqlint:`"),
    ] {
        let report = simply(&format!(".. {comment}\n\nSimply.\n")).run(&["check", "--format", "json"]).json();
        let [complaint, kept] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{comment}: {report}") };
        assert_eq!([&complaint["rule"], &kept["rule"]], ["input.malformed_suppression", "house.simply"]);
        assert!(complaint.to_string().contains(advice), "{complaint}");
    }
}

#[test]
fn a_per_file_ignore_covers_its_globs_and_is_reported_when_a_whole_run_does_not_need_it() {
    let project = simply("Simply.\n");
    project.write("docs/old/a.rst", "Simply.\n");
    let ignore = "[[per_file_ignores]]\nfiles = [\"docs/old\"]\nrules = [\"house\"]\nreason = \"frozen\"\n";
    project.write("creqlint.toml", project.read("creqlint.toml") + ignore);
    assert_eq!(project.findings(&[]), ["docs/pump.rst:1:1 house.simply"]);

    project.write("docs/old/a.rst", "Text.\n");
    let found = project.findings(&[]);
    assert!(found[0].starts_with("creqlint.toml:4:") && found[0].ends_with("input.unused_suppression"), "{found:?}");
    assert_eq!(project.findings(&["docs/old"]), NONE);
}
