//! Fields, filters, imports and `needextend`, as Sphinx-Needs treats them.

use serde_json::{Value, json};

use super::{findings, ids, need, notes, records, sphinx};
use crate::support::Project;

fn needs_file(needs: Value) -> String {
    json!({"current_version": "1", "versions": {"1": {"needs": needs}}}).to_string()
}

fn importing(settings: &str, text: &str, needs: Value) -> Project {
    let project = sphinx(settings, text);
    project.write("n.json", needs_file(needs));
    project
}

#[test]
fn a_field_that_is_not_nullable_drops_the_needs_without_it() {
    let text = need("req", "REQ_BARE", &[]) + &need("req", "REQ_FULL", &["owner: me", "status: open"]);
    for field in ["owner", "status"] {
        let project = sphinx(&format!("needs_fields = {{'owner': {{}}, '{field}': {{'nullable': False}}}}"), &text);
        assert_eq!(ids(&records(&project)), ["REQ_FULL"]);
        assert_eq!(findings(&project), ["index.rst:2:9 needs.unusable_value"]);
    }
}

#[test]
fn an_unset_field_is_null_in_the_new_spelling_and_empty_in_the_old() {
    let text = need("req", "REQ_A", &[]) + ".. needextend:: team is None\n   :status: unowned\n";
    let status = |setting| records(&sphinx(setting, &text))["REQ_A"]["status"].clone();
    assert_eq!(status("needs_fields = {'team': {}}"), "unowned");
    assert_eq!(status("needs_extra_options = ['team']"), Value::Null);
}

#[test]
fn what_a_type_declares_binds_only_it_and_its_heirs() {
    let types = "needs_types = {
        'req': {'title': 'R', 'prefix': 'R_', 'links': {'refines': {}}, 'fields': {
            'owner': {'schema': {'type': 'string', 'minLength': 2}, 'nullable': False},
            'level': {'schema': {'type': 'integer'}, 'default': 3}}},
        'safe': {'title': 'A', 'prefix': 'A_', 'inherits': 'req'},
        'spec': {'title': 'S', 'prefix': 'S_'}}";
    let text = need("safe", "SAFE_A", &["owner: me"])
        + &need("safe", "SAFE_B", &[])
        + &need("spec", "SPEC_A", &["owner: x", "refines: SAFE_A"])
        + ".. needextend:: SPEC_A\n   :level: 1\n";
    let project = sphinx(types, &text);
    let found = records(&project);
    assert_eq!(ids(&found), ["SAFE_A", "SPEC_A"]);
    let spec = &found["SPEC_A"];
    assert_eq!(
        json!([found["SAFE_A"]["level"], spec["level"], spec["owner"], spec["refines"]]),
        json!([3, null, null, []])
    );
    let unlisted = [10, 11, 14].map(|line| format!("index.rst:{line}:5 needs.unlisted_option"));
    assert_eq!(findings(&project), [&["index.rst:6:9 needs.unusable_value".to_owned()][..], &unlisted].concat());
}

#[test]
fn entries_without_title_and_prefix_narrow_the_default_types() {
    let text = ".. req:: No id\n\n".to_owned() + &need("spec", "SPEC_A", &[]);
    assert_eq!(ids(&records(&sphinx("needs_types = {'req': {}}", &text))), ["R_63255", "SPEC_A"]);
    let project = sphinx("needs_types = [{'directive': 'req'}, {'directive': 'spec', 'title': 'S'}]", &text);
    assert_eq!(ids(&records(&project)), ["R_63255"]);
    assert_eq!(findings(&project), ["conf.py:2:53 needs.ignored_setting", "index.rst:3:4 needs.unknown_type"]);
}

#[test]
fn a_setting_that_sphinx_ignores_is_reported_where_it_is_written() {
    let project = sphinx("needs_from_toml = 'u.toml'", &need("req", "REQ_A", &[]));
    project.write("u.toml", "# covers\n[needs.fields.covers]\n[needs.links.covers]\ndefault = 1\n");
    assert_eq!(findings(&project), ["u.toml:2:15 needs.ignored_setting", "u.toml:4:1 needs.ignored_setting"]);
    assert_eq!(records(&project)["REQ_A"]["covers"], json!([]));
}

#[test]
fn a_predicate_sees_written_links_and_no_other_default() {
    let settings = "needs_fields = {'a': {'default': 'x'}, 'b': {'predicates': [('a == \"x\"', 'hit')], 'default': 'miss'}}\n\
                    needs_links = {'up': {'predicates': [('\"REQ_A\" in links', ['REQ_A'])]}}";
    let found = records(&sphinx(settings, &need("req", "REQ_A", &["links: REQ_A"])));
    assert_eq!(json!([found["REQ_A"]["b"], found["REQ_A"]["up"]]), json!(["miss", ["REQ_A"]]));
}

#[test]
fn a_generated_id_comes_from_the_title_before_it_is_cut() {
    let text = ".. req::\n\n   A long first sentence. More.\n\n.. req::\n\n   A long other sentence. More.\n";
    let project = sphinx("needs_title_from_content = True\nneeds_max_title_length = 8", text);
    assert_eq!(ids(&records(&project)), ["R_30031", "R_54BE9"]);
}

