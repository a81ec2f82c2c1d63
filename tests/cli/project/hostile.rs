//! Quick versions of `scripts/hostile_inputs.py`.

use super::{BROKEN, need};
use crate::support::Project;

/// The rules that report on `hostile.rst` and its includes. The document beside it must still be checked.
fn rules_on(project: Project) -> Vec<String> {
    project.write("conf.py", "extensions = ['sphinx_needs']\nneeds_extra_options = ['source_doc']");
    project.write("witness.rst", BROKEN);
    let mut findings = project.findings(&[]);
    assert_eq!(findings.pop().as_deref(), Some("witness.rst:1:11 refs.unknown_document"));
    let mut rules: Vec<String> = findings.iter().map(|it| it.rsplit(' ').next().unwrap().to_owned()).collect();
    rules.sort();
    rules.dedup();
    rules
}

fn with_text(text: &str) -> Project {
    Project::new(&[("hostile.rst", text)])
}

fn citing(path: &str) -> Project {
    with_text(&need("REQ_HOSTILE", &format!("   :source_doc: {path}\n\n   It shall call ``start_pump``.\n")))
}

#[test]
fn depth_and_size_end_at_a_limit() {
    let quotes: String = (0..300).map(|depth| format!("{}x\n\n", " ".repeat(depth))).collect();
    for text in [format!("{}x\n", "* ".repeat(10_000)), quotes, "* item\n".repeat(2_500_000)] {
        assert_eq!(rules_on(with_text(&text)), ["input.limit"]);
    }
}

#[test]
fn includes_that_loop_or_double_end() {
    let looping = Project::new(&[("hostile.rst", ".. include:: a.inc\n"), ("a.inc", ".. include:: hostile.rst\n")]);
    assert_eq!(rules_on(looping), ["input.broken_include"]);
    let doubling = Project::new(&[("hostile.rst", ".. include:: 0.inc\n"), ("30.inc", "Text\n")]);
    (0..30)
        .for_each(|step| doubling.write(format!("{step}.inc"), format!(".. include:: {}.inc\n", step + 1).repeat(2)));
    assert_eq!(rules_on(doubling), ["input.limit"]);
}

#[test]
fn a_citation_opens_only_a_regular_file_inside_the_root() {
    let outside = Project::new(&[("secret.py", "def start_pump(): pass\n")]);
    for path in ["src", outside.root().join("secret.py").to_str().unwrap()] {
        let project = citing(path);
        project.write("src/a.py", "def start_pump(): pass\n");
        assert_eq!(rules_on(project), ["grounding.source_doc_resolves"], "{path}");
    }
}

#[test]
fn deeply_nested_code_is_still_searched() {
    let nested = |name: &str| format!("x = {}{name}(){}\n", "(".repeat(10_000), ")".repeat(10_000));
    let (present, absent) = (citing("a.py"), citing("a.py"));
    present.write("a.py", nested("start_pump"));
    absent.write("a.py", nested("stop_pump"));
    assert_eq!(rules_on(present), [""; 0]);
    assert!(rules_on(absent).contains(&"grounding.backtick_symbol_in_source_doc".to_owned()));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_never_opened() {
    let project = citing("pipe.rst");
    assert!(std::process::Command::new("mkfifo").arg(project.root().join("pipe.rst")).status().unwrap().success());
    assert_eq!(rules_on(project), ["grounding.source_doc_resolves", "input.unreadable"]);
}
