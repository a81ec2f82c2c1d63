//! Schemas, warnings, constraints and pinned digests.

use serde_json::{Value, json};

use super::{findings, need, notes, records, sphinx};
use crate::support::Project;

fn with_schemas(settings: &str, schemas: Value, text: &str) -> Project {
    let project = sphinx(&format!("needs_schema_definitions_from_json = 's.json'\n{settings}"), text);
    project.write("s.json", serde_json::to_string_pretty(&schemas).unwrap());
    project
}

/// The needs with a finding, each with its severity.
fn faulty(project: &Project) -> Vec<String> {
    let report = project.run(&["check", "--format", "json", "--select", "needs"]).json();
    let word = |it: &Value| format!("{} {}", it["need_id"].as_str().unwrap_or("-"), it["severity"].as_str().unwrap());
    report["diagnostics"].as_array().unwrap().iter().map(word).collect()
}

fn of_type(name: &str) -> Value {
    json!({"properties": {"type": {"const": name}}})
}

#[test]
fn contains_counts_each_fitting_target_once() {
    let links = json!({"links": {"contains": {"local": of_type("req")}, "maxContains": 1}});
    let text = need("req", "REQ_A", &[])
        + &need("req", "REQ_B", &[])
        + &need("test", "TEST_NONE", &["links: TEST_ONE"])
        + &need("test", "TEST_ONE", &["links: REQ_A, REQ_A, TEST_NONE"])
        + &need("test", "TEST_TWO", &["links: REQ_A, REQ_B"]);
    let project =
        with_schemas("", json!({"schemas": [{"select": of_type("test"), "validate": {"network": links}}]}), &text);
    let found: Vec<_> = findings(&project).into_iter().filter(|it| it.ends_with("unfit_link")).collect();
    assert_eq!(found, ["index.rst:8:9 needs.unfit_link", "index.rst:16:9 needs.unfit_link"]);
}

#[test]
fn items_fail_at_the_link_and_as_a_violation_two_hops_away() {
    let agreed = json!({"properties": {"status": {"const": "agreed"}}, "required": ["status"]});
    let hops = json!({"links": {"items": {"network": {"links": {"items": {"local": {"$ref": "#/$defs/agreed"}}}}}}});
    let entry = json!({"severity": "info", "message": "Only agreed.", "select": of_type("test"), "validate": {"network": hops}});
    let text = need("req", "REQ_DRAFT", &["status: draft"])
        + &need("spec", "SPEC_BAD", &["links: REQ_DRAFT"])
        + &need("spec", "SPEC_FREE", &[])
        + &need("test", "TEST_A", &["links: SPEC_FREE, SPEC_BAD"]);
    let project = with_schemas("", json!({"$defs": {"agreed": agreed}, "schemas": [entry]}), &text);
    assert_eq!(
        (findings(&project), faulty(&project)),
        (vec!["index.rst:14:23 needs.unfit_link".into()], vec!["TEST_A error".into()])
    );
    let shown = project.run(&["check", "--format", "json"]).stdout;
    assert!(
        shown.contains("REQ_DRAFT, which has the status 'draft', not agreed") && shown.contains("Only agreed."),
        "{shown}"
    );
}

#[test]
fn incoming_links_count_by_option_and_after_needextend() {
    let back = json!({"verifies": {"contains": {"local": of_type("test")}}});
    let schemas =
        json!({"schemas": [{"severity": "warning", "select": of_type("req"), "validate": {"network_back": back}}]});
    let text = need("req", "REQ_TESTED", &[])
        + &need("req", "REQ_OTHER", &[])
        + &need("spec", "SPEC_A", &["verifies: REQ_OTHER"])
        + &need("test", "TEST_A", &["links: REQ_OTHER"])
        + ".. needextend:: TEST_A\n   :+verifies: REQ_TESTED\n";
    let project = with_schemas("needs_links = {'verifies': {}}", schemas, &text);
    assert_eq!(faulty(&project), ["REQ_OTHER warning"]);

    project.write("results.rst", ".. needservice:: tracker\n");
    assert_eq!(faulty(&project), [""; 0]);
    assert!(notes(&project).contains("left to Sphinx to check for 1 need, such as REQ_OTHER"));
}

