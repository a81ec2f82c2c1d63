//! The needs and values that Sphinx-Needs 9.1 creates from the same input.

use serde_json::{Value, json};

use super::{SPHINX, findings, ids, need, notes, records};
use crate::support::Project;

const OTHER: &str = r#"{"current_version": "1", "versions": {"1": {"needs": {
    "E_1": {"id": "E_1", "type": "req", "title": "One", "status": "open", "links": ["E_2", "REQ_A"]},
    "E_2": {"id": "E_2", "type": "spec", "title": "Two", "description": "Old", "parts": {"p": {"content": "x"}}},
    "E_3": {"id": "E_3", "type": "alien", "title": "Three"}}}}}"#;

#[test]
fn the_awkward_project_has_exactly_the_needs_that_sphinx_finds() {
    let project = Project::copy_of("fixtures/needs");
    let (found, expected) =
        (records(&project), serde_json::from_str::<Vec<Value>>(&project.read("expected.json")).unwrap());
    assert_eq!(ids(&found).len(), expected.len());
    for need in &expected {
        let record = &found[need["id"].as_str().unwrap()];
        for (key, value) in need.as_object().unwrap() {
            assert_eq!(&record[if key == "line" { "lineno" } else { key }], value, "{key} of {need}");
        }
    }
}

#[test]
fn every_need_that_sphinx_drops_from_the_awkward_project_is_reported() {
    let found = findings(&Project::copy_of("fixtures/needs"));
    let expected = [
        "blank_line_mistakes.rst:6:4 needs.text_in_options",
        "decoy_marker_typos.rst:4:4 needs.broken_marker",
        "decoy_marker_typos.rst:7:3 needs.broken_marker",
        "decoy_marker_typos.rst:10:4 needs.broken_marker",
        "decoy_marker_typos.rst:13:5 needs.broken_marker",
        "deleted_hidden_and_invalid.rst:17:9 needs.malformed_id",
        "duplicate_option.rst:7:5 needs.repeated_option",
        "marker_spacing.rst:10:4 needs.broken_marker",
        "options_deeper_than_body.rst:5:5 needs.option_in_title",
        "upper_case_names.rst:4:4 needs.type_case",
    ];
    for finding in expected {
        assert!(found.iter().any(|it| it == finding), "{finding} is not in {found:#?}");
    }
}

#[test]
fn a_dropped_need_is_still_grounded_but_a_deleted_one_is_not() {
    let text =
        need("req", "R1", &["source_doc: gone.py"]) + &need("req", "REQ_OLD", &["source_doc: gone.py", "delete:"]);
    let conf = format!("{SPHINX}needs_fields = {{'source_doc': {{'nullable': True}}}}");
    let project = Project::new(&[("conf.py", &conf), ("index.rst", &text)]);
    assert_eq!(ids(&records(&project)), [""; 0]);
    assert_eq!(
        project.findings(&[]),
        ["index.rst:2:9 needs.malformed_id", "index.rst:3:17 grounding.source_doc_resolves"]
    );
}

#[test]
fn each_cited_path_is_normalised_and_has_its_own_place() {
    let text =
        need("req", "CREQ_a", &["source_doc: .\\src\\a.py::stop,\r\n\t\t./src/gone.py"]) + "   It calls ``stop``.\n";
    let project = Project::new(&[("index.rst", &text), ("src/a.py", "def stop(): pass\n")]);
    assert_eq!(project.findings(&["--select", "grounding"]), ["index.rst:4:3 grounding.source_doc_resolves"]);
}

#[test]
fn titles_and_ids_are_generated_as_configured() {
    let conf = format!(
        "{SPHINX}needs_id_from_title = True\nneeds_id_length = 12\nneeds_title_from_content = True\n\
         needs_max_title_length = 15"
    );
    let text =
        ".. req::\n\n   This is a very long first sentence. x\n\n.. req::\n\n   Short\n   two. x\n\n.. req:: Ab\n";
    let found = records(&Project::new(&[("conf.py", &conf), ("index.rst", text)]));
    assert_eq!(ids(&found), ["R_AB_1F43CF7BE", "R_SHORT_0FE7D8", "R_THIS_IS_A_VE"]);
    assert_eq!(found["R_THIS_IS_A_VE"]["title"], "This is a ve...");
}

