//! Grounding in each language, links from code, the reverse check and `init`.

use crate::support::Project;

const TRUE_CLAIMS: &str = "The stop_pump function shall raise ``Stalled`` when mode == \"dry\".";
const FALSE_CLAIMS: &str = "The halt_pump function shall raise ``Jammed`` when mode != \"dry\".";

fn need(id: &str, source: &str, body: &str) -> String {
    let option = if source.is_empty() { String::new() } else { format!("   :source_doc: {source}\n") };
    format!(".. req:: Title\n   :id: {id}\n{option}\n   {body}\n\n")
}

#[test]
fn the_same_claims_hold_or_fail_in_every_language() {
    let script = "function stop_pump(mode) { if (mode === 'dry') throw new Stalled('throw new Jammed()'); }";
    let sources = [
        ("a.rs", r#"fn stop_pump(mode: &str) -> R { if mode == "dry" { bail!(Fault::Stalled) } Ok("Err(Jammed)") }"#),
        ("a.c", r#"int stop_pump(char *mode) { return strcmp(mode, "dry") == 0 ? -Stalled : puts("Jammed"); }"#),
        ("a.cpp", r#"void Pump::stop_pump() { if (mode == "dry") throw Stalled("throw Jammed()"); }"#),
        ("a.go", "package a\nfunc stop_pump() error { if p.mode == \"dry\" { return &Stalled{} }; return nil }"),
        ("A.java", r#"class A { void stop_pump() { if (mode.equals("dry")) throw new Stalled("Jammed"); } }"#),
        ("a.js", script),
        ("a.ts", script),
        ("a.tsx", script),
    ];
    for (path, code) in sources {
        let code = format!("{code}\n// halt_pump(); if (mode != \"dry\") throw Jammed();\n");
        let document = need("CREQ_TRUE", path, TRUE_CLAIMS) + &need("CREQ_FALSE", path, FALSE_CLAIMS);
        let project = Project::new(&[("index.rst", &document), (path, &code)]);
        let passing = project.run(&["ground", "CREQ_TRUE"]).json();
        assert_eq!(passing["overall"], "pass", "{path}: {passing}");
        let failing = project.run(&["ground", "CREQ_FALSE"]).json();
        for axis in ["exception_raise_sites_exist", "trigger_condition_literal_match", "named_symbol_exists"] {
            assert_eq!(passing["axes"][axis]["passed"], true, "{path}: {passing}");
            assert_eq!(failing["axes"][axis]["passed"], false, "{path}: {failing}");
        }
    }
}

#[test]
fn a_claim_about_a_line_that_does_not_parse_is_not_judged_and_the_others_are() {
    let code = "void stop() { throw Stalled(); }\nvoid odd() { ) throw ] Lost ( ; }\n";
    let document: String =
        ["Stalled", "Lost", "Gone"].map(|name| need(name, "a.cpp", &format!("It shall throw {name}."))).concat();
    let project = Project::new(&[("index.rst", &document), ("a.cpp", code)]);
    let axis = |id| project.run(&["ground", id]).json()["axes"]["exception_raise_sites_exist"].clone();
    assert_eq!(axis("Stalled")["passed"], true);
    assert_eq!(axis("Gone")["passed"], false);
    assert_eq!(axis("Lost")["reason"], "Lost cannot be judged: a.cpp does not parse at line 2");
}

#[test]
fn a_file_past_the_limit_is_searched_as_text_and_says_so() {
    let code = format!("# req-Id: REQ_GONE\ndef stop_pump(): ...\n{}", "x = 1\n".repeat(750_000));
    let project = Project::new(&[("index.rst", &need("CREQ_A", "a.py", TRUE_CLAIMS)), ("a.py", &code)]);
    let report = project.run(&["check", "--format", "json"]).json();
    let axes = &report["findings"][0]["axes"];
    assert_eq!(axes["exception_raise_sites_exist"]["reason"], "source file too large to parse");
    assert_eq!(axes["source_doc_resolves"]["passed"], "n/a");
    assert!(report["notes"].to_string().contains("a.py is larger than 4 MiB"));
    assert!(report["diagnostics"].to_string().contains("REQ_GONE"));
}

#[test]
fn a_dead_marker_is_reported_at_its_line_of_code() {
    let project = Project::new(&[
        ("index.rst", &need("REQ_STOP", "", "It shall stop.")),
        ("src/a.rs", "// req-Id: REQ_STOP, REQ_STPO\nconst TEXT: &str = \"req-Id: REQ_TEXT\";\n"),
        ("test/a.cpp", "TEST(A, B) {\n  RecordProperty(\"FullyVerifies\", \"REQ_GONE\");\n}\n"),
    ]);
    let places: Vec<_> = project.findings(&[]).iter().map(|it| it.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(places, ["src/a.rs:1:22", "test/a.cpp:2:36"]);

    project.write("creqlint.toml", "[trace]\nimplements_comments = [\"@covers\"]\nexclude = [\"test/\"]\n");
    assert_eq!(project.findings(&[]), ["src/a.rs:1:22 needs.undeclared_id_in_code"]);
}

#[test]
fn marked_code_grounds_a_need_unless_that_is_switched_off() {
    let project = Project::new(&[
        ("index.rst", &need("REQ_STOP", "", "It shall raise ``Stalled``.")),
        ("pump.py", "# req-Id: REQ_STOP\ndef stop():\n    raise Jammed\n\ndef start(): ...\n"),
    ]);
    let report = project.run(&["check", "--format", "json"]).json();
    assert_eq!((&report["summary"]["contradicted"], report["findings"].as_array().unwrap().len()), (&1.into(), 0));

    project.write("creqlint.toml", "trace.ground_marked = false\n");
    let run = project.run(&["check"]);
    assert_eq!(run.status, 0);
    assert!((run.stdout + &run.stderr).contains("ground_marked"));

    project.write("creqlint.toml", "trace.ground_marked = true\n");
    let findings = project.run(&["ground", "REQ_STOP"]).json();
    assert_eq!(findings["axes"]["exception_raise_sites_exist"]["passed"], false);
    assert!(findings["axes"]["branch_count_aligned"]["evidence"].as_str().unwrap().starts_with("stop has 1 path"));
}

#[test]
fn a_need_in_a_comment_can_be_linked_to_and_covers_its_function() {
    let project = Project::new(&[
        ("creqlint.toml", "sources = [\"src\"]\nignore = [\"trace.requirement_verified\"]\n"),
        ("docs/conf.py", "extensions = ['sphinx_needs', 'sphinx_codelinks']\n"),
        ("docs/ubproject.toml", "[codelinks.projects.pump.source_discover]\nsrc_dir = \"../src\"\n"),
        (
            "docs/index.rst",
            ".. req:: Title\n   :id: REQ_STOP\n   :links: IMPL_STOP\n\n.. src-trace::\n   :project: pump\n",
        ),
        ("src/a.cpp", "// @ Halts, IMPL_STOP, impl, [REQ_STOP]\nvoid stop() {}\nvoid start() {}\n"),
    ]);
    assert_eq!(project.findings(&[]), ["src/a.cpp:3:6 trace.function_named"]);
}

#[test]
fn the_reverse_check_is_off_until_sources_are_configured_and_sees_all_projects() {
    let project = Project::new(&[
        ("one/conf.py", "extensions = ['sphinx_needs']\nneeds_extra_options = ['source_doc']\n"),
        ("one/index.rst", &need("REQ_STOP", "src/pump.py", "The stop function shall close the valve.")),
        ("two/conf.py", ""),
        ("two/index.rst", "Nothing here.\n"),
        ("src/pump.py", "def stop():\n    raise Stuck\n\ndef drain(): ...\n"),
        ("src/valve.py", "def close(): ...\n"),
    ]);
    assert_eq!(project.findings(&[]), [""; 0]);
    project.write("creqlint.toml", "sources = [\"src/**/*.py\"]\n");
    assert_eq!(
        project.findings(&[]),
        [
            "one/index.rst:2:9 trace.requirement_verified",
            "src/pump.py:2:11 trace.exception_named",
            "src/pump.py:4:5 trace.function_named",
            "src/valve.py:1:1 trace.file_covered",
        ]
    );
}

#[test]
fn init_writes_files_that_work_and_overwrites_nothing() {
    let filters = ".pharaoh/project/code-grounding-filters.yaml";
    let document = [
        need("REQ_PY", "app/config/cli.py", "It shall take ``--dry-run`` and use ``rich.console.Console``."),
        need("REQ_RS", "app/a.rs", "It shall open a ``std::fs::File`` for ``PUMP_*``."),
        need("REQ_TS", "app/a.ts", "It shall have an ``express.Router``."),
        need("REQ_JAVA", "app/A.java", "It shall have a ``java.util.List``."),
    ];
    let project = Project::new(&[
        ("docs/index.rst", &document.concat()),
        ("app/config/cli.py", "import typer\nfrom rich.console import (\n  Console,\n)\ndry_run = False\n"),
        ("app/a.rs", "use std::fs::{self, File};\nconst PUMP_MAX: u8 = 1;\n"),
        ("app/a.ts", "import { Router } from 'express';\n"),
        ("app/A.java", "import java.util.*;\nclass A { List a; }\n"),
        ("tests/test_a.py", "import click\n"),
        ("vendor/b.c", "int b;\n"),
    ]);
    let literals = || project.findings(&["--select", "grounding.backtick_symbol_in_source_doc"]).len();
    assert_eq!(literals(), 6);

    assert_eq!(
        project.run(&["init"]).stdout,
        format!("Wrote creqlint.toml.\nWrote {filters}.\nNext: creqlint check\n")
    );
    assert!(project.read("creqlint.toml").contains("\nsources = [\"/app/\"]\n"));
    assert!(project.read("creqlint.toml").contains("\nexclude = [\"/vendor/\"]\n"));
    assert!(project.read(filters).contains("# typer: "));
    assert_eq!(literals(), 0);

    project.write("creqlint.toml", "# mine\n");
    project.write(filters, "# mine\n");
    assert!(project.run(&["init"]).stdout.starts_with("Kept creqlint.toml, which exists.\nKept .pharaoh"));
    assert_eq!([project.read("creqlint.toml"), project.read(filters)], ["# mine\n"; 2]);
}

#[test]
fn init_works_in_an_empty_folder_and_respects_pyproject() {
    let project = Project::new(&[]);
    assert_eq!(project.run(&["init"]).stdout, "Wrote creqlint.toml.\nNext: creqlint check\n");
    project.write("index.rst", "Text.\n");
    assert_eq!(project.run(&["check"]).status, 0);

    let project = Project::new(&[("pyproject.toml", "[tool.creqlint]\n")]);
    assert!(project.run(&["init"]).stdout.starts_with("Kept pyproject.toml"));
    assert!(!project.root().join("creqlint.toml").exists());
}
