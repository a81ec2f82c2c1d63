use serde_json::{Value, json};

use super::{HOSTILE, column, need, one_document, pump};
use crate::support::{Project, Run};

fn graph(project: &Project, args: &[&str]) -> Value {
    project.run(&[&["graph", "--format", "json"], args].concat()).json()
}

fn edges(graph: &Value) -> Vec<String> {
    let [sources, relations, targets] = ["source", "relation", "target"].map(|key| column(&graph["edges"], key));
    (0..sources.len()).map(|at| format!("{} {} {}", sources[at], relations[at], targets[at])).collect()
}

fn check(project: &Project, saved: &str) -> Run {
    project.write("saved", saved);
    project.run(&["graph", "--check", "saved"])
}

#[test]
fn links_nesting_citations_and_markers_are_sorted_edges() {
    let graph = graph(&pump(), &[]);
    assert_eq!(
        edges(&graph),
        [
            "req:REQ_ALARM parent_needs req:REQ_SAFE",
            "req:REQ_LOG links req:REQ_CLOCK",
            "req:REQ_LOG requires req:REQ_DISK",
            "req:REQ_STOP parent_needs req:REQ_SAFE",
            "source:src/log.py implements req:REQ_LOG",
            "spec:SPEC_VALVE links req:REQ_LOG",
            "spec:SPEC_VALVE satisfies req:REQ_STOP",
            "spec:SPEC_VALVE source_doc source:src/valve.py",
        ]
    );
    assert_eq!(graph["edges"][6]["part"], "quick");
    assert!(column(&graph["nodes"], "urn").is_sorted());
    assert_eq!(graph["nodes"][7], json!({"kind": "source", "urn": "source:src/valve.py", "path": "src/valve.py"}));
}

#[test]
fn the_graph_fits_its_schema_and_is_the_same_at_any_jobs() {
    let project = pump();
    assert_eq!(project.run(&["graph", "--jobs", "1"]).stdout, project.run(&["graph", "--jobs", "4"]).stdout);
    let (schema, mut graph) = (project.run(&["schema", "graph"]).json(), graph(&project, &[]));
    assert_eq!(serde_yaml::from_str::<Value>(&project.run(&["graph"]).stdout).unwrap(), graph);
    assert!(jsonschema::is_valid(&schema, &graph));
    graph["nodes"][0]["kind"] = "source".into();
    assert!(!jsonschema::is_valid(&schema, &graph));
}

#[test]
fn a_path_or_a_need_narrows_the_graph() {
    let project = pump();
    let urns = |args| column(&graph(&project, args)["nodes"], "urn").join(" ");
    assert_eq!(urns(&["docs/goals.rst"]), "req:REQ_ALARM req:REQ_SAFE req:REQ_STOP");
    assert_eq!(urns(&["--around", "REQ_STOP"]), "req:REQ_SAFE req:REQ_STOP spec:SPEC_VALVE");
    assert_eq!(urns(&["--around", "REQ_ALARM", "--depth", "2"]), "req:REQ_ALARM req:REQ_SAFE req:REQ_STOP");
    let run = project.run(&["graph", "--around", "REQ_STPO"]);
    assert!(run.status == 2 && run.stderr.contains("did you mean 'REQ_STOP'?"), "{run:?}");
}

#[test]
fn a_written_graph_passes_its_check_though_lines_move() {
    let project = pump();
    let [yaml, json] = ["yaml", "json"].map(|format| project.run(&["graph", "--format", format]).stdout);
    project.write("docs/index.rst", format!(".. A comment.\n\n{}", project.read("docs/index.rst")));
    for saved in [&yaml, &json, &format!("\u{feff}{}", yaml.replace('\n', "\r\n"))] {
        let run = check(&project, saved);
        assert!(run.status == 0 && run.stdout.contains("9 nodes, 8 edges"), "{run:?}");
    }
}

#[test]
fn each_kind_of_fault_fails_the_check() {
    let project = pump();
    let edge = |source, relation, target| json!({"source": source, "relation": relation, "target": target});
    for (list, entry, words) in [
        ("edges", edge("req:REQ_LOG", "links", "req:REQ_GONE"), "dangling edge: there is no node req:REQ_GONE"),
        ("edges", edge("req:REQ_LOG", "reqires", "req:REQ_SAFE"), "unknown relation 'reqires'"),
        ("edges", edge("REQ_LOG", "links", "req:REQ_SAFE"), "malformed URN 'REQ_LOG'"),
        ("edges", edge("req:REQ_DISK", "requires", "req:REQ_LOG"), "req:REQ_LOG -> req:REQ_DISK -> req:REQ_LOG"),
        ("edges", edge("req:REQ_DISK", "links", "req:REQ_LOG"), "req:REQ_DISK -links-> req:REQ_LOG is not in"),
        ("nodes", json!({"kind": "source", "urn": "file:a.py", "path": "a.py"}), "this node's is source:a.py"),
        ("nodes", json!({"kind": "source", "urn": "source:src/log.py", "path": "src/log.py"}), "duplicate node"),
        ("nodes", json!({"urn": "req:REQ_NEW"}), "missing field `kind`"),
    ] {
        let mut graph = graph(&project, &[]);
        graph[list].as_array_mut().unwrap().push(entry);
        let run = check(&project, &serde_yaml::to_string(&graph).unwrap());
        assert!(run.status == 1 && run.stdout.contains(words), "{words}: {run:?}");
    }
}

