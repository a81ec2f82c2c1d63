use super::{BROKEN, faulty_files, ids, need};
use crate::support::Project;

#[test]
fn awkward_configurations_give_the_needs_that_sphinx_finds() {
    for (name, count, notes) in
        [("computed", 3, 1), ("extension", 2, 1), ("patterns", 8, 0), ("source_below", 2, 0), ("toml", 2, 0)]
    {
        let project = Project::copy_of(&format!("fixtures/projects/{name}"));
        let ids = ids(&project, &[]);
        assert!(ids.len() == count && ids.iter().all(|id| id.starts_with("READ_")), "{name}: {ids:?}");
        let report = project.run(&["check", "--format", "json"]).json();
        assert_eq!(report["notes"].as_array().unwrap().len(), notes, "{name}: {}", report["notes"]);
    }
}

#[test]
fn configuration_files_may_have_a_mark_and_windows_line_ends() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let project = Project::new(&[
        ("creqlint.toml", &saved("exclude = [\n'entwürfe',\n]")),
        ("mes docs/conf.py", &saved("if True:\n\tx = 1\nneeds_from_toml = \\\n\t'ubproject.toml'")),
        ("mes docs/ubproject.toml", &saved("[needs]\nid_regex = '^r'")),
        ("mes docs/été.rst", &saved(&need("r1", ""))),
        ("entwürfe/a.rst", &need("REQ_DRAFT", "")),
    ]);
    assert_eq!(ids(&project, &[]), ["r1"]);
}

#[test]
fn a_file_in_another_encoding_is_named_with_its_line_and_the_rest_is_checked() {
    let project = Project::new(&[("conf.py", ""), ("b.rst", BROKEN)]);
    project.write("a.rst", b"Title\n\nGr\xf6\xdfe\n");
    assert_eq!(project.findings(&[]), ["a.rst:3:3 input.undecodable", "b.rst:1:11 refs.unknown_document"]);
    project.write("conf.py", "source_encoding = 'cp1252'");
    assert_eq!(faulty_files(&project, &[]), ["b.rst"]);
}

#[test]
fn a_mistake_in_our_configuration_is_shown_in_place() {
    for (text, words) in [
        ("exclde = []", "Did you mean `exclude`?"),
        ("exclude = ['[a']", "'[a'"),
        ("exclude = 'drafts'", "expected a sequence"),
        ("version = 2", "reads version 1"),
    ] {
        let run = Project::new(&[("creqlint.toml", text), ("a.rst", "Text\n")]).run(&["check"]);
        assert!(run.status == 2 && run.stderr.contains("creqlint.toml:1:") && run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn the_configuration_and_the_tailoring_may_lie_outside_the_root() {
    let body = "   :source_doc: a.py\n\n   ``start_pump`` shall be snappy.\n";
    let project = Project::new(&[
        ("root/.git/HEAD", ""),
        ("root/a.rst", &need("REQ_ONE", body)),
        ("root/a.py", "def start_pump(): pass\n"),
        ("root/b.rst", &need("REQ_TWO", "")),
        ("shared/lint.toml", "exclude = ['b.rst']"),
        ("shared/checklists/requirement.md", "---\ntailoring:\n  weasel_extra: [snappy]\n---\n"),
    ]);
    assert_eq!(ids(&project, &["root", "--config", "shared/lint.toml"]), ["REQ_ONE"]);
    assert_eq!(project.findings(&["root", "--tailoring", "shared"]), ["a.rst:5:28 grounding.no_weasel_adjectives"]);
}

#[test]
fn another_folder_is_read_only_when_allowed() {
    let project = Project::new(&[
        ("root/creqlint.toml", ""),
        ("root/a.rst", ".. include:: ../shared/b.inc\n"),
        ("shared/b.inc", &need("REQ_SHARED", "")),
    ]);
    assert_eq!(project.findings(&["root"]), ["a.rst:1:14 input.outside_root"]);
    project.write("root/creqlint.toml", "allow_folders = ['../shared']");
    assert_eq!(ids(&project, &["root"]), ["REQ_SHARED"]);
}
