//! Which changes to code and tests outdate a review.

use super::{PUMP, pump};
use crate::support::Project;

const CLAMP: &str = "def clamp(rate):\n    return min(rate, MAX_RATE)\n";

#[test]
fn a_removed_check_fails_until_the_need_is_reviewed_again() {
    let project = pump().reviewed().in_git();
    assert_eq!(project.run(&["check"]).status, 0);
    project.replace("pump.py", "if dry:", "if False:");
    let run = project.run(&["check"]);
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("start changed in pump.py") && run.stdout.contains("was `if dry:`"), "{run:?}");
    assert_eq!(project.outdated(), ["REQ_START review.code_changed"]);
    assert_eq!(project.said_by("review", &["--changed-since", "HEAD"]).len(), 1);

    let listing = project.run(&["review"]);
    assert!(listing.stdout.contains("-     if dry:") && listing.stdout.contains("+     if False:"), "{listing:?}");
    assert_eq!((listing.status, project.outdated().len()), (0, 1));

    assert_eq!(project.run(&["review", "REQ_START", "--reason", "The sensor checks it."]).status, 0);
    assert_eq!(project.run(&["check"]).status, 0);
    assert!(project.read(&project.record_path("REQ_START")).contains("The sensor checks it."));
}

#[test]
fn callees_and_constants_count_but_neighbours_do_not() {
    for (path, old, new, expected) in [
        ("pump.py", "min(rate", "max(rate", "REQ_START review.code_changed"),
        ("limits.py", "80", "90", "REQ_START review.code_changed"),
        ("pump.py", "title()", "upper()", "REQ_LABEL review.code_changed"),
    ] {
        let project = pump().reviewed();
        project.replace(path, old, new);
        assert_eq!(project.outdated(), [expected]);
    }
}

#[test]
fn a_function_that_moved_is_followed_and_still_watched() {
    let project = pump().reviewed();
    project.write("pump.py", PUMP.replace(CLAMP, "").replace("limits import MAX_RATE", "rates import clamp"));
    project.write("rates.py", format!("from limits import MAX_RATE\n{CLAMP}"));
    assert_eq!(project.outdated(), [""; 0]);
    project.replace("rates.py", "min(", "max(");
    assert!(project.said_by("review", &[])[0].ends_with("clamp changed, and moved to rates.py"));
}

#[test]
fn a_namesake_that_nothing_uses_replaces_no_function() {
    let project = pump();
    project.write("old.py", CLAMP);
    let project = project.reviewed();
    project.replace("pump.py", CLAMP, "");
    assert!(project.said_by("review", &[])[0].ends_with("clamp is gone from pump.py"));
}

#[test]
fn a_renamed_file_is_followed_with_its_citation() {
    let need = ".. req:: Run\n   :id: REQ_RUN\n   :source_doc: a.py\n\n   Nothing here fits.\n";
    let project = Project::new(&[("index.rst", need), ("a.py", "def go():\n    pass\n\ngo()\n")]).reviewed();
    std::fs::rename(project.root().join("a.py"), project.root().join("b.py")).unwrap();
    assert_eq!(project.outdated(), ["REQ_RUN review.code_changed"]);
    project.replace("index.rst", "a.py", "b.py");
    assert_eq!(project.outdated(), [""; 0]);
    project.replace("b.py", "\ngo()", "\nif False: go()");
    assert_eq!(project.outdated(), ["REQ_RUN review.code_changed"]);
}

#[test]
fn an_import_that_names_another_definition_is_a_change() {
    let project = pump();
    project.write("trial.py", "MAX_RATE = 500\n");
    let project = project.reviewed();
    project.replace("pump.py", "from limits", "from trial");
    assert!(project.said_by("review", &[])[0].ends_with("MAX_RATE now comes from trial.py"));
}

#[test]
fn a_changed_or_deleted_test_or_marker_is_a_change() {
    for (old, new, expected) in [
        ("assert refuses", "refuses", "test_dry changed in test_pump.py"),
        ("def test_dry", "@skip\ndef test_dry", "test_dry changed in test_pump.py"),
        ("# @verifies REQ_START\n", "", "test_dry in test_pump.py no longer verifies it"),
        (super::TEST, "", "test_dry is gone from test_pump.py"),
    ] {
        let project = pump().reviewed();
        project.replace("test_pump.py", old, new);
        assert_eq!(
            project.said_by("review", &[]),
            [format!("REQ_START review.code_changed: the code of REQ_START differs from its review: {expected}")]
        );
    }
    let project = pump().reviewed();
    project.replace("pump.py", "def label", "# @implements SPEC_SENSOR\ndef label");
    assert!(project.said_by("review", &[])[0].ends_with("label in pump.py now implements it"));
}