#[test]
fn a_change_to_the_documents_fails_the_check() {
    let project = pump();
    let saved = project.run(&["graph"]).stdout;
    project.write("docs/index.rst", project.read("docs/index.rst").replace(":: Clock", ":: Timer"));
    assert_eq!(project.run(&["link", "REQ_DISK", "links", "REQ_SAFE"]).status, 0);
    let run = check(&project, &saved);
    assert_eq!(run.status, 1);
    for words in
        ["node req:REQ_CLOCK differs", "saved:23:8", "have the edge req:REQ_DISK -links-> req:REQ_SAFE", "2 faults"]
    {
        assert!(run.stdout.contains(words), "{words}: {}", run.stdout);
    }
}

#[test]
fn a_file_that_is_no_graph_of_this_version_cannot_be_checked() {
    let project = pump();
    let newer = project.run(&["graph"]).stdout.replace("1.0", "2.0");
    for (saved, words) in [("", "schema_version"), ("nodes: [", "saved:"), (&newer, "version 2.0")] {
        let run = check(&project, saved);
        assert!(run.status == 2 && run.stderr.contains(words), "{run:?}");
    }
    let alone = check(&Project::new(&[]), &project.run(&["graph"]).stdout);
    assert!(alone.status == 2 && alone.stderr.contains("no reStructuredText file"), "{alone:?}");
}

#[test]
fn a_link_to_nothing_is_kept_and_fails_the_check_only_if_it_is_dead() {
    for (link, reason, status) in [("REQ_GONE", "unknown_spec_id", 1), ("other#REQ_B", "foreign_qualified", 0)] {
        let project = one_document(&need("REQ_A", &[&format!("links: {link}")]));
        let graph = graph(&project, &[]);
        assert_eq!(graph["edges"], json!([]));
        assert_eq!(
            graph["unresolved"],
            json!([{"source": "req:REQ_A", "ref": link, "relation": "links", "reason": reason}])
        );
        assert_eq!(check(&project, &graph.to_string()).status, status);
    }
}

#[test]
fn only_the_external_needs_that_are_linked_to_are_nodes() {
    let record = |id| json!({"id": id, "type": "req", "title": "Far"});
    let needs = json!({"current_version": "1", "versions": {"1": {"needs": {"EXT_A": record("EXT_A"), "EXT_B": record("EXT_B")}}}});
    let project = one_document(&need("REQ_A", &["links: EXT_A"]));
    project.write("creqlint.toml", "needs.external = [\"needs.json\"]\n");
    project.write("needs.json", needs.to_string());
    let graph = graph(&project, &[]);
    assert_eq!(column(&graph["nodes"], "id"), ["EXT_A", "REQ_A"]);
    assert_eq!(graph["nodes"][0].get("file"), None);
    assert_eq!(check(&project, &graph.to_string()).status, 0);
}

#[test]
fn two_projects_with_one_id_are_not_merged() {
    let (conf, rst) = ("extensions = ['sphinx_needs']\n", &need("REQ_A", &[]));
    let project = Project::new(&[("a/conf.py", conf), ("a/index.rst", rst), ("b/conf.py", conf), ("b/index.rst", rst)]);
    for args in [&["graph"][..], &["context", "REQ_A"]] {
        let run = project.run(args);
        assert!(run.status == 2 && run.stderr.contains("in a/index.rst and in b/index.rst"), "{run:?}");
    }
    assert_eq!(column(&graph(&project, &["b"])["nodes"], "file"), ["b/index.rst"]);
}

#[test]
fn a_title_stays_text_in_a_picture() {
    let project = one_document(&need("REQ_A", &["links: REQ_A", "source_doc: a\"|b.py"]).replace("Title", HOSTILE));
    let dot = project.run(&["graph", "--format", "dot"]).stdout;
    let label = r#"[label="REQ_A\n\"]; a -> b \\N &amp;lt; <b>x</b> `y` [z]\n(u) %%{init}%% #9; _i_ ␛[2J"];"#;
    assert!(dot.contains(label) && dot.contains(r#""req:REQ_A" -> "source:a\"|b.py""#), "{dot}");

    let mermaid = project.run(&["graph", "--format", "mermaid"]).stdout;
    let label = mermaid.lines().nth(1).unwrap().strip_prefix("  n0[\"REQ_A<br>").unwrap().strip_suffix("\"]").unwrap();
    assert!(label.starts_with("#34;#93;#59; a #45;#62; b"), "{label}");
    assert!(!label.replace("<br>", "").contains(['"', '<', '`', '%', '[', '&', '\x1b']), "{label}");
    assert!(
        mermaid.contains("n1[/\"a#34;#124;b.py\"/]\n") && mermaid.contains("n0 -->|\"source_doc\"| n1\n"),
        "{mermaid}"
    );
}
