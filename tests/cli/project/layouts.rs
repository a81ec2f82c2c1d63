//! Mounted folders, other repositories, and what `init` makes of them.

use super::need;
use crate::support::Project;

const NONE: [&str; 0] = [];
const CLOSED: &str = "extensions = ['sphinx_needs']\nneeds_id_regex = '.'\n";
const BUNDLE: &str = "extensions = ['our_bundle']\n";

fn linking(id: &str, targets: &str) -> String {
    need(id, &format!("   :links: {targets}\n"))
}

fn notes(project: &Project, args: &[&str]) -> Vec<String> {
    let report = project.run(&[&["check", "--format", "json"], args].concat()).json();
    report["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap().to_owned()).collect()
}

/// A project and a folder beside it, which link to each other.
fn mounted(conf: &str) -> Project {
    Project::new(&[
        ("docs/conf.py", conf),
        ("docs/index.rst", &linking("REQ_MOVE", "SPEC_ROTOR")),
        ("pump/docs/index.rst", &linking("SPEC_ROTOR", "REQ_MOVE")),
    ])
}

#[test]
fn a_project_that_runs_code_and_the_files_outside_it_see_each_other() {
    for conf in [BUNDLE, "import shutil\nextensions = ['sphinx_needs']\nshutil.copytree('../pump/docs', 'pump')\n"] {
        let project = mounted(conf);
        for path in [".", "docs", "docs/index.rst", "pump"] {
            assert_eq!(project.findings(&[path]), NONE, "{path}");
            assert!(!notes(&project, &[path]).concat().contains("unverified"), "{path}");
        }
        let report = project.run(&["check", "--format", "json"]).json();
        assert_eq!(report["summary"]["needs"], 2);
    }
}

#[test]
fn a_closed_project_does_not_see_the_files_outside_it_and_says_where_the_need_is() {
    let project = mounted(CLOSED);
    assert_eq!(project.findings(&[]), ["docs/index.rst:3:12 needs.unknown_id"]);
    let report = project.run(&["check", "--format", "json"]).json();
    let help = report["diagnostics"][0]["help"].as_str().unwrap();
    assert!(help.contains("pump/docs/index.rst:2") && help.contains("[[sphinx]]"), "{help}");
}

#[test]
fn a_renamed_need_is_reported_on_both_sides_of_a_mount() {
    let project = mounted(BUNDLE);
    project.write("docs/index.rst", linking("REQ_TRANSPORT", "SPEC_ROTOR"));
    project.write("pump/docs/index.rst", linking("SPEC_IMPELLER", "REQ_MOVE"));
    let expected = ["docs/index.rst:3:12 needs.absent_sibling", "pump/docs/index.rst:3:12 needs.absent_sibling"];
    assert_eq!(project.findings(&[]), expected);
    assert_eq!(project.findings(&["docs"]), expected[..1]);
}

#[test]
fn conditions_parts_and_undeclared_links_are_checked_across_a_mount() {
    let project = mounted(BUNDLE);
    project.write("docs/index.rst", need("REQ_MOVE", "   :version: 2\n"));
    let options = "   :satisfies: REQ_MOVE[version==1], REQ_MOVE[version==2], REQ_MOVE.gone\n";
    project.write("pump/docs/index.rst", need("SPEC_ROTOR", options));
    let expected = ["pump/docs/index.rst:3:16 needs.failed_condition", "pump/docs/index.rst:3:60 needs.unknown_part"];
    assert_eq!(project.findings(&[]), expected);
}

#[test]
fn a_marker_ties_the_declared_need_once() {
    let project = mounted(BUNDLE);
    project.write("pump.py", "# req-Id: SPEC_ROTOR\ndef turn(): pass\n");
    let graph = project.run(&["graph", "--format", "json"]).json();
    assert_eq!((graph["nodes"].as_array().unwrap().len(), graph["edges"].as_array().unwrap().len()), (3, 3));
}

#[test]
fn a_prefix_that_no_need_has_is_external_once_it_is_a_pattern() {
    let project = Project::new(&[("index.rst", &linking("REQ_PUMP", "FEAT_BOOT, REQ_GONE"))]);
    assert_eq!(project.findings(&[]), ["index.rst:3:12 needs.unknown_id", "index.rst:3:23 needs.unknown_id"]);

    project.write("index.rst", linking("REQ_PUMP", "FEAT_BOOT, REQ_GONE, FEAT_LOG, FEAT_STORE"));
    assert_eq!(project.findings(&[]), ["index.rst:3:23 needs.absent_sibling"]);
    let said = notes(&project, &[]);
    assert!(said.len() == 1 && said[0].contains("start with FEAT_ may") && said[0].contains("needs.json"), "{said:?}");

    project.write("conf.py", CLOSED);
    assert_eq!(project.findings(&[]).len(), 4, "Sphinx sees no other needs");
}

#[test]
fn a_longer_prefix_can_be_external_while_its_family_is_local() {
    let targets = "REQ_PLAT_1, REQ_PLAT_2, REQ_PLAT_3, REQ_APP_GONE";
    let project = Project::new(&[("conf.py", BUNDLE), ("index.rst", &linking("REQ_APP_PUMP", targets))]);
    assert_eq!(project.findings(&[]), ["index.rst:3:48 needs.absent_sibling"]);
}

#[test]
fn supplying_one_repository_leaves_the_other_external() {
    let process = r#"{"versions": {"": {"needs": {"WP_PLAN": {"type": "wp", "title": "Plan"}}}}}"#;
    let project = Project::new(&[
        ("conf.py", BUNDLE),
        ("index.rst", &linking("REQ_PUMP", "WP_PLAN, WP_GONE, FEAT_BOOT, FEAT_LOG, FEAT_STORE")),
        ("process.json", process),
        ("creqlint.toml", "needs.external = ['process.json']"),
    ]);
    assert_eq!(project.findings(&[]), ["index.rst:3:21 needs.absent_sibling"]);
}

#[test]
fn completeness_is_said_for_each_prefix() {
    let text = linking("comp__bits", "comp__gone, feat__far, comp__lib__far, wp__far");
    let with = |conf, complete: &str| {
        let settings = format!("[ids]\ncomplete = {complete}\n");
        Project::new(&[("conf.py", conf), ("index.rst", &text), ("creqlint.toml", &settings)])
    };
    let dead = ["index.rst:3:12 needs.unknown_id", "index.rst:3:51 needs.unknown_id"];
    assert_eq!(with(CLOSED, "{ feat__ = false, 'comp__lib__*' = false }").findings(&[]), dead);
    assert_eq!(with(BUNDLE, "{ '*' = true, feat__ = false, comp__lib__ = false }").findings(&[]), dead);
    assert_eq!(with(BUNDLE, "{ comp__ = true, comp__lib__ = false }").findings(&[]), dead[..1]);
    assert_eq!(with(CLOSED, "false").findings(&[]), ["index.rst:3:12 needs.absent_sibling"]);
    let refused = with(CLOSED, "'no'").run(&["check"]);
    assert!(refused.status == 2 && refused.stderr.contains("a table from prefixes"), "{refused:?}");
}

#[test]
fn a_project_has_several_source_folders() {
    let table = |source, more| format!("[[sphinx]]\nconf = 'docs/conf.py'\nsource = '{source}'\n{more}\n");
    let project = mounted(CLOSED);
    project.write("pump/docs/index.rst", linking("SPEC_ROTOR", "REQ_MOVE") + ".. toctree::\n\n   seal\n");
    project.write("pump/docs/seal.rst", "Seal\n====\n\nSee :doc:`/index`.\n");
    project.write("creqlint.toml", table("docs", "") + &table("pump/docs", ""));
    assert_eq!(project.findings(&[]), NONE);

    project.write("docs/index.rst", need("REQ_MOVE", "") + "See :doc:`parts/pump/seal`.\n");
    assert_eq!(project.findings(&[]), ["docs/index.rst:4:11 refs.unknown_document"]);
    project.write("creqlint.toml", table("pump/docs", "mount_at = 'parts/pump'"));
    assert_eq!(project.findings(&[]), NONE);

    project.write("pump/docs/seal.rst", need("REQ_MOVE", ""));
    assert_eq!(project.findings(&["--select", "needs"]), ["pump/docs/seal.rst:2:9 needs.duplicate_id"]);
}

#[test]
fn notes_are_said_once_for_all_projects() {
    let project = Project::new(&[]);
    for name in ["a", "b", "c"] {
        project.write(format!("{name}/conf.py"), format!("extensions = ['bundle_{name}']"));
        let extension = ".. needextend:: sum(1 for tag in tags)\n   :status: open\n";
        project.write(format!("{name}/index.rst"), linking("REQ_PUMP", &format!("FEAT_{name}")) + extension);
    }
    let said = notes(&project, &[]);
    assert_eq!(said.len(), 3, "{said:?}");
    assert!(said[0].starts_with("a/conf.py and 2 more load code (bundle_a, bundle_b, bundle_c)."), "{said:?}");
    assert!(said[1].starts_with("a/index.rst:5 and 2 more: needextend"), "{said:?}");
    assert!(said[2].starts_with("3 references left unverified"), "{said:?}");
}

#[test]
fn init_writes_the_mounts_and_the_external_prefixes() {
    let project = mounted(BUNDLE);
    project.write("docs/index.rst", linking("REQ_MOVE", "FEAT_BOOT") + ".. toctree::\n\n   parts/pump/index\n");
    let before = project.findings(&[]);
    project.run(&["init"]);
    let written = project.read("creqlint.toml");
    let mount = "\n[[sphinx]]\nconf = \"docs/conf.py\"\nsource = \"pump/docs\"\nmount_at = \"parts/pump\"\n";
    assert!(written.contains(mount) && written.contains("\n[ids.complete]\nFEAT_ = false\n"), "{written}");
    assert!(project.findings(&[]).len() <= before.len());
}

#[test]
fn init_finds_the_documents_of_a_conf_that_has_none() {
    let project = Project::new(&[("tools/conf.py", CLOSED), ("manual/index.rst", &need("REQ_MOVE", ""))]);
    project.run(&["init"]);
    assert!(project.read("creqlint.toml").contains("\n[[sphinx]]\nconf = \"tools/conf.py\"\nsource = \"manual\"\n"));
    assert_eq!(notes(&project, &[]), NONE);
}

#[test]
fn init_leaves_off_what_would_add_findings() {
    let project = mounted(BUNDLE);
    project.write("pump/docs/copy.rst", need("SPEC_SHAFT", ""));
    project.write("docs/copy.rst", need("SPEC_SHAFT", ""));
    project.write("src/pump.py", "# req-Id: REQ_MOVE\ndef move(): pass\n");
    project.write("src/valve.py", "def close(): pass\n");
    assert_eq!(project.findings(&[]), NONE);
    project.run(&["init"]);
    let written = project.read("creqlint.toml");
    assert!(written.contains("\n# [[sphinx]]\n") && !written.contains("\n[[sphinx]]"), "{written}");
    assert!(written.contains("\nsources = [\"/src/\"]\n") && written.contains("\"trace.file_covered\""), "{written}");
    assert_eq!(project.findings(&[]), NONE);
}