#[test]
fn a_hidden_need_has_no_parts_and_a_rendered_one_may_have_any() {
    let text = need("req", "REQ_HIDDEN", &["hide:"])
        + "   :np:`(a) one`\n\n"
        + &need("req", "REQ_JINJA", &["jinja_content: true", "links: REQ_JINJA.b, REQ_HIDDEN.a"])
        + "   :np:`({{ name }}) two`\n";
    assert_eq!(findings(&sphinx("", &text)), ["index.rst:10:25 needs.unknown_part"]);
}

#[test]
fn a_need_is_dropped_for_an_unknown_constraint_template_or_type() {
    let text = need("req", "REQ_A", &["constraints: gone"])
        + &need("req", "REQ_B", &["template: gone"])
        + ".. list2need::\n   :types: reqq\n\n   * (REQ_C) One\n   * (REQ_D) Two ((delete=\"true\"))\n";
    let project = sphinx("", &text);
    assert_eq!(ids(&records(&project)), [""; 0]);
    assert_eq!(findings(&project), ["3:18", "7:15", "12:7"].map(|at| format!("index.rst:{at} needs.unusable_value")));
}

#[test]
fn only_the_ids_that_a_template_may_declare_are_left_unverified() {
    let project = sphinx("", &need("req", "REQ_A", &["post_template: tail", "links: REQ_A_TEST, SPEC_GONE"]));
    project.write("needs_templates/tail.need", ".. test:: Check\n   :id: {{ id }}_TEST\n");
    assert_eq!(findings(&project), ["index.rst:4:24 needs.unknown_id"]);
    assert!(notes(&project).contains("tail.need"));
}

