//! The files under `.creqlint/reviews`.

use super::pump;
use crate::support::Project;

#[test]
fn branches_that_review_different_needs_merge() {
    let project = pump().reviewed().in_git();
    for (branch, old, new, id) in
        [("one", "if dry:", "if dry is True:", "REQ_START"), ("two", "title", "upper", "REQ_LABEL")]
    {
        project.git(&[&format!("checkout -q -b {branch} main")]);
        project.replace("pump.py", old, new);
        assert!(project.run(&["review", "--all"]).stdout.contains(&format!("after a change: {id}\n")));
        project.git(&["commit -q -a -m edit"]);
    }
    project.git(&["merge -q one"]);
    assert_eq!(project.outdated(), [""; 0]);
}

#[test]
fn a_record_that_cannot_be_read_is_an_error_and_no_review() {
    let project = pump().reviewed();
    let path = project.record_path("REQ_START");
    let sound = project.read(&path);
    for (text, cause, can_be_replaced) in [
        (sound[..100].to_owned(), "it is damaged", true),
        (String::new(), "it is damaged", true),
        (sound.replace("  \"id\"", "<<<<<<< HEAD\n  \"id\""), "merge conflict", true),
        (sound.replace("\"version\": 1", "\"version\": 2"), "version 2 of the format", false),
        (sound.replace("sha256-1", "sha256-9"), "which this creqlint lacks", false),
    ] {
        project.write(&path, &text);
        let said = project.said_by("review", &[]);
        assert!(said.len() == 1 && said[0].starts_with("REQ_START review.damaged"), "{said:?}");
        assert!(said[0].contains(&path) && said[0].contains(cause), "{said:?}");
        assert_eq!(project.run(&["review"]).status, 1);
        let status = project.run(&["review", "--all", "--prune"]).status;
        assert_eq!((status, project.read(&path)), if can_be_replaced { (0, sound.clone()) } else { (2, text) });
    }
}

#[test]
fn a_record_is_the_same_for_any_line_ends_and_is_read_with_them() {
    let (plain, windows) = (pump().reviewed(), pump());
    for path in ["index.rst", "pump.py", "limits.py", "test_pump.py"] {
        windows.write(path, format!("\u{feff}{}", plain.read(path).replace('\n', "\r\n")));
    }
    let windows = windows.reviewed();
    assert_eq!(plain.record_paths().len(), 3);
    for path in plain.record_paths() {
        assert_eq!(plain.read(&path), windows.read(&path));
        windows.write(&path, format!("\u{feff}{}", plain.read(&path).replace('\n', "\r\n")));
    }
    assert_eq!(windows.outdated(), [""; 0]);
}

#[test]
fn any_id_has_a_safe_file_of_its_own() {
    let long = "L".repeat(300);
    let ids = ["REQ_a", "REQ_A", "REQ-A", "../../x", "CON", "Größe", "a:b*c", &long, &format!("{long}2")];
    let needs = String::from_iter(ids.iter().map(|id| format!(".. req:: R\n   :id: {id}\n\n")));
    let conf = "extensions = ['sphinx_needs']\nneeds_id_regex = '.*'\n";
    let project = Project::new(&[("index.rst", &needs), ("conf.py", conf)]).reviewed();
    let names = project.record_paths().into_iter().map(|path| path[".creqlint/reviews/".len()..].to_owned());
    let names = Vec::from_iter(names);
    assert_eq!(names.len(), ids.len());
    let is_safe = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || "_-.".contains(it);
    assert!(names.iter().all(|name| name.len() < 100 && name.chars().all(is_safe)), "{names:?}");
    assert_eq!(project.outdated(), [""; 0]);
}

#[test]
fn two_projects_can_have_one_id() {
    let (conf, need) = ("extensions = ['sphinx_needs']\n", ".. req:: One\n   :id: REQ_1\n");
    let files = [("a/conf.py", conf), ("a/index.rst", need), ("b/conf.py", conf), ("b/index.rst", need)];
    let project = Project::new(&files).reviewed();
    assert_eq!((project.record_paths().len(), project.outdated().len()), (2, 0));
    project.replace("b/index.rst", "One", "Two");
    assert_eq!(project.findings(&["--select", "review"]), ["b/index.rst:2:9 review.text_changed"]);
}

#[test]
fn a_record_whose_need_is_gone_can_be_pruned_unless_a_document_is_unread() {
    let project = pump();
    project.write("more.rst", ".. req:: More\n   :id: REQ_MORE\n");
    let project = project.reviewed();
    project.write("more.rst", b".. req:: M\xf6re\n   :id: REQ_MORE\n");
    assert_eq!((project.run(&["review", "--prune"]).status, project.record_paths().len()), (2, 4));
    project.write("more.rst", "Nothing more.\n");
    assert_eq!(project.outdated(), ["REQ_MORE review.orphaned"]);
    assert_eq!(project.run(&["review", "--prune"]).stdout, "Gone: REQ_MORE\n\nPruned 1 record.\n");
    assert_eq!((project.outdated().len(), project.record_paths().len()), (0, 3));
}

#[test]
fn an_unknown_id_writes_nothing() {
    let project = pump();
    let run = project.run(&["review", "REQ_LABEL", "REQ_STRAT"]);
    assert!(run.status == 2 && run.stderr.contains("did you mean 'REQ_START'"), "{run:?}");
    assert_eq!(project.record_paths(), [""; 0]);
}
