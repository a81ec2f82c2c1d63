//! `creqlint matrix`.

use std::collections::BTreeMap;

use super::*;

const DOCUMENT: &str = "\
.. req:: =1+1, \"größer\" | <b>
   :id: REQ_SAFE

.. req:: Stop
   :id: REQ_STOP
   :status: approved
   :links: REQ_SAFE, REQ_GONE

   The stop function shall raise ``Stalled``.
";

fn project() -> Project {
    Project::new(&[
        ("creqlint.toml", ""),
        ("docs/index.rst", DOCUMENT),
        ("src/pump.py", "# req-Id: REQ_STOP\ndef stop():\n    raise Stalled()\n"),
        ("tests/test_pump.py", "# @verifies REQ_STOP\ndef test_stop(): ...\n"),
        ("results.xml", &results(&[("tests.test_pump", "test_stop", "<failure/>")])),
    ])
}

fn csv_rows(project: &Project, args: &[&str]) -> Vec<BTreeMap<String, String>> {
    let run = project.run(&[&["matrix", "--format", "csv"], args].concat());
    assert_eq!(run.status, 0, "{run:?}");
    csv::Reader::from_reader(run.stdout.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_row_has_the_parents_the_code_the_tests_and_the_verdicts() {
    let rows = csv_rows(&project(), &["--test-results", "results.xml"]);
    let expected = [
        ("id", "REQ_STOP"),
        ("title", "Stop"),
        ("type", "req"),
        ("status", "approved"),
        ("location", "docs/index.rst:4"),
        ("parents", "REQ_SAFE; REQ_GONE (no such need)"),
        ("code", "src/pump.py::stop"),
        ("tests", "tests/test_pump.py::test_stop (failed)"),
        ("test_result", "failed"),
        ("verified", "no"),
        ("grounding", "confirmed"),
        ("review", "none"),
        ("commit", ""),
    ];
    assert_eq!(rows[1], BTreeMap::from(expected.map(|(column, cell)| (column.to_owned(), cell.to_owned()))));
    assert_eq!([&rows[0]["test_result"], &rows[0]["grounding"]], ["", "untied"]);
    assert_eq!(csv_rows(&project(), &["src/pump.py"]).len(), 1);
}

#[test]
fn a_title_stays_text_in_a_spreadsheet_and_in_markdown() {
    let project = project();
    assert_eq!(csv_rows(&project, &[])[0]["title"], "'=1+1, \"größer\" | <b>");
    assert!(project.run(&["matrix"]).stdout.starts_with("\u{feff}id,title,"));
    assert!(project.run(&["matrix", "src/pump.py"]).stdout.starts_with("id,title,"));
    let page = project.run(&["matrix", "--format", "markdown"]).stdout;
    assert!(page.contains("| REQ_SAFE | =1\\+1, \"größer\" \\| \\<b\\> | req |"), "{page}");
    assert_eq!(matrix_of(&project, &[])["needs"][0]["title"], "=1+1, \"größer\" | <b>");
}

#[test]
fn the_commit_is_named_and_so_is_a_change_to_it() {
    let project = project();
    project.git(&["init --quiet --initial-branch main", "add .", "commit --quiet -m first"]);
    let commit = project.read(".git/refs/heads/main").trim().to_owned();
    assert_eq!(csv_rows(&project, &[])[0]["commit"], commit);
    project.write("src/pump.py", "");
    assert_eq!(csv_rows(&project, &[])[0]["commit"], format!("{commit}-dirty"));
}

#[test]
fn a_review_is_current_until_the_code_changes() {
    let project = project();
    let reviews = || Vec::from_iter(csv_rows(&project, &[]).iter().map(|row| row["review"].clone()));
    assert_eq!(project.run(&["review", "REQ_STOP"]).status, 0);
    assert_eq!(reviews(), ["none", "current"]);
    project.write("src/pump.py", "# req-Id: REQ_STOP\ndef stop():\n    return 0\n");
    assert_eq!(reviews(), ["none", "outdated"]);
}

#[test]
fn the_json_follows_its_schema() {
    let project = project();
    let schema = project.run(&["schema", "matrix"]).json();
    jsonschema::validate(&schema, &matrix_of(&project, &["--test-results", "results.xml"])).unwrap();
}