#[test]
fn conditions_and_filters_see_the_data_of_the_project() {
    let text = ".. if:: var.cpu.bits == 64 and var.cpu.name == 'arm'\n\n   .. req:: T\n      :id: REQ_ARM\n\n\
                .. if:: var.cpu.name == 'x86'\n\n   .. req:: T\n      :id: REQ_X86\n\n\
                .. needextend:: site == 'north' and id == 'REQ_ARM'\n   :status: built\n";
    let settings = "needs_variant_data_file = 'v.json'\nneeds_variant_data = {'cpu': {'bits': 64}}\n\
                    needs_filter_data = {'site': 'north'}";
    let project = sphinx(settings, text);
    project.write("v.json", r#"{"cpu": {"name": "arm", "bits": 32}}"#);
    let found = records(&project);
    assert_eq!((ids(&found), &found["REQ_ARM"]["status"]), (vec!["REQ_ARM"], &json!("built")));
    assert_eq!((findings(&project), notes(&project)), (vec![], "[]".into()));
}

#[test]
fn a_name_that_no_need_has_is_found_in_every_kind_of_filter() {
    let text = need("req", "REQ_A", &[])
        + ".. needtable::\n   :filter: type == 'req' and len(checked_by) == 0\n\n\
           .. needbar::\n   :xlabels: FROM_DATA\n\n   Open, Done\n   statsu == 'open', 3\n\n\
           .. needextend:: tpye == 'req'\n   :status: x\n\n\
           .. needlist::\n   :filter: checks_back and is_need and section_name\n\n\
           :need_count:`tags ? nosuch`\n";
    let found = findings(&sphinx("needs_links = {'checks': {'incoming': 'checked_by'}}", &text));
    assert_eq!(found, ["5:35", "11:4", "13:17", "19:21"].map(|at| format!("index.rst:{at} needs.bad_filter")));
}

#[test]
fn a_needextend_with_content_or_an_unusable_value_changes_nothing() {
    let text = need("req", "REQ_A", &[])
        + ".. needextend:: REQ_A\n   :status: done\n\n   A remark.\n\n.. needextend:: REQ_A\n   :hide: soon\n   :tags: kept\n";
    let project = sphinx("", &text);
    let record = &records(&project)["REQ_A"];
    assert_eq!(json!([record["status"], record["tags"]]), json!([null, ["kept"]]));
    assert_eq!(
        findings(&project),
        ["index.rst:7:4 needs.ignored_directive", "index.rst:10:11 needs.ignored_directive"]
    );
}

#[test]
fn the_content_of_an_imported_need_has_parts_needs_and_labels() {
    let content = ":np:`(a) Part` of :need:`REQ_2` and REQ_22\n\n.. _inner:\n\nText\n\n.. req:: In\n   :id: REQ_IN\n";
    let text = need("req", "REQ_OUT", &["links: X_REQ_1.a, REQ_IN"])
        + "   .. needimport:: n.json\n      :id_prefix: X_\n\nSee :ref:`this <inner>`.\n";
    let project = importing("", &text, json!({"REQ_1": {"type": "req", "content": content}, "REQ_2": {"type": "req"}}));
    let found = records(&project);
    assert_eq!(ids(&found), ["REQ_IN", "REQ_OUT", "X_REQ_1", "X_REQ_2"]);
    assert_eq!(json!([found["X_REQ_1"]["parent_need"], found["REQ_IN"]["parent_need"]]), json!(["REQ_OUT", "X_REQ_1"]));
    assert!(found["X_REQ_1"]["content"].as_str().unwrap().contains(":need:`X_REQ_2` and REQ_22"));
    assert_eq!(project.findings(&[]), [""; 0]);
}

#[test]
fn an_imported_need_is_held_to_the_types_fields_and_schemas_of_the_project() {
    let settings = "needs_fields = {'owner': {'nullable': False}, 'status': {'schema': {'enum': ['open']}}}";
    let needs = json!({
        "ALIEN": {"type": "story", "owner": "me"},
        "BARE": {"type": "req"},
        "ODD_1": {"type": "req", "owner": "me", "status": "odd"},
        "ODD_2": {"type": "req", "owner": "me", "status": "odd"},
    });
    let project = importing(settings, ".. needimport:: n.json\n", needs);
    assert_eq!(ids(&records(&project)), ["ODD_1", "ODD_2"]);
    let rules = ["bad_value", "bad_value", "unusable_value", "unusable_value"];
    assert_eq!(findings(&project), rules.map(|rule| format!("index.rst:1:17 needs.{rule}")));
}

#[test]
fn an_import_reports_absent_ids_and_a_failing_filter() {
    let text =
        ".. needimport:: n.json\n   :ids: REQ_2, REQ_9\n\n.. needimport:: n.json\n   :filter: statsu == 'open'\n";
    let project = importing("", text, json!({"REQ_1": {"type": "req", "status": "open"}, "REQ_2": {"type": "req"}}));
    assert_eq!(ids(&records(&project)), ["REQ_2"]);
    assert_eq!(findings(&project), ["index.rst:2:17 needs.ignored_directive", "index.rst:5:13 needs.bad_filter"]);
}

#[test]
fn the_filter_of_an_import_sees_the_defaults_that_its_file_leaves_out() {
    let project = sphinx("", ".. needimport:: n.json\n   :filter: status != 'closed' and not tags\n");
    let schema = json!({"properties": {"status": {"default": null}, "tags": {"default": []}}});
    let version = json!({"needs": {"REQ_1": {"type": "req"}}, "needs_defaults_removed": true, "needs_schema": schema});
    project.write("n.json", json!({"versions": {"1": version}}).to_string());
    assert_eq!((ids(&records(&project)), findings(&project)), (vec!["REQ_1"], vec![]));
}

#[test]
fn an_import_that_a_build_writes_is_not_missing() {
    let project = sphinx("", ".. needimport:: made.json\n\n.. needimport:: gone.json\n");
    project.write(".gitignore", "made.json\n");
    project.git(&["init -q"]);
    assert_eq!(findings(&project), ["index.rst:3:17 input.needs_file"]);
}

#[test]
fn each_suppressed_warning_turns_off_its_own_findings_and_no_others() {
    let text = need("req", "REQ_A", &["links: REQ_GONE, REQ_A[status=='x']", "odd: 1", "tags: odd"])
        + "   See :need:`REQ_LOST`.\n\n"
        + &need("req", "REQ_A", &[]);
    let with = |warning: &str| {
        let settings =
            format!("needs_fields = {{'tags': {{'schema': {{'maxItems': 0}}}}}}\nsuppress_warnings = ['{warning}']");
        findings(&sphinx(&settings, &text))
    };
    let all = with("other");
    let warnings = [
        "needs.link_outgoing",
        "needs.link_condition_failed",
        "needs.directive",
        "sn_schema_violation",
        "needs.link_ref",
        "needs.create_need",
    ];
    assert_eq!(all.len(), warnings.len());
    for (at, warning) in warnings.into_iter().enumerate() {
        assert_eq!(with(warning), [&all[..at], &all[at + 1..]].concat(), "{warning}");
    }
}

#[test]
fn an_undeclared_option_has_the_same_words_on_every_need() {
    let text = need("req", "REQ_A", &["verification: test"]) + &need("spec", "SPEC_A", &["verification: review"]);
    let report = sphinx("", &text).run(&["check", "--format", "json"]).json();
    let words = |at: usize| json!([report["diagnostics"][at]["message"], report["diagnostics"][at]["help"]]);
    assert_eq!(
        words(0),
        json!(["unknown option :verification:", "Declare :verification: in needs_fields, or remove it."])
    );
    assert_eq!(words(0), words(1));
}

#[test]
fn a_need_whose_options_go_to_the_directive_around_it_is_not_exported() {
    let text = ".. note:: .. req:: Lost\n   :id: REQ_LOST\n\n.. note:: .. req:: Four\n\n   Text.\n";
    let project = sphinx("", text);
    assert_eq!(ids(&records(&project)), ["R_C5D87"]);
    assert_eq!(project.findings(&[]), ["index.rst:1:14 needs.lost_nested_need", "index.rst:2:5 rst.bad_option"]);
}