#[test]
fn a_closed_schema_allows_what_its_parts_list() {
    let local = json!({"allOf": [{"properties": {"owner": {}}}], "required": ["risk"], "unevaluatedProperties": false});
    let text = need("req", "REQ_A", &["status: open", "owner: me", "risk: low", "links: REQ_A"]);
    let project = with_schemas(
        "needs_fields = {'owner': {}, 'risk': {}}",
        json!({"schemas": [{"validate": {"local": local}}]}),
        &text,
    );
    let found: Vec<_> = findings(&project).into_iter().filter(|it| it.ends_with("unlisted_option")).collect();
    assert_eq!(found, ["index.rst:5:5 needs.unlisted_option", "index.rst:6:5 needs.unlisted_option"]);
}

#[test]
fn select_sees_an_empty_list_and_passes_over_a_null() {
    let select = json!({"properties": {"tags": {"contains": {"const": "safety"}}, "zone": {"const": "hot"}}});
    let schemas = json!({"schemas": [{"select": select, "validate": {"local": {"required": ["why"]}}}]});
    let text = need("req", "REQ_BARE", &[])
        + &need("req", "REQ_COLD", &["tags: safety", "zone: cold"])
        + &need("req", "REQ_SAFE", &["tags: safety"]);
    assert_eq!(faulty(&with_schemas("needs_fields = {'why': {}, 'zone': {}}", schemas, &text)), ["REQ_SAFE error"]);
}

#[test]
fn every_keyword_of_a_field_is_applied() {
    let cases = [
        ("{'type': 'string', 'minLength': 2}", "ab", ""),
        ("{'type': 'string', 'format': 'date'}", "2030-04-30", "2030-04-31"),
        ("{'type': 'string', 'format': 'uri'}", "https://example.com/a", "see the wiki"),
        ("{'type': 'number', 'multipleOf': 0.1}", "0.3", "0.35"),
        ("{'type': 'array', 'items': {'type': 'string'}, 'uniqueItems': True}", "a, b", "a, a"),
        (
            "{'type': 'array', 'items': {'type': 'integer'}, 'contains': {'minimum': 5}, 'minContains': 2}",
            "5, 6",
            "1, 6",
        ),
    ];
    for (schema, good, bad) in cases {
        let text = need("req", "REQ_GOOD", &[&format!("f: {good}")]) + &need("req", "REQ_BAD", &[&format!("f: {bad}")]);
        let settings = format!("needs_fields = {{'f': {{'schema': {schema}}}}}");
        assert_eq!(faulty(&sphinx(&settings, &text)), ["REQ_BAD error"], "{schema}");
        assert_eq!(faulty(&sphinx(&(settings + "\nneeds_schema_validation_enabled = False"), &text)), [""; 0]);
    }
}

#[test]
fn a_misshapen_entry_is_an_error_at_its_line_and_the_others_still_apply() {
    let local = |schema: Value| json!({"validate": {"local": schema}});
    let deep = (0..5).fold(json!({}), |inner, _| json!({"network": {"links": {"items": inner}}}));
    let cases = [
        (json!({"severity": "fatal", "validate": {}}), "fatal", "violation, warning or info"),
        (json!({"validate": {}, "selct": {}}), "selct", "Did you mean select"),
        (json!({"validate": {"network": {"lniks": {}}}}), "lniks", "Did you mean links"),
        (json!({"validate": deep}), "items", "at most 4 links"),
        (local(json!({"anyOf": []})), "anyOf", "no keyword anyOf"),
        (local(json!({"required": "status"})), "required", "takes a list"),
        (local(json!({"$ref": "#/$defs/gone"})), "gone", "$defs has no gone"),
        (local(json!({"$ref": "#/$defs/loop"})), "loop", "refers to itself"),
        (local(json!({"properties": {"statsu": {}}})), "statsu", "Did you mean status"),
        (local(json!({"properties": {"status": {"type": "array"}}})), "array", "type is string"),
        (local(json!({"properties": {"status": {"minItems": 1}}})), "minItems", "no keyword minItems"),
        (local(json!({"properties": {"status": {"pattern": "(?!x)"}}})), "pattern", "look-around"),
    ];
    for (entry, word, cause) in cases {
        let schemas = json!({"$defs": {"loop": {"$ref": "#/$defs/loop"}}, "schemas": [local(json!({"required": ["links"]})), entry]});
        let project = with_schemas("", schemas, &need("req", "REQ_A", &[]));
        let report = project.run(&["check", "--format", "json"]).json();
        let [applied, misshapen] = report["diagnostics"].as_array().unwrap().as_slice() else { panic!("{report}") };
        assert_eq!([&applied["rule"], &misshapen["rule"]], ["needs.missing_option", "needs.misshapen_schema"]);
        let line =
            project.read("s.json").lines().nth(misshapen["line"].as_u64().unwrap() as usize - 1).unwrap().to_owned();
        assert!(line.contains(word) && misshapen.to_string().contains(cause), "{line}: {misshapen}");
    }
}