#[test]
fn needextend_changes_needs_by_id_and_by_filter_in_order_of_priority() {
    let conf = format!("{SPHINX}needs_fields = {{'rank': {{'schema': {{'type': 'integer'}}, 'default': 1}}}}");
    let first = need("req", "REQ_A", &["status: open", "tags: a", "links: REQ_GONE"])
        + ".. needextend:: REQ_A\n   :status: last\n   :extend_priority: 900\n\n\
           .. needextend:: <REQ_A>\n   :status: closed\n   :-links:\n   :-rank:\n\n\
           .. needextend:: \"c.this_doc()\"\n   :+tags: here\n";
    let second = need("spec", "SPEC_B", &["rank: 3"])
        + ".. needextend:: status == 'open' or rank > 2\n   :+links: SPEC_B\n   :+style: seen\n";
    let project = Project::new(&[("conf.py", &conf), ("a.rst", &first), ("b.rst", &second)]);
    let found = records(&project);
    let values = |id: &str| json!(["status", "tags", "links", "style", "rank"].map(|key| &found[id][key]));
    assert_eq!(values("REQ_A"), json!(["last", ["a", "here"], ["SPEC_B"], "seen", null]));
    assert_eq!(values("SPEC_B"), json!([null, [], ["SPEC_B"], "seen", 3]));
    assert_eq!(findings(&project), [""; 0]);
}

#[test]
fn a_filter_beyond_the_grammar_is_a_note_and_raises_no_false_alarm() {
    let text = need("req", "REQ_A", &["links: REQ_A[status=='done']"])
        + ".. needextend:: sum(1 for t in tags)\n   :status: done\n\n.. needextend:: REQ_GONE\n   :status: x\n";
    let catalog = (".pharaoh/project/artefact-catalog.yaml", "req: {required_fields: [status]}");
    let project = Project::new(&[("conf.py", SPHINX), ("index.rst", &text), catalog]);
    assert_eq!(findings(&project), ["index.rst:8:17 needs.unknown_id"]);
    assert!(notes(&project).contains("index.rst:5: needextend is not applied"));
}

#[test]
fn imported_needs_are_ours_and_external_ones_only_targets() {
    let conf =
        format!("{SPHINX}needs_external_needs = [{{'json_path': 'o.json', 'base_url': 'x', 'id_prefix': 'ext_'}}]");
    let text = need("req", "REQ_A", &["links: ext_E_2.p, ext_E_3, imp_E_1, sel_E_2"])
        + ".. needimport:: ../o.json\n   :id_prefix: imp_\n   :tags: t\n\n\
           .. needimport:: /o.json\n   :id_prefix: sel_\n   :filter: type == 'spec'\n";
    let project = Project::new(&[("conf.py", &conf), ("sub/a.rst", &text), ("o.json", OTHER)]);
    let found = records(&project);
    assert_eq!(ids(&found), ["REQ_A", "imp_E_1", "imp_E_2", "sel_E_2"]);
    assert_eq!(found["imp_E_1"]["links"], json!(["imp_E_2", "REQ_A"]));
    assert_eq!(json!([&found["imp_E_2"]["content"], &found["imp_E_2"]["tags"]]), json!(["Old", ["t"]]));
    assert_eq!(findings(&project), ["sub/a.rst:3:23 needs.unknown_id", "sub/a.rst:5:17 needs.unusable_value"]);
}

#[test]
fn an_unreadable_import_is_one_error_and_its_targets_are_not_called_dead() {
    let text = need("req", "REQ_A", &["links: FROM_FILE"]) + ".. needimport:: o.json\n";
    let project = Project::new(&[("conf.py", SPHINX), ("index.rst", &text), ("o.json", "{\n\"versions\": é")]);
    assert_eq!(findings(&project), ["index.rst:5:17 input.needs_file"]);
    assert!(project.run(&["check", "--format", "concise"]).stdout.contains("o.json: line 2"));
}

