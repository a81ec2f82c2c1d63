//! The nine axes, their tailoring and the `ground` command.

use serde_json::{Value, json};

use crate::support::{Project, repository};

const EXCEPTIONS: &str = "exception_raise_sites_exist";
const SYMBOLS: &str = "named_symbol_exists";
const LITERALS: &str = "backtick_symbol_in_source_doc";
const ADJECTIVES: &str = "no_weasel_adjectives";
const RESOLVES: &str = "source_doc_resolves";
const FILTERS: &str = ".pharaoh/project/code-grounding-filters.yaml";

fn need(source_doc: &str, body: &str) -> String {
    format!(
        ".. comp_req:: Title\n   :id: CREQ_one\n   :source_doc: {source_doc}\n\n{}\n",
        textwrap::indent(body, "   ")
    )
}

fn ground(source_doc: &str, body: &str, files: &[(&str, &str)]) -> Value {
    let project = Project::new(files);
    project.write("index.rst", need(source_doc, body));
    project.run(&["ground", "CREQ_one"]).json()
}

/// One character an axis: `+` passed, `-` failed, `.` n/a, or the score.
fn verdicts(findings: &Value) -> String {
    let sign = |axis: &Value| match &axis["passed"] {
        Value::Bool(passed) => if *passed { "+" } else { "-" }.to_owned(),
        Value::String(_) => ".".to_owned(),
        _ => axis["score"].to_string(),
    };
    findings["axes"].as_object().unwrap().values().map(sign).collect()
}

fn words(findings: &Value, axis: &str) -> String {
    let axis = &findings["axes"][axis];
    axis["evidence"].as_str().or(axis["reason"].as_str()).unwrap_or_default().to_owned()
}

#[test]
fn the_required_fixtures_have_their_expected_findings() {
    let folders: Vec<_> =
        std::fs::read_dir(repository("fixtures/grounding")).unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!(folders.len(), 13);
    for name in folders {
        let name = name.to_str().unwrap();
        let project = Project::copy_of(&format!("fixtures/grounding/{name}"));
        let expected: Value = serde_json::from_str(&project.read("expected-output.json")).unwrap();
        let run = project.run(&["ground", "input-creq.rst", "--tailoring", "."]);
        let actual = run.json();
        assert_eq!(verdicts(&actual), verdicts(&expected), "{name}: {actual:#}");
        assert!(actual["axes"].as_object().unwrap().keys().eq(expected["axes"].as_object().unwrap().keys()));
        for key in ["need_id", "source_doc", "overall", "blockers"] {
            assert_eq!(actual[key], expected[key], "{name}");
        }
        for axis in expected["axes"].as_object().unwrap().keys() {
            assert!(words(&actual, axis).contains(&words(&expected, axis)), "{name}: {actual:#}");
        }
        assert_eq!(actual["actions"].as_array().unwrap().len(), expected["blockers"].as_array().unwrap().len());
        assert_eq!(run.status, i32::from(expected["overall"] == "fail"));
        assert_eq!(project.run(&["check", "--format", "json", "--tailoring", "."]).json()["findings"], json!([actual]));

        if project.root().join("code-grounding-filters.yaml").exists() {
            let unfiltered = project.run(&["ground", "input-creq.rst"]).json();
            assert_eq!(unfiltered["blockers"], json!([LITERALS]), "{name}");
            assert!(!words(&unfiltered, LITERALS).contains("default value"));
        }
    }
}

const BODY: &str = "The load function shall be robust, and raise ``Late`` on all errors.";

#[test]
fn a_requirement_without_a_source_fails_only_axis_eight() {
    let project = Project::new(&[("index.rst", &format!(".. req:: Title\n   :id: REQ_one\n\n   {BODY}\n"))]);
    let findings = project.run(&["ground", "REQ_one"]).json();
    assert_eq!(verdicts(&findings), ".......-.");
    assert_eq!(words(&findings, RESOLVES), "source_doc missing — cannot ground check");

    assert_eq!(project.findings(&[]), [""; 0]);
    project.write("creqlint.toml", "[needs]\ngrounded_types = [\"req\"]\n");
    assert_eq!(project.findings(&[]), ["index.rst:2:9 grounding.source_doc_resolves"]);
}

#[test]
fn a_missing_file_leaves_only_the_prose_axes_and_names_a_likely_one() {
    let findings = ground("src/Load.py", BODY, &[("src/load.py", "x = 1"), ("old/load.py", "x = 1")]);
    assert_eq!(verdicts(&findings), ".....---.");
    assert_eq!(words(&findings, RESOLVES), "source_doc unresolved: src/Load.py");
    assert!(findings["actions"][2].as_str().unwrap().starts_with("Did you mean src/load.py?"));
}

