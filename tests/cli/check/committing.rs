//! `--tracked-only` judges what is being committed, in any kind of checkout, or says why it cannot.

use super::*;
use crate::support::Run;

const TRACKED: [&str; 1] = ["--tracked-only"];

fn notes(project: &Project) -> String {
    project.run(&["check", "--tracked-only", "--format", "json"]).json()["notes"].to_string()
}

/// A requirement that holds if the file at `path` has [`SOURCE`].
fn true_of(id: &str, path: &str) -> String {
    requirement(id, TRUE_CLAIM).replace("src/pump.py", path)
}

#[test]
fn an_untracked_rule_file_or_mark_of_a_build_folder_switches_nothing_off() {
    let project = pump(&requirement("CREQ_false", FALSE_CLAIM));
    add_rule(&project, "shout", "error", "!!", "So!!", None);
    commit_all(&project);
    let switched_off = format!("id: {RAISES}\nsummary: Off.\nenabled: false\nfor: needs\nsteps: [{{pass: fine}}]\n");
    project.write("house/off.yaml", switched_off);
    project.write("docs/CMakeCache.txt", "");
    assert_eq!(project.findings(&TRACKED), [format!("docs/pump.rst:5:41 {RAISES}")]);
    assert!(notes(&project).contains("`git add house/off.yaml`"));
}

#[cfg(unix)]
#[test]
fn an_untracked_link_to_a_tracked_file_is_absent() {
    let project = pump(&true_of("CREQ_true", "src/new.py"));
    commit_all(&project);
    link(&project, "src/new.py", "pump.py");
    assert_eq!(project.findings(&TRACKED), ["docs/pump.rst:3:17 grounding.source_doc_resolves"]);
}

#[test]
fn a_submodule_is_read_at_its_staged_commit_and_its_edits_are_never_overwritten() {
    let project = Project::new(&[("docs/pump.rst", &requirement("CREQ_false", FALSE_CLAIM))]);
    commit_all(&project);
    add_submodule(&project, "src", &[("pump.py", SOURCE), ("notes.rst", "Old. \n")]);
    project.write("src/pump.py", SOURCE.replace("ValueError", "PumpStalled"));
    project.write("src/notes.rst", "Edited.\n");
    assert!(project.findings(&[]).is_empty());
    assert!(project.findings(&TRACKED).contains(&format!("docs/pump.rst:5:41 {RAISES}")));
    assert_eq!(project.run(&["check", "--tracked-only", "--fix"]).status, 2);
    assert_eq!(project.read("src/notes.rst"), "Edited.\n");
}

#[test]
fn an_untracked_file_is_no_change_in_a_submodule_either() {
    let project = pump(&(true_of("CREQ_own", "src/new.py") + &true_of("CREQ_module", "vendor/new.py")));
    commit_all(&project);
    add_submodule(&project, "vendor", &[("pump.py", SOURCE)]);
    project.git(&["commit -q -m vendor"]);
    project.write("src/new.py", SOURCE);
    project.write("vendor/new.py", SOURCE);
    assert_eq!(project.findings(&TRACKED).len(), 2);
    assert!(project.findings(&["--tracked-only", "--changed-since", "HEAD"]).is_empty());
}

#[test]
fn what_is_unstaged_or_not_checked_out_gets_a_note() {
    let project = drifted_pump();
    project.write("README.rst", "Text.\n");
    commit_all(&project);
    assert_eq!(notes(&project), "[]");
    project.write("src/pump.py", SOURCE.replace("ValueError", "OSError"));
    assert!(notes(&project).contains("not what is staged: src/pump.py."));
    project.git(&["checkout -q .", "sparse-checkout set src"]);
    assert!(notes(&project).contains("not checked out, and so were not checked: docs/pump.rst."));
}