#[test]
fn list_items_are_needs_whose_bodies_are_checked_in_place() {
    let text = ".. list2need::\n   :types: req, spec\n   :links-down: links\n\n\
                \x20  * (L_ONE) First. Some content\n     and :need:`L_GONE`\n\n\
                \x20    * Second one ((status=\"open\"))\n   * (L_TWO)Third. c. d\n";
    let project = Project::new(&[("conf.py", SPHINX), ("index.rst", text)]);
    let found = records(&project);
    assert_eq!(ids(&found), ["L_ONE", "L_TWO", "S_88CA7"]);
    let values =
        |id: &str| json!(["title", "content", "lineno", "status", "links", "parent_need"].map(|key| &found[id][key]));
    assert_eq!(values("L_ONE"), json!(["First", "Some content\nand :need:`L_GONE`", 5, null, ["S_88CA7"], null]));
    assert_eq!(values("S_88CA7"), json!(["Second one", "", 8, "open", [], "L_ONE"]));
    assert_eq!(values("L_TWO"), json!(["Third", "c. d", 9, null, [], null]));
    assert_eq!(findings(&project), ["index.rst:6:17 needs.unknown_id"]);
}

#[test]
fn a_list_item_keeps_the_options_of_a_directive_and_loses_its_own() {
    let item = "* (L_ONE) T. x\n\n  .. image:: a.png\n     :align: left\n  ((status=\"open\"))";
    let text = format!(".. list2need::\n   :types: req\n\n   {}\n", item.replace('\n', "\n   "));
    let record = &records(&Project::new(&[("conf.py", SPHINX), ("index.rst", &text)]))["L_ONE"];
    assert_eq!(
        json!([&record["content"], &record["status"]]),
        json!(["x\n\n.. image:: a.png\n   :align: left", "open"])
    );
}

#[test]
fn false_branches_are_skipped_and_undecided_ones_are_no_duplicates() {
    let branch = |head: &str, id: &str| format!(".. {head}\n\n   .. req:: T\n      :id: {id}\n\n");
    let choice = branch("when:: var.cpu == 'x86'", "REQ_X86") + &branch("otherwise::", "REQ_ARM");
    let text = format!(".. choose::\n\n   {}\n", choice.replace('\n', "\n   "))
        + &branch("if:: False", "REQ_NEVER")
        + &branch("if:: var.unknown", "REQ_MAYBE")
        + &branch("if:: not var.unknown", "REQ_MAYBE");
    let conf = format!("{SPHINX}needs_variant_data = {{'cpu': 'arm'}}");
    let project = Project::new(&[("conf.py", &conf), ("index.rst", &text)]);
    assert_eq!(ids(&records(&project)), ["REQ_ARM", "REQ_MAYBE"]);
    assert_eq!(findings(&project), [""; 0]);
    assert!(notes(&project).contains("var.unknown is not known"));
}

#[test]
fn needs_that_jinja_chooses_between_are_no_duplicates() {
    let (first, second) = (need("req", "REQ_A", &[]), need("req", "REQ_{{ n }}", &["links: REQ_{{ n - 1 }}, REQ_700"]));
    let text = format!("{{% if big %}}\n\n{first}{{% else %}}\n\n{first}{{% endif %}}\n\n{second}");
    assert_eq!(findings(&Project::new(&[("conf.py", SPHINX), ("index.rst", &text)])), [""; 0]);
}