#[test]
fn an_empty_file_fails_every_axis_that_reads_it() {
    let findings = ground("a.py", "The load function shall read.", &[("a.py", "")]);
    assert_eq!(verdicts(&findings), "-----+.-0");
    let empty = findings["axes"].as_object().unwrap().values().filter(|axis| axis["evidence"] == "source file empty");
    assert_eq!(empty.count(), 7);
}

#[test]
fn a_language_without_a_grammar_is_searched_as_text() {
    let findings = ground("a.rb", "The load_rows function shall raise Late.", &[("a.rb", "def load_rows; end")]);
    assert_eq!(verdicts(&findings), ".....+.+.");
    assert_eq!(words(&findings, SYMBOLS), "language not yet supported");
}

#[test]
fn a_syntax_error_gives_a_note_and_the_facts_around_it() {
    let findings =
        ground("a.py", "The load function shall raise Late.", &[("a.py", "def load():\n    raise Late\n\nx = = 1\n")]);
    assert_eq!(verdicts(&findings), "+.+..+.+3");
    assert!(findings["notes"][0].as_str().unwrap().contains("a.py has a syntax error at line 4"));
}

#[test]
fn a_claim_may_hold_in_any_cited_file_but_each_must_exist() {
    let files = [("a.py", "def load(): pass"), ("b.py", "raise Late")];
    let body = "The load function shall raise Late.";
    assert_eq!(verdicts(&ground("a.py, b.py", body, &files)), "+.+..+.+3");
    assert_eq!(verdicts(&ground("a.py, c.py", body, &files)), "..+..+.-3");
}

#[test]
fn only_the_body_is_read() {
    let body = "The load function\nshall raise\n:exc:`~pkg.Late`.\n\n.. raises Hidden\n\n::\n\n   raises Coded\n\n\
                .. code-block:: python\n\n   ``robust`` raises Shown\n\n.. req:: It raises Titled\n   :id: REQ_inner\n\n   It raises Nested.\n\n\
                It uses :need:`REQ_inner`.";
    let findings = ground("a.py", body, &[("a.py", "def load():\n    raise Late()")]);
    assert_eq!(verdicts(&findings), "+.+..+.+3", "{findings:#}");
}

#[test]
fn names_in_comments_and_strings_are_no_facts() {
    let source = "# def load(): raise Late\nTEXT = 'load(); mode == \"dry\"; import pydantic'\n";
    let findings =
        ground("a.py", "The Pydantic load() call shall raise Late when mode == \"dry\".", &[("a.py", source)]);
    assert_eq!(verdicts(&findings), "----.+.-.");
}

#[test]
fn malformed_filters_give_a_note_with_the_place_and_none_is_used() {
    let good = "filters:\n  - {name: cli, strategy: kebab_to_snake_or_pascal, token_regex: '^--(?!no)'}\n";
    let with = |filters: &str| {
        ground(
            "a.py",
            "The run function takes ``--dry-run``.",
            &[("a.py", "def run(dry_run): pass"), (FILTERS, filters)],
        )
    };
    assert_eq!(with(good)["overall"], "pass");
    assert!(with(&good.replace("filters", "filter"))["notes"][0].as_str().unwrap().contains("missing field `filters`"));
    for empty in ["", "# nothing\n", "filters:\n", "filters: []\n"] {
        assert_eq!((&with(empty)["blockers"], with(empty).get("notes")), (&json!([LITERALS]), None));
    }
    for (entry, place) in [
        ("  - name: b\n    strategy: prefix_glob_expansion\n    token_regex: '(['\n", ":5:18: bad regex"),
        ("  - {name: b, strategy: prefix_glob_expansoin, token_regex: x}\n", ":3:25: unknown name"),
        (
            "  - {name: b, strategy: dotted_import_resolution, token_regex: x, import_patterns: ['(${mod}']}\n",
            ":3:67: bad regex",
        ),
        ("  - {name: b, strategy: prefix_glob_expansion}\n", "needs `token_regex`"),
        ("  - just text\n", ":3:5:"),
        ("  - [\n", ".yaml:"),
    ] {
        let findings = with(&format!("{good}{entry}"));
        assert_eq!(findings["blockers"], json!([LITERALS]), "{entry}");
        let note = findings["notes"][0].as_str().unwrap();
        assert!(note.starts_with(FILTERS) && note.contains(place), "{note}");
    }
}

#[test]
fn a_token_is_escaped_before_it_goes_into_a_regex() {
    let filters = "filters:\n  - {name: d, strategy: dotted_import_resolution, token_regex: '.', separator: '.', \
                   import_patterns: ['from ${mod} import ${attr}']}\n";
    let verdict = |token| {
        let findings =
            ground("a.py", &format!("It has ``{token}``."), &[("a.py", "from axb import C"), (FILTERS, filters)]);
        findings["axes"][LITERALS]["passed"].clone()
    };
    assert_eq!([verdict("axb.C"), verdict("a.b.C"), verdict("a(.C")], [true, false, false]);
}

