use serde_json::{Value, json};

use super::{HOSTILE, column, need, one_document, pump};
use crate::support::Project;

fn context(project: &Project, args: &[&str]) -> Value {
    project.run(&[&["context", "--format", "json"], args].concat()).json()
}

#[test]
fn acyclic_links_are_followed_to_the_end_and_others_to_the_depth() {
    let project = pump();
    let ids = |args| column(&context(&project, args)["needs"], "id").join(" ");
    assert_eq!(ids(&["SPEC_VALVE"]), "SPEC_VALVE REQ_STOP REQ_LOG REQ_SAFE REQ_DISK");
    assert_eq!(ids(&["SPEC_VALVE", "--depth", "0"]), ids(&["SPEC_VALVE"]));
    assert_eq!(ids(&["SPEC_VALVE", "--depth", "2"]), "SPEC_VALVE REQ_STOP REQ_LOG REQ_SAFE REQ_CLOCK REQ_DISK");
    assert_eq!(ids(&["REQ_SAFE"]), "REQ_SAFE");

    project.write("creqlint.toml", "[graph]\nacyclic = []\n");
    assert_eq!(ids(&["SPEC_VALVE"]), "SPEC_VALVE REQ_STOP REQ_LOG");
    project.write("creqlint.toml", "[graph]\ncontext_depth = 2\n");
    assert!(ids(&["SPEC_VALVE"]).contains("REQ_CLOCK"));
}

#[test]
fn terms_files_and_size_are_those_of_the_needs_in_it() {
    let context = context(&pump(), &["SPEC_VALVE"]);
    assert_eq!(column(&context["terms"], "term"), ["dry run", "flow"]);
    assert_eq!(
        column(&context["terms"], "definition"),
        ["Turning with no water.\n\nIt wears the seals.", "Litres a minute."]
    );
    assert_eq!(context["files"], json!([{"path": "src/valve.py", "lines": 2, "problem": null}]));

    let safe = &context["needs"][3];
    assert_eq!(safe["content"], "The pump shall not :term:`run dry <Dry Run>`.\n\nBoth apply at all times.");
    assert_eq!(safe["via"], json!({"id": "REQ_STOP", "relation": "parent_needs"}));

    let texts = [("needs", "title"), ("needs", "content"), ("terms", "term"), ("terms", "definition")];
    let texts: Vec<&str> = texts.into_iter().flat_map(|(list, key)| column(&context[list], key)).collect();
    let words = texts.iter().flat_map(|text| text.split_whitespace()).count();
    let characters = texts.concat().len() + pump().read("src/valve.py").len();
    assert_eq!(
        context["size"],
        json!({"needs": 5, "terms": 2, "files": 1, "words": words, "lines": 2, "characters": characters})
    );
}

#[test]
fn a_cycle_ends_and_what_is_missing_is_named() {
    let project = one_document(
        &(need("REQ_A", &["requires: REQ_B, REQ_GONE"]) + &need("REQ_B", &["requires: REQ_A", "source_doc: gone.py"])),
    );
    let context = context(&project, &["REQ_A"]);
    assert_eq!(column(&context["needs"], "id"), ["REQ_A", "REQ_B"]);
    assert_eq!(column(&context["unresolved"], "ref"), ["REQ_GONE"]);
    assert!(context["files"][0]["problem"].is_string());
    assert_eq!(project.run(&["context", "REQ_C"]).status, 2);
}

#[test]
fn markdown_shows_each_part() {
    let markdown = pump().run(&["context", "SPEC_VALVE"]).stdout;
    for words in [
        "# Context of SPEC_VALVE\n\nSize: 5 needs and 2 glossary terms",
        "### REQ_DISK: Disk\n\nThe req at docs/index.rst:28, through requires of REQ_LOG.\n",
        "### flow\n\nDefined at docs/goals.rst:29.\n\n```rst\nLitres a minute.\n```\n",
        "## Cited files\n\n- src/valve.py (2 lines)\n",
    ] {
        assert!(markdown.contains(words), "{words}: {markdown}");
    }
}

#[test]
fn a_title_and_a_body_stay_text_in_markdown() {
    let project = one_document(&(need("REQ_A", &[]).replace("Title", HOSTILE) + "   ````\n   # Heading \x1b\n"));
    let markdown = project.run(&["context", "REQ_A"]).stdout;
    let title = r#"### REQ_A: "\]; a \-\> b \\N \&lt; \<b\>x\</b\> \`y\` \[z\](u) %%{init}%% \#9; \_i_ ␛\[2J"#;
    assert!(markdown.contains(title), "{markdown}");
    assert!(markdown.ends_with("\n`````rst\n````\n# Heading ␛\n`````\n"), "{markdown}");
}
