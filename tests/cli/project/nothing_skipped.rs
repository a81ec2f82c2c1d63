//! Documents and parts of them that are read, or else said not to be.

use super::{BROKEN, faulty_files};
use crate::support::Project;

const UNCLOSED: &str = "Run ``cool down` at once.\n";
const OWN_PARSER: &str = "extensions = ['memo']\nsource_suffix = {'.rst': 'memo'}\n";

fn notes(project: &Project) -> String {
    project.run(&["check", "--format", "json"]).json()["notes"].to_string()
}

#[test]
fn rst_under_an_unknown_parser_is_read_with_a_note() {
    let project =
        Project::new(&[("README.rst", "Text.\n"), ("docs/conf.py", OWN_PARSER), ("docs/index.rst", UNCLOSED)]);
    assert_eq!(project.findings(&[]), ["docs/index.rst:1:5 rst.unbalanced_literal"]);
    assert!(notes(&project).contains("a parser of their own"));
}

#[test]
fn only_such_a_parser_allows_a_mail_style_header() {
    let text = format!("PEP: 1\nAuthor: One <a@example.org>,\n        Two *\nPost-History:\n\n{UNCLOSED}");
    let project = Project::new(&[("conf.py", OWN_PARSER), ("index.rst", &text)]);
    assert_eq!(project.findings(&[]), ["index.rst:6:5 rst.unbalanced_literal"]);
    project.write("index.rst", text.replace('\n', "\r\n"));
    assert_eq!(project.findings(&[]), ["index.rst:6:5 rst.unbalanced_literal"]);
    project.write("conf.py", "");
    assert!(project.findings(&[]).contains(&"index.rst:3:9 rst.unexpected_indentation".to_owned()));
}

#[test]
fn documents_under_a_parser_for_other_markup_get_a_note() {
    let conf = "extensions = ['memo']\nsource_suffix = {'.memo': 'memo'}\n";
    let project = Project::new(&[("README.rst", "Text.\n"), ("docs/conf.py", conf), ("docs/index.memo", UNCLOSED)]);
    assert!(notes(&project).contains("are not read: docs/index.memo"));
}

#[test]
fn every_name_of_the_standard_parser_counts() {
    let conf = "source_suffix = {'.rst': None, '.rest': 'rst', '.txt': 'restructuredtext'}";
    let index = ".. toctree::\n\n   a\n   b\n";
    let project = Project::new(&[("conf.py", conf), ("index.rst", index), ("a.rest", BROKEN), ("b.txt", BROKEN)]);
    assert_eq!(faulty_files(&project, &["--select", "refs.unknown_document"]), ["a.rest", "b.txt"]);
    assert_eq!(notes(&project), "[]");
}

#[test]
fn a_conf_without_documents_is_said_plainly() {
    let project = Project::new(&[("docs/conf.py", "source_suffix = '.txt'"), ("docs/index.rst", BROKEN)]);
    let alone = project.run(&["check"]);
    assert!(alone.status == 2 && alone.stderr.contains("docs/conf.py yields no documents"), "{alone:?}");
    project.write("README.rst", "Text.\n");
    project.write("app/conf.py", "from settings import *\n");
    assert!(notes(&project).starts_with("[\"docs/conf.py yields no documents."), "{}", notes(&project));
}

#[test]
fn the_bodies_of_object_types_are_linted() {
    let body = |name| format!(".. {name}:: overheat\n\n   {UNCLOSED}\n");
    let project = Project::new(&[
        ("conf.py", "extensions = ['own']\ndef setup(app):\n    app.add_object_type('signal', 'signal')\n"),
        ("_ext/own.py", "def setup(app):\n    app.add_object_type(\n        rolename='a', directivename=\"alarm\")\n"),
        ("index.rst", &["signal", "alarm", "diagram"].map(body).concat().replace("\n\n..", "\n\n\n..")),
    ]);
    let found = project.findings(&["--select", "rst.unbalanced_literal"]);
    assert_eq!(found, ["index.rst:3:8 rst.unbalanced_literal", "index.rst:8:8 rst.unbalanced_literal"]);
}

#[test]
fn the_root_document_is_contents_where_there_is_no_index() {
    let project = Project::new(&[("conf.py", ""), ("contents.rst", "Text.\n"), ("b.rst", "Text.\n")]);
    assert_eq!(project.findings(&[]), ["b.rst:1:1 refs.orphan_document"]);
}

#[test]
fn the_file_option_counts_from_the_included_file_that_has_it() {
    let project = Project::new(&[
        ("conf.py", ""),
        ("index.rst", ".. include:: parts/a.inc\n"),
        ("parts/a.inc", ".. csv-table::\n   :file: cells.csv\n\n.. raw:: html\n   :file: raw.html\n"),
        ("parts/cells.csv", "a,:doc:`nowhere`\n"),
        ("parts/raw.html", "<br>\n"),
    ]);
    assert_eq!(project.findings(&[]), ["parts/cells.csv:1:9 refs.unknown_document"]);
}

#[test]
fn a_prolog_too_large_for_so_many_documents_is_left_out_and_their_own_text_is_checked() {
    let project = Project::new(&[("conf.py", &format!("rst_prolog = '''{}'''", "Some words.\n\n".repeat(70_000)))]);
    (0..400).for_each(|number| project.write(format!("{number}.rst"), UNCLOSED));
    let findings = project.findings(&["7.rst"]);
    assert_eq!(findings, ["7.rst:1:1 input.limit", "7.rst:1:5 rst.unbalanced_literal"]);
}
