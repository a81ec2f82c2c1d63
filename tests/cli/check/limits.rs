//! Input that is hard to read or to search never passes for input in which nothing was found.

use super::*;

#[test]
fn a_look_behind_works_in_a_long_text() {
    let project = pump(&format!("{}It is TBD.\n", "Some plain words in a line.\n".repeat(37_000)));
    add_rule(&project, "open", "error", "(?<!no )TBD", "It is TBD", None);
    assert_eq!(project.findings(&["--select", "house"]), ["docs/pump.rst:37001:7 house.open"]);
}

#[test]
fn a_regex_that_gives_up_is_an_error_or_else_a_note() {
    let project = pump("The controller switches the motor off in good time, and it is TBD\n");
    add_rule(&project, "open", "error", r"(?:(?!TBD)\w+\s?)+TBD", "It is TBD", None);
    assert_eq!(project.findings(&[]), ["docs/pump.rst:1:1 input.limit"]);
    assert!(project.run(&["check", "--select", "house"]).stdout.contains("backtracks"));
}

#[test]
fn a_regex_that_gives_up_in_a_test_is_an_error_too() {
    let project = pump(".. req:: The controller switches the motor off in good time, and it is TBD\n   :id: REQ_OFF\n");
    let rule = "id: house.open\nsummary: x\nfor: needs\n\
                steps: [{if: {matches: {title: '(?:(?!TBD)\\w+\\s?)+TBD'}}, fail: open}]\n";
    project.write("house/open.yaml", rule);
    assert_eq!(project.findings(&["--rules", "house"]), ["docs/pump.rst:2:9 input.limit"]);
}

#[test]
fn a_comment_in_another_encoding_keeps_no_code_from_being_read() {
    let project = drifted_pump();
    project.write("src/pump.py", [b"# Caf\xe9\n", SOURCE.as_bytes()].concat());
    assert_eq!(project.findings(&[]), [format!("docs/pump.rst:11:41 {RAISES}")]);
}

#[test]
fn an_id_does_not_pass_a_pattern_that_gives_up() {
    let conf = "extensions = ['sphinx_needs']\nneeds_id_regex = r'^(?=R)(\\w+_?)+(?<!x)$'\n";
    let need = ".. req:: Long\n   :id: REQ_abcdefghijklmnopqrstuvwxyz_abcdefgh-\n";
    let run = Project::new(&[("conf.py", conf), ("index.rst", need)]).run(&["check", "--format", "concise"]);
    assert!(run.status == 1 && run.stdout.contains("gave up"), "{run:?}");
}
