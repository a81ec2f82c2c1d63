//! `--fix` and `--diff`.

use std::fs;

use super::*;

fn typos(document: &str) -> Project {
    let project = pump(document);
    add_rule(&project, "typo", "error", "\\bteh\\b", "teh", Some("the"));
    project
}

#[test]
fn fixing_goes_on_until_a_second_run_has_nothing_to_do() {
    let project = typos("On hte left, teh right.\n");
    add_rule(&project, "worse", "error", "\\bhte\\b", "hte", Some("teh"));
    let run = project.run(&["check", "--fix"]);
    assert!(run.status == 0 && run.stdout.ends_with("No findings (3 fixed).\n"), "{run:?}");
    assert_eq!(project.read("docs/pump.rst"), "On the left, the right.\n");
    assert!(project.run(&["check", "--fix"]).stdout.ends_with("No findings.\n"));
}

#[test]
fn what_is_left_is_reported_at_its_new_place() {
    let project = typos("Very teh robust!\n");
    add_rule(&project, "very", "error", "Very ", "Very so", Some(""));
    add_rule(&project, "shout", "error", "!", "So!", None);
    assert_eq!(project.findings(&["--fix"]), ["docs/pump.rst:1:11 house.shout"]);
}

#[test]
fn line_ends_the_byte_order_mark_and_the_encoding_are_kept() {
    let project = typos("\u{feff}teh ü\r\n\r\nteh\n");
    project.write("old/conf.py", "source_encoding = 'latin-1'\n");
    project.write("old/index.rst", b"teh \xfc\n");
    project.run(&["check", "--fix"]);
    assert_eq!(project.read("docs/pump.rst"), "\u{feff}the ü\r\n\r\nthe\n");
    assert_eq!(fs::read(project.root().join("old/index.rst")).unwrap(), b"the \xfc\n");
}

#[cfg(unix)]
#[test]
fn permissions_are_kept_and_a_read_only_file_does_not_hold_up_the_others() {
    use std::os::unix::fs::PermissionsExt;
    let project = typos("teh\n");
    project.write("docs/locked.rst", "teh\n");
    let [open, locked] = ["docs/pump.rst", "docs/locked.rst"].map(|path| project.root().join(path));
    fs::set_permissions(&open, fs::Permissions::from_mode(0o750)).unwrap();
    fs::set_permissions(&locked, fs::Permissions::from_mode(0o444)).unwrap();
    let run = project.run(&["check", "--fix"]);
    assert!(run.status == 2 && run.stderr.contains("docs/locked.rst: it is read-only"), "{run:?}");
    assert_eq!([project.read("docs/pump.rst"), project.read("docs/locked.rst")], ["the\n", "teh\n"]);
    assert_eq!(fs::metadata(open).unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn only_what_is_reported_is_fixed() {
    let project = typos(".. creqlint: ignore house\n\nteh one\n\nteh other\n");
    project.write("docs/other.rst", "teh\n");
    project.run(&["check", "--fix", "docs/pump.rst"]);
    assert_eq!(project.read("docs/pump.rst"), ".. creqlint: ignore house\n\nteh one\n\nthe other\n");
    assert_eq!(project.read("docs/other.rst"), "teh\n");
}

#[test]
fn diff_prints_a_patch_and_changes_nothing() {
    let saved = "\u{feff}One\r\nteh end\r\n";
    let project = typos(saved);
    let run = project.run(&["check", "--diff"]);
    let hunk = "@@ -1,2 +1,2 @@\n \u{feff}One\r\n-teh end\r\n+the end\r\n";
    assert_eq!(run.stdout, format!("--- a/docs/pump.rst\n+++ b/docs/pump.rst\n{hunk}"));
    assert_eq!((run.status, project.read("docs/pump.rst").as_str()), (1, saved));

    project.run(&["check", "--fix"]);
    let run = project.run(&["check", "--diff"]);
    assert_eq!((run.status, run.stdout.as_str()), (0, ""));
}

#[test]
fn fixing_standard_input_prints_the_text_and_leaves_the_file() {
    let project = typos("teh saved\n");
    let arguments = ["check", "--fix", "-", "--stdin-filename", "docs/pump.rst"];
    assert_eq!(project.run_with_input(&arguments, "\u{feff}teh typed\n").stdout, "\u{feff}the typed\n");
    assert_eq!(project.run_with_input(&arguments, "sound\n").stdout, "sound\n");
    assert_eq!(project.read("docs/pump.rst"), "teh saved\n");

    project.write("docs/part.inc", "teh part\n");
    assert_eq!(project.run_with_input(&arguments, ".. include:: part.inc\n").stdout, ".. include:: part.inc\n");
}

#[test]
fn rules_that_undo_each_other_change_no_file() {
    let project = typos("teh\n");
    add_rule(&project, "back", "error", "\\bthe\\b", "the", Some("teh"));
    let run = project.run(&["check", "--fix"]);
    assert!(run.status == 2 && run.stderr.contains("never come to an end"), "{run:?}");
    assert_eq!(project.read("docs/pump.rst"), "teh\n");
}
