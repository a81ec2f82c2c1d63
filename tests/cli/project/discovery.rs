use super::{BROKEN, faulty_files, ids, need};
use crate::support::{Project, Run};

const NONE: [&str; 0] = [];
const DEAD_LINK: &str = "   :links: REQ_NOWHERE\n";

#[test]
fn the_root_is_the_nearest_marked_folder_above_the_first_path() {
    let markers = [".git/HEAD", ".pharaoh/project/x", "creqlint.toml", "pyproject.toml"];
    for marker in markers {
        let project =
            Project::new(&[("a/docs/conf.py", ""), ("a/docs/index.rst", BROKEN), ("a/docs/pyproject.toml", "")]);
        project.write(format!("a/{marker}"), if marker == "pyproject.toml" { "[tool.creqlint]" } else { "" });
        assert_eq!(faulty_files(&project, &["a/docs/index.rst"]), ["docs/index.rst"], "{marker}");
        assert_eq!(faulty_files(&project, &["a/docs", "--project-root", "."]), ["a/docs/index.rst"]);
    }
}

#[test]
fn a_path_narrows_what_is_reported_but_not_what_is_known() {
    for conf in ["docs/conf.py", "no_conf.txt"] {
        let project = Project::new(&[
            (conf, "extensions = ['sphinx_needs']"),
            ("docs/a/one.rst", &need("REQ_ONE", "   :links: REQ_TWO\n")),
            ("docs/b/two.rst", &need("REQ_TWO", DEAD_LINK)),
        ]);
        assert_eq!(faulty_files(&project, &["docs/a"]), NONE);
        assert_eq!(faulty_files(&project, &["docs/a/one.rst", "docs/b"]), ["docs/b/two.rst"]);
    }
}

#[test]
fn projects_in_one_repository_have_their_own_ids() {
    let (conf, text) = ("extensions = ['sphinx_needs']", need("REQ_SAME", ""));
    let project = Project::new(&[
        ("a/conf.py", conf),
        ("a/index.rst", &text),
        ("b/conf.py", conf),
        ("b/source/index.rst", &text),
        ("README.rst", &text),
    ]);
    assert_eq!(project.findings(&[]), NONE);
    assert_eq!(project.run(&["check", "--format", "json"]).json()["summary"]["needs"], 3);
}

#[test]
fn a_source_file_selects_the_requirements_that_cite_it() {
    let citing = |id, path| need(id, &format!("   :source_doc: {path}\n\n   It shall raise ``Stalled``.\n"));
    let project = Project::new(&[
        ("docs/conf.py", "extensions = ['sphinx_needs']\nneeds_extra_options = ['source_doc']"),
        ("docs/pump.rst", &citing("REQ_PUMP", r".\src\pump.py")),
        ("docs/valve.rst", &citing("REQ_VALVE", "plc/valve.st")),
        ("src/pump.py", "x = 1\n"),
        ("src/other.py", "text = '``not markup'\n"),
        ("plc/valve.st", "(* ``not markup *)\n"),
    ]);
    assert_eq!(faulty_files(&project, &["src/pump.py"]), ["docs/pump.rst"]);
    assert_eq!(faulty_files(&project, &["src"]), ["docs/pump.rst"]);
    assert_eq!(faulty_files(&project, &["plc/valve.st"]), ["docs/valve.rst"]);
    assert_eq!(faulty_files(&project, &["src/other.py"]), NONE);
}

#[test]
fn a_named_file_is_read_whatever_its_suffix_unless_it_is_excluded() {
    let project = Project::new(&[
        ("conf.py", "exclude_patterns = ['drafts']"),
        ("index.rst", "Home\n"),
        ("notes.txt", BROKEN),
        ("drafts/a.rst", BROKEN),
    ]);
    assert_eq!(faulty_files(&project, &[]), NONE);
    assert_eq!(faulty_files(&project, &["notes.txt"]), ["notes.txt"]);
    let excluded = project.run(&["check", "drafts/a.rst", "--format", "json"]);
    assert_eq!(excluded.status, 0);
    assert!(excluded.json()["notes"][0].as_str().unwrap().contains("drafts/a.rst is excluded"));
}

