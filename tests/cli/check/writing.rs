//! No write costs the user a file, a byte or the report.

use std::fs;

use super::*;
use crate::support::Run;

fn saved(project: &Project, path: &str) -> Vec<u8> {
    fs::read(project.root().join(path)).unwrap()
}

fn make_read_only(project: &Project, path: &str) {
    let mut permissions = fs::metadata(project.root().join(path)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.root().join(path), permissions).unwrap();
}

#[test]
fn of_the_files_that_paths_name_only_documents_are_fixed() {
    let project = Project::new(&[("a.rst", "Text. \n"), ("table.tsv", "1\t\t\n"), ("fix.patch", " \n-a  \n")]);
    project.run(&["check", "--fix", "a.rst", "table.tsv", "fix.patch"]);
    assert_eq!(["a.rst", "table.tsv", "fix.patch"].map(|it| project.read(it)), ["Text.\n", "1\t\t\n", " \n-a  \n"]);
}

#[test]
fn no_fix_makes_a_title_outgrow_its_overline() {
    let title = |width| format!("{0}\nsee func:`foo` now\n{0}\n", "=".repeat(width));
    let project = Project::new(&[("tight.rst", &title(18)), ("roomy.rst", &title(19))]);
    project.run(&["check", "--fix"]);
    assert_eq!(
        [project.read("tight.rst"), project.read("roomy.rst")],
        [title(18), title(19).replace(" func", " :func")]
    );
}

#[test]
fn a_fix_and_its_patch_keep_the_bytes_that_they_do_not_touch() {
    let project = Project::new(&[("conf.py", "source_encoding = 'cp932'\n")]);
    // Each of the two characters has another spelling, which an encoder prefers.
    project.write("index.rst", b"\xed\x40\x87\x90 x  \n");
    let patch = project.command(&["check", "--diff"]).output().unwrap().stdout;
    assert!(patch.ends_with(b"-\xed\x40\x87\x90 x  \n+\xed\x40\x87\x90 x\n"), "{patch:?}");
    assert_eq!(project.run(&["check", "--fix"]).status, 0);
    assert_eq!(saved(&project, "index.rst"), b"\xed\x40\x87\x90 x\n");
}

#[test]
fn each_file_that_cannot_be_written_is_named_and_the_report_tells_what_is_left() {
    let project = Project::new(&[("a.rst", "A. \n"), ("b.rst", "B. \n"), ("c.rst", "C. \n")]);
    ["a.rst", "b.rst"].iter().for_each(|path| make_read_only(&project, path));
    let run = project.run(&["check", "--fix", "--format", "json"]);
    assert!(run.status == 2 && run.stderr.matches("it is read-only").count() == 2, "{run:?}");
    assert_eq!([&run.json()["summary"]["fixed"], &run.json()["summary"]["warnings"]], [1, 2]);
    assert_eq!(project.read("c.rst"), "C.\n");
}

#[test]
fn a_report_replaces_no_input_but_an_earlier_report() {
    let project = drifted_pump();
    project.write("docs/part.inc", "Text.\n");
    project.write("docs/whole.rst", ".. include:: part.inc\n");
    add_rule(&project, "shout", "error", "!!", "So!!", None);
    project.run(&["check", "--write-baseline", "known.json"]);
    for path in ["docs/pump.rst", "docs/part.inc", "src/pump.py", "creqlint.toml", "house/shout.yaml", "known.json"] {
        let before = project.read(path);
        let run = project.run(&["check", "--baseline", "known.json", "--output", &format!("docs/../{path}")]);
        assert!(run.status == 2 && run.stderr.contains("would overwrite"), "{run:?}");
        assert_eq!(project.read(path), before);
    }
    assert_eq!(project.run(&["check", "--write-baseline", "new.json", "--output", "new.json"]).status, 2);
    assert_eq!([0, 1].map(|_| project.run(&["check", "--output", "report.txt"]).status), [1, 1]);
}

#[test]
fn links_that_are_added_at_the_same_time_all_arrive() {
    let needs = String::from_iter((0..6).map(|n| format!(".. req:: Need\n   :id: REQ_N{n}\n\n")));
    let project = &pump(&needs);
    std::thread::scope(|scope| {
        for n in 1..6 {
            scope.spawn(move || assert_eq!(project.run(&["link", &format!("REQ_N{n}"), "links", "REQ_N0"]).status, 0));
        }
    });
    assert_eq!(project.read("docs/pump.rst").matches(":links: REQ_N0").count(), 5);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, chown};

    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_no_other() {
        let project = pump(&String::from_iter((0..40).map(|n| linking(&format!("REQ_N{n}"), "NEVER_THERE"))));
        project.run(&["check", "--write-baseline", "known.json"]);
        let listing = || fs::read_dir(project.root()).unwrap().count();
        let before = (project.read("known.json"), listing());
        let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" check --write-baseline known.json";
        let mut capped = assert_cmd::Command::new("sh");
        let run = Run::of(capped.current_dir(project.root()).args(["-c", script, env!("CARGO_BIN_EXE_creqlint")]));
        assert!(run.status == 2 && run.stderr.contains("known.json"), "{run:?}");
        assert_eq!((project.read("known.json"), listing()), before);
    }

    #[test]
    fn a_file_with_two_names_is_fixed_once_and_keeps_its_owner() {
        let project = Project::new(&[("README.rst", "Text. \n"), ("docs/conf.py", ""), ("creqlint.toml", "")]);
        link(&project, "docs/index.rst", "../README.rst");
        link(&project, "docs/again.rst", "../README.rst");
        let path = project.root().join("README.rst");
        // Only the superuser may do this. For anyone else, the owner to keep is the user.
        let _ = chown(&path, Some(1234), Some(1234));
        let owner = || fs::metadata(&path).map(|it| (it.uid(), it.gid())).unwrap();
        let before = owner();
        assert_eq!(project.run(&["check", "--diff"]).stdout.matches("+++ b/").count(), 1);
        assert_eq!(project.run(&["check", "--fix", "--format", "json"]).json()["summary"]["fixed"], 1);
        assert_eq!((project.read("docs/index.rst"), owner()), ("Text.\n".to_owned(), before));
    }

    #[test]
    fn no_link_leads_a_write_or_a_rule_file_out_of_the_root() {
        let (project, outside) = (drifted_pump(), Project::new(&[("kept.yaml", "private: [")]));
        link(&project, "report.txt", outside.root().join("kept.yaml"));
        link(&project, ".pharaoh", outside.root());
        for arguments in
            [&["check", "--output", "report.txt"][..], &["check", "--findings-dir", ".pharaoh/a"], &["init"]]
        {
            let run = project.run(arguments);
            assert!(run.status == 2 && run.stderr.contains("leads out of the project root"), "{run:?}");
        }
        assert_eq!(
            (outside.read("kept.yaml"), fs::read_dir(outside.root()).unwrap().count()),
            ("private: [".into(), 1)
        );

        add_rule(&project, "shout", "error", "!!", "So!!", None);
        link(&project, "house/linked.yaml", outside.root().join("kept.yaml"));
        let run = project.run(&["check"]);
        assert!(run.status == 2 && run.stderr.contains("outside") && !run.stderr.contains("private: ["), "{run:?}");
    }
}