#[test]
fn a_default_value_is_looked_for_in_the_package_unless_a_root_is_given() {
    let says_default = |search_root: &str, config: &str| {
        let filters = format!(
            "filters:\n  - {{name: d, strategy: cross_file_literal_default, token_regex: '.', hint_dir_pattern: config/, \
             field_regex: 'default=\"${{tok}}\"', search_root: '{search_root}'}}\n"
        );
        let files =
            [("app/__init__.py", ""), ("app/a.py", "x = 1"), (config, "f(default=\"serial\")"), (FILTERS, &filters)];
        words(&ground("app/a.py", "It is ``serial``.", &files), LITERALS).contains("default value")
    };
    assert!(says_default("", "app/config/b.py"));
    assert!(!says_default("", "app2/config/b.py"));
    assert!(!says_default("", "app/myconfig/b.py"));
    assert!(says_default("./app2/", "app2/config/b.py"));
    assert!(says_default(".", "app2/config/b.py"));
}

#[test]
fn extra_adjectives_come_from_the_checklist() {
    let with = |text| {
        ground(
            "a.py",
            "The run function is Fast (a+).",
            &[("a.py", "def run(): pass"), (".pharaoh/project/checklists/requirement.md", text)],
        )
    };
    let findings = with("\u{feff}---\r\nname: x\r\ntailoring:\r\n  weasel_extra: [fast, a+]\r\n---\r\n# Checklist\r\n");
    assert!(words(&findings, ADJECTIVES).contains("'Fast'") && words(&findings, ADJECTIVES).contains("'a+'"));
    assert_eq!(with("# No front matter\n")["axes"][ADJECTIVES], json!({"passed": true}));
    assert!(
        with("---\ntailoring:\n  weasel_extra: 3\n---\n")["notes"][0].as_str().unwrap().contains("requirement.md:3:")
    );
}

#[test]
fn every_kind_of_target_gives_the_same_findings() {
    let text = need("a.py", "The load function shall raise Late.");
    let project =
        Project::new(&[("index.rst", &text), ("a.py", "def load(): pass"), ("b.py", "def load(): raise Late")]);
    project.write("needs.json", project.run(&["needs"]).stdout);
    let by_id = project.run(&["ground", "CREQ_one"]);
    assert_eq!((by_id.status, &by_id.json()["blockers"]), (1, &json!([EXCEPTIONS, SYMBOLS])));
    assert_eq!(project.run(&["ground", "index.rst"]).stdout, by_id.stdout);
    assert_eq!(project.run_with_input(&["ground", "-"], &text).stdout, by_id.stdout);
    assert_eq!(project.run(&["ground", "CREQ_one", "--needs-json", "needs.json"]).stdout, by_id.stdout);

    let elsewhere = project.run(&["ground", "CREQ_one", "--source-doc", "./b.py"]);
    assert_eq!((elsewhere.status, &elsewhere.json()["source_doc"]), (0, &json!("./b.py")));

    project.write("index.rst", need("a.py", "The load function shall read."));
    let stale = project.run(&["ground", "CREQ_one", "--needs-json", "needs.json"]).json();
    assert_eq!(stale["blockers"], by_id.json()["blockers"]);
    assert!(stale["notes"][0].as_str().unwrap().contains("needs.json is stale"));
}

#[test]
fn a_target_that_is_not_one_need_is_refused() {
    let two = ".. req:: A\n   :id: REQ_A\n\n.. req:: B\n   :id: REQ_B\n";
    let project = Project::new(&[("two.rst", two), ("none.rst", "Text.\n")]);
    for (target, says) in [
        ("two.rst", "several needs (2): REQ_A (two.rst:1), REQ_B (two.rst:4)"),
        ("none.rst", "none.rst holds no need"),
        ("gone.rst", "gone.rst does not exist"),
        ("-", "standard input holds no need"),
        ("REQ_AA", "unknown need 'REQ_AA'; did you mean 'REQ_A'?"),
    ] {
        let run = project.run(&["ground", target]);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains(says), "{run:?}");
    }
}

#[test]
fn the_example_project_shows_its_four_faults() {
    let mut faults = Project::copy_of("examples/pump").findings(&[]);
    faults.dedup_by_key(|finding| finding.split(':').take(2).collect::<String>());
    let lines: Vec<_> = faults.iter().map(|finding| finding.rsplit_once(':').unwrap().0).collect();
    assert_eq!(lines, ["docs/control.rst:18", "docs/control.rst:24", "docs/control.rst:31", "docs/sensors.rst:7"]);
}