#[test]
fn a_cited_file_is_narrowed_to_the_functions_that_the_words_fit() {
    let need = ".. req:: Dry\n   :id: REQ_DRY\n   :source_doc: pump.py\n\n   A dry pump shall not start.\n";
    let project = Project::new(&[("index.rst", need), ("pump.py", PUMP)]).reviewed();
    project.replace("pump.py", "title()", "upper()");
    assert_eq!(project.outdated(), [""; 0]);
    project.replace("pump.py", "if dry", "if not dry");
    assert_eq!(project.outdated(), ["REQ_DRY review.code_changed"]);
}

#[test]
fn evidence_is_lost_against_a_review_with_no_git() {
    let project = pump().reviewed();
    project.replace("limits.py", "80", "2 * 40");
    assert_eq!(project.said_by("grounding.evidence_lost", &[]), [""; 0]);
    project.replace("limits.py", "2 * 40", "90");
    let lost = project.said_by("grounding.evidence_lost", &[]);
    assert!(lost.len() == 1 && lost[0].ends_with("MAX_RATE was 80 and is now 90"), "{lost:?}");
    project.replace("index.rst", "80 litres", "90 litres");
    assert_eq!(project.said_by("grounding.evidence_lost", &[]), [""; 0]);
}

#[test]
fn a_loss_that_both_git_and_a_review_show_is_one_finding() {
    let project = pump().reviewed().in_git();
    project.replace("limits.py", "80", "90");
    assert_eq!(project.said_by("grounding.evidence_lost", &["--changed-since", "HEAD"]).len(), 1);
}

#[test]
fn evidence_that_only_left_the_scope_is_lost_too() {
    let project = pump().reviewed();
    project.replace("pump.py", "return clamp(rate)", "return rate");
    let lost = project.said_by("grounding.evidence_lost", &[]);
    assert!(lost.len() == 1 && lost[0].contains("`MAX_RATE = 80` is still in limits.py"), "{lost:?}");
}

#[test]
fn what_switches_a_test_off_or_feeds_it_is_part_of_the_test() {
    let test = "class TestPump:\n    # @verifies REQ_START\n    def test_dry(self, pump):\n        assert pump\n";
    for (path, old, new) in
        [("test_pump.py", "class", "@skip\nclass"), ("test_pump.py", "[]", "skip"), ("conftest.py", "Pump()", "True")]
    {
        let project = pump();
        project.write("test_pump.py", format!("pytestmark = []\n{test}"));
        project.write("conftest.py", "@fixture\ndef pump():\n    return Pump()\n");
        let project = project.reviewed();
        project.replace(path, old, new);
        assert_eq!(project.outdated(), ["REQ_START review.code_changed"], "{new}");
    }
}

#[test]
fn a_path_selects_the_needs_whose_review_covers_it() {
    let project = pump().reviewed();
    project.replace("limits.py", "80", "90");
    assert_eq!(project.said_by("review", &["limits.py"]).len(), 1);
}

#[test]
fn no_baseline_accepts_a_change_in_place_of_a_review() {
    let project = pump().reviewed();
    project.replace("pump.py", "if dry", "if dry is True");
    assert_eq!(project.run(&["check", "--write-baseline", "baseline.json"]).status, 1);
    assert_eq!(project.said_by("review", &["--baseline", "baseline.json"]).len(), 1);
}

/// The records were written once. An upgrade that outdates one of them would outdate users' reviews too.
#[test]
fn stored_records_stay_current_in_every_language() {
    let project = Project::copy_of("fixtures/reviewed");
    let sources = Vec::from_iter(std::fs::read_dir(project.root().join("src")).unwrap().map(|it| it.unwrap().path()));
    assert_eq!((sources.len(), project.record_paths().len()), (8, 8));
    // A file that is the same as at its review is not even parsed.
    sources.iter().for_each(|path| project.write(path, format!("\n{}", std::fs::read_to_string(path).unwrap())));
    assert_eq!(project.outdated(), [""; 0]);
    sources.iter().for_each(|path| project.write(path, std::fs::read_to_string(path).unwrap().replace("80", "90")));
    assert_eq!(project.outdated().len(), 8);
}
