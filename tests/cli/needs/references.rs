//! Verdicts where needs come from elsewhere, and on markers in code.

use serde_json::json;

use super::{SPHINX, findings, need, notes, records};
use crate::support::Project;

const PLATFORM: &str = r#"{"versions": {"": {"needs": {"PLAT_BOOT": {"type": "feat", "title": "Boot"}}}}}"#;

fn linking(conf: &str) -> Project {
    let text = need("req", "REQ_PUMP", &["links: PLAT_BOOT, REQ_PUPM, REQ_PUMP"]);
    Project::new(&[("conf.py", conf), ("index.rst", &text)])
}

#[test]
fn targets_that_may_be_elsewhere_are_unverified_until_a_needs_json_is_supplied() {
    let project = linking("extensions = ['sphinx_needs', 'our_bundle']");
    assert_eq!(findings(&project), ["index.rst:3:23 needs.near_miss"]);
    let said = notes(&project);
    assert!(said.contains("2 references left unverified") && said.contains("needs.json"), "{said}");

    project.write("platform.json", PLATFORM);
    project.write("creqlint.toml", "needs.external = ['platform.json']");
    assert_eq!(findings(&project), ["index.rst:3:23 needs.unknown_id"]);
    assert!(!notes(&project).contains("unverified"));
}

#[test]
fn each_unread_source_of_needs_prevents_false_dead_links() {
    let sources = [
        ("a.rst", ".. needservice:: github-issues\n"),
        ("a.rst", ".. needimport:: https://example.invalid/needs.json\n"),
        ("a.rst", ".. src-trace::\n   :project: pump\n"),
        ("conf.py", "extensions = ['sphinx_needs']\nneeds_external_needs = load()"),
        ("conf.py", "extensions = ['sphinx_needs', 'recommonmark']"),
    ];
    for (path, text) in sources {
        let project = linking(SPHINX);
        project.write("notes.md", "# Notes\n");
        assert_eq!(findings(&project).len(), 2);
        project.write(path, text);
        assert_eq!(findings(&project), ["index.rst:3:23 needs.near_miss"], "{text}");
    }
}

#[test]
fn a_prefix_limits_what_an_unread_source_may_hold() {
    let source = "{'json_url': 'https://example.invalid/n.json', 'base_url': 'x', 'id_prefix': 'PLAT_'}";
    let project = linking(&format!("{SPHINX}needs_external_needs = [{source}]"));
    assert_eq!(findings(&project), ["index.rst:3:23 needs.unknown_id"]);
}

#[test]
fn a_qualified_reference_never_fails_and_is_not_the_local_need() {
    let text = need("req", "FR-001", &["version: 1", "links: other#FR-001[version==2], other#FR-009, other#FR_1"]);
    let project = Project::new(&[("index.rst", &text), ("creqlint.toml", "ids.preset = 'spec-kitty'")]);
    assert_eq!(findings(&project), ["index.rst:4:52 needs.malformed_reference"]);
}

#[test]
fn a_marker_is_dead_only_if_no_project_has_its_id() {
    let project = Project::new(&[
        ("one/conf.py", SPHINX),
        ("one/index.rst", &need("req", "REQ_ONE", &[])),
        ("two/conf.py", SPHINX),
        ("two/index.rst", &need("req", "REQ_TWO", &[])),
        ("src/pump.rs", "// @need-ids: REQ_ONE, REQ_TWO, REQ_TWOO\nfn stop() {}\n"),
    ]);
    assert_eq!(findings(&project), ["src/pump.rs:1:33 needs.unknown_id"]);
    assert!(project.run(&["check"]).stdout.contains("Did you mean REQ_TWO?"));
}

#[test]
fn markers_ground_a_need_by_default() {
    let project = Project::new(&[
        ("index.rst", &(need("req", "REQ_STOP", &[]) + "   The ``stop`` function shall raise ``Stalled``.\n")),
        ("pump.py", "class Stalled(Exception): pass\n\n# req-Id: REQ_STOP\ndef stop(): pass\n"),
    ]);
    assert_eq!(project.findings(&[]), ["index.rst:4:40 grounding.exception_raise_sites_exist"]);
    project.write("creqlint.toml", "trace.ground_marked = true");
    assert_eq!(project.findings(&[]), ["index.rst:4:40 grounding.exception_raise_sites_exist"]);
    project.write("creqlint.toml", "trace.ground_marked = false");
    assert_eq!(project.findings(&[]), [""; 0]);
}

#[test]
fn needs_in_comments_are_real_needs() {
    let project = Project::new(&[
        ("conf.py", "extensions = ['sphinx_needs', 'sphinx_codelinks']\nsrc_trace_config_from_toml = 'ubproject.toml'"),
        ("ubproject.toml", "[codelinks.projects.pump.source_discover]\nsrc_dir = 'src'\n"),
        ("index.rst", &(need("req", "REQ_STOP", &["links: IMPL_STOP"]) + ".. src-trace::\n   :project: pump\n")),
        ("src/pump.cpp", "\n// @ Stop it, IMPL_STOP, impl, [REQ_STOP, REQ_GONE]\nvoid stop() {}\n"),
    ]);
    let record = &records(&project)["IMPL_STOP"];
    let values = json!(["type", "title", "file", "lineno", "links"].map(|key| &record[key]));
    assert_eq!(values, json!(["impl", "Stop it", "src/pump.cpp", 2, ["REQ_GONE", "REQ_STOP"]]));
    assert_eq!(findings(&project), ["src/pump.cpp:2:43 needs.unknown_id"]);
}

#[test]
fn the_rules_in_the_manual_are_the_tested_ones() {
    let manual = include_str!("../../../docs/needs.md");
    let project = Project::copy_of("fixtures/rules/links");
    assert_eq!(project.run(&["rules", "test", "--strict", "."]).status, 0);
    for name in ["feature_is_tested", "qm_derives_from_qm", "verifies_requirements"] {
        let rule = project.read(&format!("{name}.yaml"));
        assert!(manual.contains(rule.split("examples:").next().unwrap()), "{name}");
    }
}

#[test]
fn a_missing_external_need_is_unknown_whatever_the_id_pattern() {
    let source = "{'json_path': 'other.json', 'base_url': 'x', 'id_prefix': 'ex_'}";
    let other = r#"{"current_version": "1", "versions": {"1": {"needs": {"E_1": {"id": "E_1", "type": "req"}}}}}"#;
    let project = Project::new(&[
        ("conf.py", &format!("{SPHINX}needs_id_regex = '^[A-Z0-9_]+$'\nneeds_external_needs = [{source}]")),
        ("other.json", other),
        ("index.rst", &need("req", "REQ_A", &["links: ex_E_1, ex_E_3, req_b"])),
    ]);
    assert_eq!(findings(&project), ["index.rst:3:20 needs.unknown_id", "index.rst:3:28 needs.malformed_reference"]);
}