#[test]
fn options_past_the_limit_are_one_error() {
    let options: Vec<String> = (0..1100).map(|number| format!("o{number}: x")).collect();
    let text = need("req", "REQ_A", &options.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(findings(&Project::new(&[("index.rst", &text)])), ["index.rst:1002:4 input.limit"]);
}

#[test]
fn without_a_configuration_options_whose_values_are_ids_are_links() {
    let text = need("feat", "feat__pump", &["version: 2", "safety: ASIL_B", "test_type: fault_injection"])
        + &need("comp", "comp__stop", &["satisfies: feat__pump[version==2]", "refines: feat__gone"]);
    let project = Project::new(&[("index.rst", &text)]);
    let found = records(&project);
    assert_eq!(found["comp__stop"]["satisfies"], json!(["feat__pump[version==2]"]));
    assert_eq!(
        json!([&found["feat__pump"]["safety"], &found["feat__pump"]["test_type"]]),
        json!(["ASIL_B", "fault_injection"])
    );
    assert_eq!(findings(&project), ["index.rst:10:14 needs.unknown_id"]);
}

#[test]
fn a_plain_creq_is_clean_and_has_no_note() {
    let text =
        need("comp_req", "CREQ_pump_stop", &["status: draft", "source_doc: pump.py"]) + "   It shall call ``stop``.\n";
    let project = Project::new(&[("index.rst", &text), ("pump.py", "def stop(): pass\n")]);
    assert_eq!((project.findings(&[]), notes(&project)), (vec![], "[]".into()));
}

#[test]
fn schemas_select_needs_and_say_what_they_require() {
    let conf = format!("{SPHINX}needs_schema_definitions_from_json = 's.json'");
    let schemas = json!({
        "$defs": {"spec": {"properties": {"type": {"const": "spec"}}}, "loop": {"$ref": "#/$defs/loop"}},
        "schemas": [
            {"select": {"$ref": "#/$defs/spec"}, "validate": {"local": {"allOf": [{"required": ["links"]}]}, "network": {}}},
            {"select": {"$ref": "#/$defs/loop"}, "validate": {"local": {"required": ["status"]}}},
        ],
    });
    let text = need("req", "REQ_A", &[]) + &need("spec", "SPEC_A", &[]) + &need("spec", "SPEC_B", &["links: REQ_A"]);
    let project = Project::new(&[("conf.py", &conf), ("s.json", &schemas.to_string()), ("index.rst", &text)]);
    assert_eq!(findings(&project), ["index.rst:5:9 needs.missing_option", "s.json:1:74 needs.misshapen_schema"]);
}

#[test]
fn a_malformed_catalogue_is_a_note_with_its_place() {
    let catalog = (".pharaoh/project/artefact-catalog.yaml", "req:\n  lifecycle: [open\n");
    let project = Project::new(&[("index.rst", &need("req", "REQ_A", &["status: x"])), catalog]);
    assert_eq!(findings(&project), [""; 0]);
    assert!(notes(&project).contains("artefact-catalog.yaml:"));
}

#[test]
fn without_configuration_a_type_in_use_is_a_need_even_with_no_id() {
    let project = Project::new(&[
        ("index.rst", &format!("{}{}", need("req", "REQ_1", &[]), need("module", "MOD_1", &[]))),
        ("other.rst", ".. req:: Stop\n   :links: REQ_404\n\n.. module:: pump\n\n.. carousel:: Pumps\n"),
    ]);
    assert_eq!(findings(&project), ["other.rst:2:12 needs.unknown_id"]);
    assert_eq!(ids(&records(&project)).len(), 3);
}

#[test]
fn without_configuration_a_type_of_the_catalogue_is_a_need_even_with_no_id() {
    let project = Project::new(&[
        (".pharaoh/project/artefact-catalog.yaml", "req: {required_fields: [status]}"),
        ("index.rst", ".. req:: Stop\n"),
    ]);
    assert_eq!(findings(&project), ["index.rst:1:4 needs.missing_option"]);
}

#[test]
fn without_configuration_a_capital_makes_no_second_type() {
    let project = Project::new(&[("index.rst", &(need("req", "REQ_1", &[]) + &need("Req", "REQ_2", &[])))]);
    assert_eq!(findings(&project), ["index.rst:4:4 needs.type_case"]);
    assert_eq!(ids(&records(&project)), ["REQ_1"]);
}
