//! `--changed-since`, on real repositories.

use super::*;

const SINCE: [&str; 2] = ["--changed-since", "main"];

/// On a branch, with an old fault in `docs/old.rst` that no change should bring up.
fn branch() -> Project {
    let project = pump(&requirement("CREQ_true", TRUE_CLAIM));
    project.write("docs/old.rst", ".. req:: Old\n   :id: REQ_OLD\n   :links: CREQ_true, NEVER_THERE\n");
    for step in ["init -q -b main", "add .", "commit -q -m start", "checkout -q -b work"] {
        project.git(&[step]);
    }
    project
}

fn places(project: &Project) -> Vec<String> {
    project.findings(&SINCE).iter().map(|finding| finding.rsplit_once(' ').unwrap().0.to_owned()).collect()
}

#[test]
fn with_no_change_nothing_is_reported() {
    let project = branch();
    assert_eq!([project.run(&["check"]).status, project.run(&["check", SINCE[0], SINCE[1]]).status], [1, 0]);
}

#[test]
fn a_changed_or_new_document_is_reported_whole() {
    let project = branch();
    project.write("docs/new ü.rst", requirement("CREQ_new", FALSE_CLAIM));
    assert_eq!(places(&project), ["docs/new ü.rst:5:41"]);
    project.write("docs/old.rst", project.read("docs/old.rst") + "\nMore.\n");
    assert_eq!(places(&project), ["docs/new ü.rst:5:41", "docs/old.rst:3:23"]);
}

#[test]
fn changed_renamed_or_deleted_code_brings_up_the_requirements_that_cite_it() {
    let project = branch();
    project.write("src/pump.py", SOURCE.replace("raise ValueError(state)", "raise OSError(state)"));
    assert_eq!(
        project.findings(&SINCE),
        ["grounding.evidence_lost", RAISES].map(|rule| format!("docs/pump.rst:5:41 {rule}"))
    );
    for step in ["mv src/pump.py src/moved.py", "rm -q src/pump.py"] {
        for step in ["reset -q --hard main", step, "commit -q -m change"] {
            project.git(&[step]);
        }
        assert_eq!(project.findings(&SINCE), ["docs/pump.rst:3:17 grounding.source_doc_resolves"]);
    }
}

#[test]
fn a_removed_need_brings_up_the_link_to_it_and_not_the_old_fault_beside_that() {
    let project = branch();
    project.write("docs/pump.rst", "Gone.\n");
    assert_eq!(places(&project), ["docs/old.rst:3:12"]);
    project.git(&["rm -q -f docs/pump.rst"]);
    assert_eq!(places(&project), ["docs/old.rst:3:12"]);
}

#[test]
fn what_happened_on_the_other_branch_is_not_ours() {
    let project = branch();
    project.git(&["checkout -q main"]);
    project.write("docs/old.rst", "Mended.\n");
    project.git(&["commit -q -a -m mend"]);
    project.git(&["checkout -q work"]);
    assert_eq!(places(&project), [""; 0]);
}

#[test]
fn a_new_rule_can_affect_any_file() {
    let project = branch();
    add_rule(&project, "old", "error", "Old", "Old", None);
    project.git(&["add creqlint.toml house"]);
    project.git(&["commit -q -m rule"]);
    project.git(&["branch -f main"]);
    add_rule(&project, "stop", "error", "Stop", "Stop", None);
    assert!(project.findings(&SINCE).contains(&"docs/pump.rst:1:15 house.stop".to_owned()));
}

#[test]
fn the_project_may_lie_below_the_top_of_the_repository() {
    let project = branch();
    project.write("part/creqlint.toml", "");
    for step in ["mv docs src part", "add .", "commit -q -m move", "branch -f main", "rm -q part/docs/pump.rst"] {
        project.git(&[step]);
    }
    let found = project.findings(&["part", SINCE[0], SINCE[1]]);
    assert!(found.len() == 1 && found[0].starts_with("docs/old.rst:3:12 "), "{found:?}");
}

#[test]
fn a_revision_that_git_does_not_know_stops_the_run() {
    for argument in ["--changed-since=nowhere", "--changed-since=--all"] {
        let run = branch().run(&["check", argument]);
        assert!(run.status == 2 && run.stderr.contains("cannot tell what changed since"), "{run:?}");
    }
}

#[test]
fn with_tracked_only_an_untracked_file_neither_fails_nor_saves_the_run() {
    let project = branch();
    project.write("docs/draft.rst", requirement("CREQ_draft", FALSE_CLAIM) + ".. req:: New\n   :id: NEVER_THERE\n");
    assert_eq!(project.findings(&[]), [format!("docs/draft.rst:5:41 {RAISES}")]);
    let found = project.findings(&["--tracked-only"]);
    assert!(found.len() == 1 && found[0].starts_with("docs/old.rst:3:23 "), "{found:?}");
}

#[test]
fn with_tracked_only_each_untracked_file_of_configuration_gets_a_note_until_it_is_added() {
    let project = branch();
    project.git(&["rm -q --cached creqlint.toml"]);
    project.run(&["check", "--write-baseline", "known.json"]);
    project.write("creqlint.toml", "baseline = \"known.json\"\n");
    project.write("docs/conf.py", "project = 'Pump'\n");
    project.write(".pharaoh/project/id-conventions.yaml", "prefixes: {}\n");
    project.write("scratch/conf.py", "project = 'Not above any tracked document'\n");
    let to_add = |arguments: &[&str]| -> Vec<String> {
        let report = project.run(&[&["check", "--format", "json"], arguments].concat()).json();
        let notes = report["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap());
        notes.filter_map(|note| Some(note.split_once("`git add ")?.1.strip_suffix("`.")?.to_owned())).collect()
    };
    let untracked = [".pharaoh/project/id-conventions.yaml", "creqlint.toml", "docs/conf.py", "known.json"];
    assert_eq!(to_add(&["--tracked-only"]), untracked);
    assert!(to_add(&[]).is_empty());

    project.git(&["add creqlint.toml docs .pharaoh"]);
    let run = project.run(&["check", "--tracked-only"]);
    assert!(run.status == 2 && run.stderr.contains("`git add known.json`"), "{run:?}");
    project.git(&["add known.json"]);
    assert!(to_add(&["--tracked-only"]).is_empty());
}
