//! Confirmed, contradicted and unchecked, in every report, and what is reported only on request.

use serde_json::json;

use super::*;
use crate::support::repository;

fn three_needs() -> Project {
    let need = |id, body| format!(".. req:: Title\n   :id: {id}\n   :source_doc: a.py\n\n   {body}\n\n");
    let document = need("REQ_TRUE", "``MAX_BAR`` is 6.")
        + &need("REQ_FALSE", "``MAX_BAR`` is 8.")
        + &need("REQ_VAGUE", "The pump shall be quiet.")
        + ".. req:: Title\n   :id: REQ_UNTIED\n";
    Project::new(&[("index.rst", &document), ("a.py", "MAX_BAR = 6\ndef run(x):\n    if x: pass\n")])
}

#[test]
fn the_summary_and_the_json_count_each_verdict() {
    let project = three_needs();
    assert!(project.run(&["check"]).stdout.contains("1 confirmed, 1 contradicted, 1 unchecked, 1 not tied to code."));
    let report = project.run(&["check", "--format", "json"]).json();
    assert_eq!(["grounded", "confirmed", "contradicted", "unchecked"].map(|key| &report["summary"][key]), [3, 1, 1, 1]);
    assert_eq!(report["verdicts"][2], json!({"need_id": "REQ_VAGUE", "verdict": "unchecked"}));
    let related = json!([{"file": "a.py", "line": 1, "column": 1, "message": "MAX_BAR is 6"}]);
    assert_eq!((report["diagnostics"].as_array().unwrap().len(), &report["diagnostics"][0]["related"]), (1, &related));
}

#[test]
fn junit_skips_an_unchecked_need_and_passes_only_a_confirmed_one() {
    let xml = three_needs().run(&["check", "--format", "junit"]).stdout;
    let report = roxmltree::Document::parse(&xml).unwrap();
    let outcome = |id| {
        let case = report.descendants().find(|node| node.attribute("name") == Some(id)).unwrap();
        case.first_element_child().map(|child| child.tag_name().name().to_owned())
    };
    assert_eq!([outcome("REQ_TRUE"), outcome("REQ_VAGUE")], [None, Some("skipped".to_owned())]);
}

#[test]
fn the_blockers_that_are_no_faults_are_reported_on_request() {
    let project = three_needs();
    let vague = |args: &[&str]| {
        let findings = project
            .findings(args)
            .into_iter()
            .filter(|it| it.starts_with("index.rst:1") && !it.starts_with("index.rst:11"));
        findings.map(|it| it.rsplit_once('.').unwrap().1.to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(vague(&[]), NONE);
    assert_eq!(vague(&["--select", "grounding"]), NONE);
    assert_eq!(vague(&["--extend-select", "grounding.nothing_checked"]), ["nothing_checked"]);
    assert_eq!(vague(&["--extend-select", "grounding.source_doc_resolves"]), ["source_doc_resolves"]);
    project.write("creqlint.toml", "[severity]\n'grounding.branch_count_aligned' = 'error'\n");
    assert_eq!(vague(&[]), ["branch_count_aligned"]);

    project.write("creqlint.toml", "[grounding]\nstrict = true\n");
    assert_eq!(vague(&[]), ["branch_count_aligned", "source_doc_resolves"]);
    assert_eq!(project.run(&["check", "--format", "json"]).json()["summary"]["warnings"], 0);
}

#[test]
fn a_suppression_of_a_finding_that_is_now_on_request_is_not_called_unused() {
    let project = citing("The pump shall be quiet.", &[("a.py", "x = 1\n")]);
    project.write(
        "index.rst",
        format!(".. creqlint: ignore grounding.source_doc_resolves\n\n{}", project.read("index.rst")),
    );
    assert_eq!(rules(&project, &[]), NONE);
}

#[test]
fn a_baseline_of_the_first_release_still_accepts_its_faults() {
    let project = Project::copy_of("fixtures/released");
    assert!(project.findings(&[]).len() > 8);
    let report = project.run(&["check", "--baseline", "baseline.json", "--format", "json"]).json();
    assert_eq!((&report["summary"]["errors"], &report["summary"]["warnings"]), (&json!(0), &json!(0)), "{report:#}");
}

#[test]
fn claims_shows_what_was_read_and_what_it_was_compared_with() {
    let run = Project::copy_of("examples/pump").run(&["claims", "CREQ_cool_down", "CREQ_level", "FEAT_drain"]);
    assert_eq!(run.status, 0);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn claims_refuses_an_unknown_id() {
    let run = three_needs().run(&["claims", "REQ_TRUE", "REQ_FALS"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("did you mean 'REQ_FALSE'?"));
}

#[test]
fn no_axis_reads_the_body_with_a_regex_of_its_own_for_claims() {
    for axis in [
        "exception_raise_sites_exist",
        "trigger_condition_literal_match",
        "named_symbol_exists",
        "quantifier_enumerated",
    ] {
        let rule = std::fs::read_to_string(repository(&format!("rules/grounding/{axis}.yaml"))).unwrap();
        assert!(!rule.contains(" match:") && !rule.contains("{match:"), "{axis}");
    }
}
