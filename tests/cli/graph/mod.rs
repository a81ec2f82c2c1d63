//! `graph`, `context`, `ids` and `link`.

mod context;
mod ids;
mod link;
mod saved;

use serde_json::Value;

use crate::support::Project;

/// A title with everything that DOT, Mermaid, Markdown or a terminal would act on.
const HOSTILE: &str = "\"]; a -> b \\N &lt; <b>x</b> `y` [z](u) %%{init}%% #9; _i_ \x1b[2J";

fn pump() -> Project {
    Project::copy_of("fixtures/graph")
}

fn one_document(rst: &str) -> Project {
    Project::new(&[("index.rst", rst)])
}

/// A need with its options, each as `name: value`.
fn need(id: &str, options: &[&str]) -> String {
    let options: String = options.iter().map(|option| format!("   :{option}\n")).collect();
    format!(".. req:: Title\n   :id: {id}\n{options}\n")
}

/// One key of each object in a list.
fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap()).collect()
}

#[test]
fn each_cycle_is_one_finding_wherever_its_needs_are() {
    let project = Project::new(&[
        ("a.rst", &(need("REQ_A", &["requires: REQ_B"]) + &need("REQ_X", &["satisfies: REQ_Y"]))),
        ("b.rst", &(need("REQ_B", &["requires: REQ_C"]) + &need("REQ_C", &["requires: REQ_A"]))),
        ("c.rst", &(need("REQ_Y", &["satisfies: REQ_X"]) + &need("REQ_OUTSIDE", &["requires: REQ_A"]))),
    ]);
    assert_eq!(project.findings(&[]), ["a.rst:3:15 needs.link_cycle", "a.rst:7:16 needs.link_cycle"]);
    let first = &project.run(&["check", "--format", "json"]).json()["diagnostics"][0];
    assert_eq!(first["message"], ":requires: forms a cycle: REQ_A -> REQ_B -> REQ_C -> REQ_A");
    assert_eq!(first["need_id"], "REQ_A");
    assert_eq!(column(&first["related"], "file"), ["b.rst", "b.rst"]);
}

#[test]
fn an_undecodable_document_is_named_once_with_its_line() {
    let project = Project::new(&[("good.rst", ".. req:: Stop\n   :id: REQ_STOP\n")]);
    project.write("bad.rst", b"Text.\n\n\xff\n");
    for command in ["graph", "needs"] {
        let run = project.run(&[command]);
        assert_eq!(run.stderr, "note: bad.rst:3: line 3 is not valid UTF-8\n");
        assert!(run.stdout.contains("REQ_STOP"));
    }
}
