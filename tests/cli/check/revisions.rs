//! The project as it was, wherever its files lie: behind links, in submodules and in allowed folders.

use super::*;

const SINCE: [&str; 2] = ["--changed-since", "main"];

fn drifted_source() -> String {
    SOURCE.replace("raise ValueError(state)", "pass")
}

fn lost_and_unraised() -> [String; 2] {
    ["grounding.evidence_lost", RAISES].map(|rule| format!("docs/pump.rst:5:41 {rule}"))
}

#[test]
fn a_change_in_an_allowed_folder_of_the_repository_counts() {
    let document = requirement("CREQ_true", TRUE_CLAIM).replace("src/", "../src/");
    let settings = "allow_folders = [\"../src\"]\n";
    let project =
        Project::new(&[("part/creqlint.toml", settings), ("part/docs/pump.rst", &document), ("src/pump.py", SOURCE)]);
    commit_all(&project);
    project.write("src/pump.py", drifted_source());
    assert_eq!(project.findings(&["part", SINCE[0], SINCE[1]]), lost_and_unraised());
}

#[test]
fn a_change_in_a_submodule_counts_and_the_old_faults_there_do_not() {
    let project = pump(&linking("REQ_TOP", "REQ_SUB"));
    commit_all(&project);
    let old_fault = linking("REQ_OLD", "NEVER_THERE");
    add_submodule(&project, "docs/sub", &[("a.rst", &linking("REQ_SUB", "REQ_TOP")), ("old.rst", &old_fault)]);
    project.git(&["commit -q -m sub", "checkout -q -b work"]);
    project.write("docs/sub/a.rst", linking("REQ_NEW", "REQ_TOP"));
    assert_eq!(project.findings(&SINCE), ["docs/pump.rst:3:12 needs.unknown_id"]);
    project.git(&["-C docs/sub commit -q -a -m rename", "commit -q -a -m bump"]);
    assert_eq!(project.findings(&SINCE), ["docs/pump.rst:3:12 needs.unknown_id"]);
}

#[test]
fn a_submodule_without_its_earlier_commit_brings_up_every_finding_unless_it_is_not_checked_out() {
    let project = drifted_pump();
    commit_all(&project);
    add_submodule(&project, "vendor", &[("a.py", "x = 1\n")]);
    let lost = format!("update-index --cacheinfo 160000,{},vendor", "1".repeat(40));
    project.git(&[&lost, "commit -q -m old", "checkout -q -b work", "add vendor", "commit -q -m bump"]);
    assert_eq!(project.findings(&SINCE), [format!("docs/pump.rst:11:41 {RAISES}")]);
    project.git(&["submodule deinit -q -f vendor"]);
    assert!(project.findings(&SINCE).is_empty());
}

#[test]
fn outside_git_there_is_no_revision_to_compare_with() {
    let run = drifted_pump().run(&["check", "--evidence-since", "HEAD"]);
    assert!(run.status == 2 && run.stderr.contains("repository"), "{run:?}");
}

#[cfg(unix)]
mod links {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const INDEX: &str = "Home\n====\n\n.. toctree::\n   :glob:\n\n   **\n";

    #[test]
    fn code_behind_a_link_is_watched_and_so_is_the_link() {
        let project = pump(&requirement("CREQ_true", TRUE_CLAIM));
        std::fs::rename(project.root().join("src"), project.root().join("lib")).unwrap();
        project.write("other/pump.py", drifted_source());
        link(&project, "src", "lib");
        commit_all(&project);
        project.write("lib/pump.py", drifted_source());
        assert_eq!(project.findings(&SINCE), lost_and_unraised());
        project.git(&["checkout -q ."]);
        link(&project, "src", "other");
        assert_eq!(project.findings(&SINCE), lost_and_unraised());
    }

    #[test]
    fn an_ignored_link_out_of_the_root_disturbs_nothing() {
        let project = Project::new(&[("conf.py", "project = 'Pump'\n"), ("index.rst", ":ref:`nowhere`\n")]);
        let output = Project::new(&[("copy.rst", "Text. \n")]);
        project.write(".gitignore", "/bazel-*\n");
        commit_all(&project);
        link(&project, "bazel-bin", output.root());
        assert_eq!(project.findings(&[]), ["index.rst:1:7 refs.unknown_label"]);
    }

    /// Each way in which a file reaches a document, with a need, a link and a label in every one.
    const DOCUMENTS: [&str; 6] = [
        "part/docs/a.rst",
        "part/README.rst",
        "part/shared/b.rst",
        "part/docs/sub/c.rst",
        "beside/d.rst",
        "part/docs/new/e.rst",
    ];

    fn document(id: usize, target: usize) -> String {
        let need = linking(&format!("REQ_N{id}"), &format!("REQ_N{target}"));
        format!(".. _label{id}:\n\nTitle\n=====\n\nSee :ref:`label{target}`.\n\n{need}")
    }

    fn tangled_project() -> Project {
        let conf = "extensions = ['sphinx_needs']\n\
                    needs_types = [{'directive': 'req'}, {'directive': 'comp_req', 'title': 'C', 'prefix': 'C_'}]\n\
                    needs_id_regex = '.'\nneeds_fields = {'source_doc': {}}\n";
        let project = Project::new(&[
            ("part/creqlint.toml", "allow_folders = [\"../beside\"]\n"),
            ("part/docs/conf.py", conf),
            ("part/docs/index.rst", INDEX),
            ("part/docs/pump.rst", &format!("Pump\n====\n\n{}", requirement("CREQ_true", TRUE_CLAIM))),
            ("part/lib/pump.py", SOURCE),
            ("beside/pump.py", &drifted_source()),
        ]);
        [0, 1, 2, 4].iter().for_each(|&at| project.write(DOCUMENTS[at], document(at, (at + 1) % 5)));
        let links = [
            ("src", "lib"),
            ("docs/readme.rst", "../README.rst"),
            ("docs/shared", "../shared"),
            ("docs/far", "../../beside"),
        ];
        links.iter().for_each(|(path, target)| link(&project, &format!("part/{path}"), target));
        commit_all(&project);
        add_submodule(&project, "part/docs/sub", &[("c.rst", &document(3, 4))]);
        project.git(&["commit -q -m sub", "checkout -q -b work"]);
        project
    }

    fn edit(project: &Project, (kind, at, id, target): (u8, usize, usize, usize)) {
        match kind {
            0..=3 => project.write(DOCUMENTS[at], document(id, target)),
            4 | 5 => _ = std::fs::remove_file(project.root().join(DOCUMENTS[at])),
            6 => project.write("part/lib/pump.py", drifted_source()),
            7 => link(project, "part/src", "../beside"),
            8 => link(project, "part/docs/shared", "../lib"),
            _ => project.git(&[
                "-C part/docs/sub commit -q -a --allow-empty -m a",
                "add .",
                "commit -q --allow-empty -m a",
            ]),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_finding_that_a_full_run_gains_is_reported(
            edits in prop::collection::vec((0..11u8, 0..DOCUMENTS.len(), 0..7usize, 0..7usize), 1..5),
        ) {
            let project = tangled_project();
            let findings = |flags: &[&str]| BTreeSet::from_iter(project.findings(&[&["part"], flags].concat()));
            let before = findings(&[]);
            prop_assert!(before.is_empty(), "{before:?}");
            edits.into_iter().for_each(|step| edit(&project, step));
            let (gained, reported) = (findings(&[]), findings(&SINCE));
            prop_assert!(gained.is_subset(&reported), "{gained:?} against {reported:?}");
        }
    }
}
