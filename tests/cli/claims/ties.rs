//! The ways in which real projects tie a need to code.

use super::*;

const STOP: &str = "def stop():\n    raise Late\n";

/// Each tie as `file::symbol`.
fn ties(project: &Project) -> Vec<String> {
    let name =
        |tie: &Value| format!("{}::{}", tie["file"].as_str().unwrap(), tie["symbol"].as_str().unwrap_or_default());
    need_of(project)["ties"].as_array().unwrap().iter().map(name).collect()
}

#[test]
fn a_path_in_the_body_or_in_an_option_ties_the_need() {
    let files = [("src/pump.py", STOP), ("tests/test_pump.py", "")];
    for (options, body, tie) in [
        (&[][..], "**Code Location**: ``src/pump.py``", "src/pump.py::"),
        (&[], "See :file:`pump.py` and ``tests/test_pump.py``.", "src/pump.py::"),
        (&["code: src/pump.py::stop"], "It stops.", "src/pump.py::stop"),
        (&["location: src\\pump.py:12, README.md"], "It stops.", "src/pump.py::"),
    ] {
        assert_eq!(ties(&project(options, body, &files)), [tie], "{options:?} {body}");
    }
}

#[test]
fn a_missing_path_is_a_finding_only_in_a_folder_that_exists() {
    let with = |path| project(&[], &format!("It is in ``{path}``."), &[("src/pump.py", STOP)]);
    assert_eq!(with("src/valve.py").findings(&[]), ["index.rst:4:15 grounding.source_doc_resolves"]);
    for elsewhere in ["vendor/valve.py", "valve.py", "src/*.py", "/usr/include/stdio.h", "Node.js"] {
        assert_eq!((rules(&with(elsewhere), &[]), ties(&with(elsewhere))), (vec![], vec![]), "{elsewhere}");
    }
}

#[test]
fn each_marker_and_a_bare_id_tie_the_function_below() {
    for marker in [
        "req-Id: REQ_ONE",
        "req-traceability: REQ_ONE",
        "@implements REQ_ONE",
        "@satisfies REQ_ONE",
        "@requirement REQ_ONE",
        "@design REQ_ONE",
        "@relation(REQ_ONE, scope=function)",
        "Stops the pump, see REQ_ONE.",
    ] {
        let project = project(&[], "It raises Late.", &[("a.py", &format!("def start(): pass\n# {marker}\n{STOP}"))]);
        assert_eq!(ties(&project), ["a.py::stop"], "{marker}");
        assert_eq!(claim_of(&project, "error"), "confirmed a.py:4", "{marker}");
    }
}

#[test]
fn a_marker_speaks_for_a_type_below_it_and_after_a_blank_line_for_the_file() {
    let with = |code: &str| ties(&project(&[], "It stops.", &[("a.cpp", code)]));
    assert_eq!(with("/** @implements REQ_ONE */\nclass Pump { void stop(); };\n"), ["a.cpp::Pump"]);
    assert_eq!(with("/** @implements REQ_ONE */\n\n// Builds it.\nPump::Pump() {}\n"), ["a.cpp::"]);
}

#[test]
fn a_marker_in_a_test_verifies_and_ties_nothing() {
    let files = [
        ("tests/test_a.py", "# @implements REQ_ONE\ndef test_a(): pass\n"),
        ("check.py", "@pytest.mark.verifies('REQ_ONE')\ndef b(): pass\n"),
        ("probe.py", "# @tests REQ_ONE\ndef c(): pass\n"),
    ];
    let project = project(&[], "It raises Late.", &files);
    assert_eq!(need_of(&project)["verdict"], "untied");
    let graph = project.run(&["graph", "--format", "json"]).json();
    let relations: Vec<_> = graph["edges"].as_array().unwrap().iter().map(|edge| &edge["relation"]).collect();
    assert_eq!(relations, ["verifies"; 3]);
}

#[test]
fn a_need_in_a_comment_ties_the_needs_that_it_links_to() {
    let files = [
        ("conf.py", "extensions = ['sphinx_needs', 'sphinx_codelinks']\n"),
        ("ubproject.toml", "[codelinks.projects.pump.source_discover]\nsrc_dir = 'src'\n"),
        ("src/a.cpp", "// @ Stop it, IMPL_STOP, impl, [REQ_ONE]\nvoid stop() { throw Late(); }\n"),
    ];
    let project = project(&[], "It throws Late.", &files);
    assert_eq!(ties(&project), ["src/a.cpp::stop"]);
    assert_eq!(claim_of(&project, "error"), "confirmed src/a.cpp:2");
}

#[test]
fn a_tag_with_a_dead_id_is_an_error_and_with_a_foreign_one_a_note() {
    let code = "// @implements REQ_TWO\n// @satisfies spec_someip_7\n/** @implements {Iterable} */\nfunction f() {}\n";
    let project = project(&[], "It stops.", &[("a.js", code)]);
    assert_eq!(project.findings(&[]), ["a.js:1:16 needs.unknown_id"]);
    assert!(project.run(&["check"]).stdout.contains("1 marker in code left unverified, such as spec_someip_7"));
}

#[test]
fn an_empty_source_doc_is_no_citation() {
    let conf = "extensions = ['sphinx_needs']\nneeds_fields = {'source_doc': {'default': ''}}\n";
    let report = project(&[], "It stops.", &[("conf.py", conf)]).run(&["check", "--format", "json"]).json();
    assert_eq!((&report["diagnostics"], &report["findings"]), (&Value::Array(vec![]), &Value::Array(vec![])));
}

#[test]
fn the_prefix_alone_demands_a_source_only_where_the_option_is_known() {
    let project = Project::new(&[("index.rst", ".. req:: Title\n   :id: CREQ_ONE\n\n   It stops.\n")]);
    assert_eq!(rules(&project, &[]), NONE);
    project.write("conf.py", "extensions = ['sphinx_needs']\nneeds_extra_options = ['source_doc']\n");
    assert_eq!(rules(&project, &[]), ["grounding.source_doc_resolves"]);
}

#[test]
fn a_configured_option_is_read_as_prose() {
    let project = project(&["source_doc: a.py", "statement: It shall raise ``Lost``."], "", &[("a.py", STOP)]);
    assert_eq!(rules(&project, &[]), NONE);
    project.write("creqlint.toml", "grounding.prose_options = ['statement']\n");
    assert!(project.findings(&[]).contains(&"index.rst:4:33 grounding.exception_raise_sites_exist".to_owned()));
}