#[test]
fn cited_code_that_is_not_checked_out_is_unverified_and_a_wrong_path_is_still_missing() {
    let project = pump(&(true_of("CREQ_sparse", "src/pump.py") + &true_of("CREQ_module", "vendor/pump.py")));
    commit_all(&project);
    add_submodule(&project, "vendor", &[("pump.py", SOURCE)]);
    project.git(&["commit -q -m vendor", "submodule deinit -q -f vendor", "sparse-checkout set docs"]);
    for flags in [&[][..], &TRACKED] {
        let report = project.run(&[&["check", "--strict", "--format", "json"], flags].concat()).json();
        assert_eq!([&report["summary"]["errors"], &report["summary"]["unchecked"]], [0, 2], "{report}");
        assert!(report["notes"].to_string().contains("src/pump.py is not checked out"));
    }
    project.write("docs/pump.rst", true_of("CREQ_wrong", "src/pumps.py"));
    assert_eq!(project.findings(&[]), ["docs/pump.rst:3:17 grounding.source_doc_resolves"]);
}

#[test]
fn a_hook_in_a_linked_worktree_finds_a_root_below_the_top() {
    let document = requirement("CREQ_true", TRUE_CLAIM);
    let project =
        Project::new(&[("part/creqlint.toml", ""), ("part/docs/pump.rst", &document), ("part/src/pump.py", SOURCE)]);
    commit_all(&project);
    project.git(&["worktree add -q linked -b work"]);
    let repository = project.root().join(".git/worktrees/linked");
    let mut hook = project.command(&["check", "--tracked-only", "--evidence-since", "HEAD", "part"]);
    hook.current_dir(project.root().join("linked"));
    let run = Run::of(hook.env("GIT_INDEX_FILE", repository.join("index")).env("GIT_DIR", repository));
    assert!(run.status == 0 && run.stdout.contains("1 confirmed"), "{run:?}");
}

#[test]
fn a_worktree_inside_the_root_is_left_out() {
    let project = drifted_pump();
    commit_all(&project);
    project.git(&["worktree add -q .worktrees/other -b other"]);
    assert_eq!(project.findings(&[]), [format!("docs/pump.rst:11:41 {RAISES}")]);
    project.git(&["worktree add -q docs/staged -b staged", "add docs"]);
    assert_eq!(project.findings(&TRACKED), [format!("docs/pump.rst:11:41 {RAISES}")]);
}

#[test]
fn a_shown_file_that_is_not_checked_out_is_not_missing() {
    let index = ".. literalinclude:: ../src/pump.py\n\n.. literalinclude:: ../src/gone.py\n";
    let project = Project::new(&[("docs/conf.py", ""), ("docs/index.rst", index), ("src/pump.py", SOURCE)]);
    commit_all(&project);
    project.git(&["sparse-checkout set docs"]);
    assert_eq!(project.findings(&[]), ["docs/index.rst:3:21 refs.missing_file"]);
}

#[test]
fn an_external_needs_file_counts_although_it_is_not_tracked() {
    let project = pump(&(linking("REQ_ONE", "REQ_FAR") + &linking("REQ_TWO", "REQ_GONE")));
    project.write("creqlint.toml", "needs.external = [\"far.json\"]\n");
    commit_all(&project);
    project.write(
        "far.json",
        r#"{"current_version": "1", "versions": {"1": {"needs": {"REQ_FAR": {"id": "REQ_FAR", "type": "req"}}}}}"#,
    );
    assert_eq!(project.findings(&TRACKED), ["docs/pump.rst:7:12 needs.unknown_id"]);
}

#[test]
fn the_html_report_shows_no_line_of_an_ignored_file_or_of_gits_own() {
    let cites = |id, path| requirement(id, "It has ``secret``.").replace("src/pump.py", path);
    let project =
        pump(&(cites("CREQ_env", ".env") + &cites("CREQ_git", ".git/config") + &cites("CREQ_kept", "kept.env")));
    project.write(".gitignore", "*.env\n");
    project.write(".env", "secret=PRIVATE\n");
    project.write("kept.env", "secret=PUBLISHED\n");
    commit_all(&project);
    project.git(&["add -f kept.env", "config note.secret PRIVATE"]);
    let page = project.run(&["check", "--format", "html"]).stdout;
    assert!(page.contains("PUBLISHED") && page.contains("git ignores this file") && !page.contains("PRIVATE"));
}
