use serde_json::json;

use super::{column, need, one_document, pump};

#[test]
fn ids_are_listed_by_type_with_those_that_nothing_links_to() {
    let project = pump();
    let ids = project.run(&["ids", "--format", "json"]).json();
    let requirements = ["REQ_ALARM", "REQ_CLOCK", "REQ_DISK", "REQ_LOG", "REQ_SAFE", "REQ_STOP"];
    assert_eq!(ids["parsed_spec_ids"], json!({"req": requirements, "spec": ["SPEC_VALVE"]}));
    assert_eq!(ids["rejected_requirement_refs"], json!({}));
    assert_eq!(ids["coverage"]["unlinked"], json!(["REQ_ALARM", "REQ_SAFE", "SPEC_VALVE"]));

    let narrowed = project.run(&["ids", "docs/goals.rst"]).stdout;
    assert!(narrowed.starts_with("req (3)\n  REQ_ALARM, REQ_SAFE, REQ_STOP\n"), "{narrowed}");
    assert!(narrowed.ends_with("3 IDs, 1 of them linked to. 0 rejected references.\n"), "{narrowed}");
}

#[test]
fn each_reference_has_its_own_verdict_under_the_preset() {
    let links = "links: FR-2, FR-00N, FR-11, other-mission#FR-2";
    let needs = [need("FR-10", &[links]), need("fr-2", &[]), need("NFR-1", &[]), need("C-style", &[])];
    let project = one_document(&(needs.concat() + "See :need:`SC-9`.\n"));
    project.write("creqlint.toml", "ids.preset = \"spec-kitty\"\n");
    let ids = project.run(&["ids", "--format", "json"]).json();
    assert_eq!(ids["parsed_spec_ids"], json!({"FR": ["FR-2", "FR-10"], "NFR": ["NFR-1"]}));
    let rejected = &ids["rejected_requirement_refs"]["FR-10"];
    assert_eq!(column(rejected, "ref"), ["FR-00N", "FR-11", "other-mission#FR-2"]);
    assert_eq!(column(rejected, "reason"), ["malformed", "unknown_spec_id", "foreign_qualified"]);
    assert_eq!((&rejected[1]["fails"], &rejected[2]["fails"]), (&json!(true), &json!(false)));
    assert_eq!(column(&ids["rejected_other_refs"], "ref"), ["SC-9"]);

    let human = project.run(&["ids"]).stdout;
    assert!(
        human.contains("index.rst:3:26: FR-11 in FR-10 is unknown_spec_id: no need has this ID; did you mean FR-10?"),
        "{human}"
    );
}

#[test]
fn the_code_s_coverage_is_shown_once_sources_are_set() {
    let project = pump();
    project.write("src/motor.py", "def spin():\n    return 1\n");
    let coverage = || project.run(&["ids", "--format", "json"]).json()["coverage"]["trace"].take();
    let files = &coverage()["file_covered"];
    assert_eq!((&files["covered"], &files["total"]), (&json!(2), &json!(3)));
    assert_eq!(column(&files["uncovered"], "file"), ["src/motor.py"]);
    assert!(project.run(&["ids"]).stdout.contains("uncovered: src/motor.py"));

    project.write("creqlint.toml", "");
    assert_eq!(coverage(), json!(null));
}