#[test]
fn ignored_documents_are_known_but_never_reported() {
    let project = Project::new(&[
        (".gitignore", "generated/\nscratch.rst\n"),
        ("conf.py", "extensions = ['sphinx_needs']"),
        ("a.rst", &need("REQ_OWN", "   :links: REQ_MADE\n")),
        ("generated/b.rst", &need("REQ_MADE", DEAD_LINK)),
        ("scratch.rst", BROKEN),
        ("env/pyvenv.cfg", ""),
        ("env/c.rst", BROKEN),
        ("_build/a.rst", &need("REQ_OWN", "")),
    ]);
    assert_eq!(project.findings(&[]), NONE);
    assert_eq!(faulty_files(&project, &["generated"]), ["generated/b.rst"]);
}

#[test]
fn a_document_is_reported_with_what_it_includes_and_a_fragment_counts_once() {
    let fragment = need("REQ_SHARED", DEAD_LINK);
    let project = Project::new(&[("docs/index.rst", ".. include:: ../shared.rst\n"), ("shared.rst", &fragment)]);
    let in_plain_tree = project.findings(&[]);
    assert_eq!(in_plain_tree.len(), 1);
    project.write("docs/conf.py", "extensions = ['sphinx_needs']");
    for path in [".", "docs", "shared.rst"] {
        assert_eq!(project.findings(&[path]), in_plain_tree, "{path}");
    }
}

#[test]
fn a_folder_outside_the_working_directory_is_read_with_its_includes() {
    let other = Project::new(&[("docs/sub/a.rst", ".. include:: ../b.inc\n"), ("docs/b.inc", &need("REQ_FAR", ""))]);
    let (here, docs) = (Project::new(&[("own.rst", &need("REQ_NEAR", ""))]), other.root().join("docs"));
    assert_eq!(ids(&here, &[docs.to_str().unwrap()]), ["REQ_FAR"]);
    other.write("docs/conf.py", "extensions = ['sphinx_needs']");
    assert_eq!(ids(&here, &[docs.join("sub/a.rst").to_str().unwrap()]), ["REQ_FAR"]);
}

#[test]
fn the_sphinx_project_above_an_unmarked_working_directory_is_known() {
    let project = Project::new(&[("conf.py", ""), ("index.rst", ".. toctree::\n\n   sub/a\n"), ("sub/a.rst", BROKEN)]);
    let run = Run::of(project.command(&["check", "--format", "json"]).current_dir(project.root().join("sub")));
    let diagnostics = &run.json()["diagnostics"];
    assert_eq!((diagnostics.as_array().unwrap().len(), &diagnostics[0]["file"]), (1, &"a.rst".into()));
}

#[test]
fn nothing_to_check_is_no_clean_pass() {
    let project = Project::new(&[("docs/a.rst", "Text\n"), ("assets/logo.svg", "")]);
    for (path, words) in [("assets", "no reStructuredText file found in assets"), ("absent", "absent does not exist")] {
        let run = project.run(&["check", path]);
        assert!(run.status == 2 && run.stderr.contains(words), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_document_is_reported_once_under_its_name_in_the_project() {
    let project = Project::new(&[("docs/conf.py", ""), ("README.rst", BROKEN)]);
    std::os::unix::fs::symlink("../README.rst", project.root().join("docs/index.rst")).unwrap();
    std::os::unix::fs::symlink("..", project.root().join("docs/loop")).unwrap();
    for path in [".", "docs", "README.rst", "docs/index.rst"] {
        assert_eq!(project.findings(&[path]), ["docs/index.rst:1:11 refs.unknown_document"], "{path}");
    }
}
