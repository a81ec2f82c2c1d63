//! Where the versions of Sphinx-Needs differ.

use serde_json::json;

use super::{findings, ids, need, notes, records, sphinx};
use crate::support::Project;

/// An empty version is no pin.
fn pinned(version: &str, settings: &str, text: &str) -> Project {
    let project = sphinx(settings, text);
    if !version.is_empty() {
        project.write("requirements.txt", format!("sphinx\nsphinx-needs=={version}\n"));
    }
    project
}

#[test]
fn what_only_old_versions_accept_is_an_error_only_under_a_newer_pin() {
    let one_word = need("req", "REQ_A", &[]) + ".. needextend:: type=='req'\n   :status: x\n";
    let cases = [
        (one_word, "4.2.0", "5.0.0"),
        (need("req", "REQ_A", &["duration: 2 days"]), "5.1.0", "6.0.0"),
        (need("req", "REQ_A", &["url: page"]), "8.5.0", "9.0.0"),
    ];
    for (text, last_with, first_without) in cases {
        let (old, unknown) = (pinned(last_with, "", &text), pinned("", "", &text));
        assert_eq!((findings(&old), notes(&old)), (vec![], "[]".into()), "{text}");
        assert_eq!(findings(&unknown), [""; 0], "{text}");
        assert!(notes(&unknown).contains("set `version`"), "{text}");
        assert_eq!(findings(&pinned(first_without, "", &text)).len(), 1, "{text}");
    }
}

#[test]
fn the_setting_wins_over_the_pin_and_has_to_be_a_version() {
    let project = pinned("6.3.0", "", &need("req", "REQ_A", &["user: me"]));
    project.write("creqlint.toml", "needs.version = '9.1'");
    assert_eq!(findings(&project), ["index.rst:3:5 needs.unknown_option"]);
    project.write("creqlint.toml", "needs.version = 'latest'");
    let run = project.run(&["check"]);
    assert!(run.status == 2 && run.stderr.contains("'latest' is no version"), "{run:?}");
}

#[test]
fn an_external_prefix_is_in_upper_case_up_to_version_8() {
    let dead_links = |version, link: &str| {
        let settings = "needs_external_needs = [{'base_url': 'x', 'json_path': 'n.json', 'id_prefix': 'ext_'}]";
        let project = pinned(version, settings, &need("req", "REQ_A", &[&format!("links: {link}")]));
        project.write("n.json", r#"{"versions": {"1": {"needs": {"REQ_1": {"type": "req"}}}}}"#);
        findings(&project).len()
    };
    let by_version = ["6.3.0", "9.1.0", ""].map(|version| ["EXT_REQ_1", "ext_REQ_1"].map(|it| dead_links(version, it)));
    assert_eq!(by_version, [[0, 1], [1, 0], [0, 0]]);
}

#[test]
fn old_global_options_are_values_or_tuples() {
    let settings = "needs_extra_options = ['owner', 'team']\nneeds_global_options = {'owner': 'ops', \
                    'status': ('draft', 'type == \"req\"'), 'team': [('a', 'False'), ('b', 'False', 'c')]}";
    let record = &records(&pinned("5.1.0", settings, &need("req", "REQ_A", &[])))["REQ_A"];
    assert_eq!(json!([record["owner"], record["status"], record["team"]]), json!(["ops", "draft", "c"]));
    assert_eq!(findings(&pinned("6.0.0", settings, &need("req", "REQ_A", &[]))).len(), 3);
}

#[test]
fn a_status_that_is_missing_or_not_listed_drops_the_need_in_old_versions() {
    let text = need("req", "REQ_BARE", &[]) + &need("req", "REQ_ODD", &["status: odd"]);
    let kept = |version| ids(&records(&pinned(version, "needs_statuses = [{'name': 'open'}]", &text))).join(" ");
    assert_eq!(["5.1.0", "6.3.0", "7.0.0", ""].map(kept), ["", "REQ_BARE", "REQ_BARE REQ_ODD", "REQ_BARE REQ_ODD"]);
}

#[test]
fn the_order_of_changes_depends_on_the_version() {
    let text = need("req", "REQ_A", &["tags: old"])
        + ".. needextend:: REQ_A\n   :status: done\n   :-tags:\n   :+tags: new\n\n\
           .. needextend:: status == 'done'\n   :style: seen\n";
    let outcome = |version| {
        let project = pinned(version, "", &text);
        let record = &records(&project)["REQ_A"];
        json!([record["tags"], record["style"], findings(&project).len()])
    };
    assert_eq!(
        ["5.1.0", "8.5.0", "9.1.0"].map(outcome),
        [json!([["new"], "seen", 0]), json!([[], "seen", 1]), json!([[], null, 1])]
    );
}

#[test]
fn a_variant_is_plain_text_unless_its_field_takes_variants() {
    let text = need("req", "REQ_A", &["status: <<x>>"]);
    let field = |more| format!("needs_fields = {{'status': {{'schema': {{'enum': ['open']}}, {more}}}}}");
    assert_eq!(findings(&sphinx(&field(""), &text)), ["index.rst:3:13 needs.bad_value"]);
    assert_eq!(findings(&sphinx(&field("'parse_variants': True"), &text)), [""; 0]);
    let old = pinned("4.2.0", "needs_variant_options = ['links']", &need("req", "REQ_A", &["links: a:REQ_A"]));
    assert!(findings(&old).is_empty() && notes(&old).contains("variants in :links:"));
}