#[test]
fn the_schemas_file_lies_beside_the_file_that_names_it() {
    let project = sphinx("needs_from_toml = 'cfg/n.toml'", &need("req", "REQ_A", &[]));
    project.write("cfg/n.toml", "[needs]\nschema_definitions_from_json = 's.json'\n");
    assert_eq!(findings(&project), ["cfg/n.toml:2:1 needs.misshapen_schema"]);
    project.write("cfg/s.json", "{\"schemas\": [\n}");
    assert_eq!(findings(&project), ["cfg/s.json:2:1 needs.misshapen_schema"]);
    project
        .write("cfg/s.json", "\u{feff}{\r\n\t\"schemas\": [{\"validate\": {\"local\": {\"required\": [\"links\"]}}}]}");
    assert_eq!(findings(&project), ["index.rst:2:9 needs.missing_option"]);
}

#[test]
fn a_warning_finds_its_needs_and_one_in_python_is_a_note() {
    let settings = "def odd(need, log): return True\nneeds_warnings = {\n'odd': odd,\n\
                    'untested': 'type == \"req\" and not links_back',\n'typo': 'statsu is None'}";
    let text = need("req", "REQ_A", &[]) + &need("req", "REQ_B", &[]) + &need("test", "TEST_A", &["links: REQ_A"]);
    let project = sphinx(settings, &text);
    assert_eq!(findings(&project), ["conf.py:6:2 needs.bad_filter", "index.rst:5:9 needs.project_warning"]);
    assert!(notes(&project).contains("conf.py:4: 'odd' of needs_warnings is left to Sphinx"));
}

#[test]
fn a_constraint_binds_the_needs_that_list_it_and_fails_as_its_severity_says() {
    let text = need("req", "REQ_FREE", &[])
        + &need("req", "REQ_MET", &["constraints: rated", "status: done"])
        + &need("req", "REQ_OPEN", &["constraints: rated"]);
    let on_fail = |action| {
        let settings = format!(
            "needs_constraints = {{'rated': {{'check_0': 'True', 'check_1': 'status', 'severity': 'HIGH'}}}}\n\
             needs_constraint_failed_options = {{'HIGH': {{'on_fail': [{action}]}}}}"
        );
        faulty(&sphinx(&settings, &text)).join("")
    };
    assert_eq!(["'warn', 'break'", "'warn'", ""].map(on_fail), ["REQ_OPEN error", "REQ_OPEN warning", ""]);
    assert!(notes(&sphinx("needs_constraints = load()", &text)).contains("needs_constraints is computed"));
}

/// Each digest is the one that Sphinx-Needs 9.1.0 writes for the same project.
#[test]
fn digests_are_those_of_sphinx_needs() {
    let found = records(&Project::copy_of("fixtures/digests"));
    let expected: Value = serde_json::from_str(include_str!("../../../fixtures/digests/expected.json")).unwrap();
    for (id, digests) in expected.as_object().unwrap() {
        for (name, digest) in digests.as_object().unwrap() {
            assert_eq!(&found[id][name], digest, "{name} of {id}");
        }
    }
}

#[test]
fn a_pin_on_a_digest_that_cannot_be_worked_out_is_a_note() {
    let text =
        need("req", "REQ_A", &["status: [[copy('id')]]"]) + &need("spec", "SPEC_A", &["links: REQ_A[seal=='0']"]);
    let project = sphinx("needs_fields = {'seal': {'derive': {'kind': 'fingerprint'}}}", &text);
    assert!(findings(&project).is_empty() && notes(&project).contains("seal is computed"));
}
