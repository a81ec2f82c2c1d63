//! Accepting today's faults.

use serde_json::Value;

use super::*;

const USE: [&str; 2] = ["--baseline", "baseline.json"];
const WRITE: [&str; 3] = ["check", "--write-baseline", "baseline.json"];
const NONE: [&str; 0] = [];

fn accepted(document: &str) -> Project {
    let project = pump(document);
    assert_eq!(project.run(&WRITE).status, 0);
    project
}

fn entries(project: &Project) -> Vec<Value> {
    serde_json::from_str::<Value>(&project.read("baseline.json")).unwrap()["entries"].as_array().unwrap().clone()
}

#[test]
fn only_new_faults_fail() {
    let old = requirement("CREQ_old", FALSE_CLAIM);
    let project = accepted(&old);
    insta::assert_snapshot!(project.read("baseline.json"));
    let run = project.run(&["check", "--strict", USE[0], USE[1]]);
    assert!(run.status == 0 && run.stdout.ends_with("No findings (1 in the baseline).\n"), "{run:?}");

    project.write("docs/pump.rst", requirement("CREQ_new", FALSE_CLAIM) + &old);
    assert_eq!(project.findings(&USE), [format!("docs/pump.rst:5:41 {RAISES}")]);
}

#[test]
fn an_entry_follows_its_need_through_rewrapping_moved_code_and_another_file() {
    let project = accepted(&requirement("CREQ_old", FALSE_CLAIM));
    project.write("src/pump.py", format!("import os\n\n{SOURCE}"));
    project.write("docs/pump.rst", "Moved.\n");
    let rewrapped = requirement("CREQ_old", &FALSE_CLAIM.replace("raise ", "raise\n   "));
    project.write("docs/deep/moved.rst", format!("Title\n=====\n\n{rewrapped}").replace('\n', "\r\n"));
    assert_eq!(project.findings(&USE), NONE);
    assert_eq!(project.findings(&["docs/pump.rst", USE[0], USE[1]]), NONE);
}

#[test]
fn an_entry_accepts_one_fault_and_not_another_like_it() {
    let project = pump("Old !!\n");
    add_rule(&project, "shout", "error", "!!", "So!!", None);
    project.run(&WRITE);
    project.write("docs/pump.rst", "New !!\n\nOld !!\n\nOld !!\n");
    assert_eq!(project.findings(&USE), ["docs/pump.rst:1:5 house.shout", "docs/pump.rst:5:5 house.shout"]);
}

#[test]
fn an_entry_that_no_longer_applies_is_reported_by_a_run_that_could_tell() {
    let project = accepted(&requirement("CREQ_old", FALSE_CLAIM));
    project.write("docs/pump.rst", requirement("CREQ_old", TRUE_CLAIM));
    project.write("docs/other.rst", "Text.\n");
    assert_eq!(project.findings(&USE), ["baseline.json:8:18 input.stale_baseline_entry"]);
    assert_eq!(project.run(&["check", "--strict", USE[0], USE[1]]).status, 0);
    assert_eq!(project.findings(&["docs/other.rst", USE[0], USE[1]]), NONE);
    assert_eq!(project.findings(&["--ignore", RAISES, USE[0], USE[1]]), NONE);

    std::fs::remove_file(project.root().join("docs/pump.rst")).unwrap();
    assert_eq!(project.findings(&USE).len(), 1);
}

#[test]
fn rewriting_keeps_reasons_drops_mended_faults_and_sorts() {
    let [a, b, c] = ["CREQ_aa", "CREQ_bb", "CREQ_cc"].map(|id| requirement(id, FALSE_CLAIM));
    let project = accepted(&format!("{b}{c}"));
    project
        .write("baseline.json", project.read("baseline.json").replacen("\"reason\": \"\"", "\"reason\": \"soon\"", 1));
    project.write("docs/pump.rst", format!("{b}{a}"));
    project.run(&WRITE);
    let kept = Vec::from_iter(entries(&project).iter().map(|it| format!("{} {}", it["need_id"], it["reason"])));
    assert_eq!(kept, [r#""CREQ_aa" """#, r#""CREQ_bb" "soon""#]);
}

#[test]
fn rewriting_for_one_path_keeps_the_entries_of_the_others() {
    let project = accepted(&requirement("CREQ_old", FALSE_CLAIM));
    project.write("docs/other.rst", requirement("CREQ_other", FALSE_CLAIM));
    project.run(&[&WRITE[..], &["docs/other.rst"]].concat());
    assert_eq!(entries(&project).len(), 2);
}

#[test]
fn the_configuration_can_name_the_baseline_before_it_exists() {
    let project = drifted_pump();
    project.write("creqlint.toml", "baseline = \"baseline.json\"\n");
    let missing = project.run(&["check"]);
    assert!(missing.status == 2 && missing.stderr.contains("--write-baseline baseline.json"), "{missing:?}");
    project.run(&WRITE);
    assert_eq!([project.run(&["check"]).status, project.run(&["check", "--no-baseline"]).status], [0, 1]);
}

#[test]
fn a_baseline_saved_on_windows_is_read() {
    let project = accepted(&requirement("CREQ_old", FALSE_CLAIM));
    project.write("baseline.json", format!("\u{feff}{}", project.read("baseline.json").replace('\n', "\r\n")));
    assert_eq!(project.findings(&USE), NONE);
}

#[test]
fn a_broken_baseline_stops_the_run_at_its_place_and_is_never_overwritten() {
    let project = accepted(&requirement("CREQ_old", FALSE_CLAIM));
    let sound = project.read("baseline.json");
    for (old, new, complaint) in [
        ("\"reason\"", "\"reasno\"", "Did you mean `reason`?"),
        ("\"1.0\"", "\"2.0\"", "has version 2.0"),
        ("  \"entries\"", "<<<<<<< HEAD\n", "baseline.json:3:1"),
    ] {
        let broken = sound.replace(old, new);
        project.write("baseline.json", &broken);
        for run in [project.run(&["check", USE[0], USE[1]]), project.run(&WRITE)] {
            assert!(run.status == 2 && run.stderr.contains(complaint), "{run:?}");
        }
        assert_eq!(project.read("baseline.json"), broken);
    }
}

#[test]
fn an_accepted_unreadable_document_hides_no_dead_link_and_still_supplies_its_needs() {
    let project = pump("Text.\n");
    project.write("docs/latin.rst", b".. req:: Caf\xe9\n   :id: REQ_LATIN\n");
    project.run(&WRITE);
    project.write("docs/pump.rst", linking("REQ_ONE", "REQ_LATIN"));
    assert_eq!(project.findings(&USE), NONE);
    project.write("docs/pump.rst", linking("REQ_ONE", "REQ_GONE"));
    assert_eq!(project.findings(&USE), ["docs/pump.rst:3:12 needs.unknown_id"]);
}

#[test]
fn a_new_cycle_that_touches_an_accepted_one_fails() {
    let chain = |last: &str| {
        let needs = [("REQ_A", "REQ_B"), ("REQ_B", "REQ_A, REQ_C"), ("REQ_C", last)];
        String::from_iter(needs.map(|(id, to)| linking(id, to).replace("links", "requires")))
            + ".. req:: D\n   :id: REQ_D\n"
    };
    let project = accepted(&chain("REQ_D"));
    assert!(project.read("baseline.json").contains("\"1.1\""));
    assert_eq!(project.findings(&USE), NONE);
    project.write("docs/pump.rst", chain("REQ_B"));
    let run = project.run(&["check", "--format", "concise", USE[0], USE[1]]);
    assert!(run.status == 1 && run.stdout.contains("REQ_C -requires-> REQ_B"), "{run:?}");
    project.run(&WRITE);
    project.write("docs/pump.rst", chain("REQ_D"));
    assert_eq!(project.findings(&USE), NONE);
}

#[test]
fn an_entry_does_not_accept_the_fault_of_another_projects_need_of_the_same_id() {
    let (conf, dead) = ("extensions = ['sphinx_needs']\n", linking("REQ_SAME", "NEVER_THERE"));
    let project =
        Project::new(&[("creqlint.toml", ""), ("a/conf.py", conf), ("b/conf.py", conf), ("b/index.rst", &dead)]);
    project.write("a/index.rst", "Text.\n");
    project.run(&WRITE);
    project.write("a/index.rst", &dead);
    for path in [".", "a"] {
        assert_eq!(project.findings(&[path, USE[0], USE[1]]), ["a/index.rst:3:12 needs.unknown_id"]);
    }
}

#[test]
fn an_entry_does_not_accept_another_comparison() {
    let project = pump(&requirement("CREQ_old", "The stop_pump function shall stop when state == \"a.b\"."));
    project.write("src/pump.py", SOURCE.replace("blocked", "c.d"));
    project.run(&WRITE);
    assert_eq!(project.findings(&USE), NONE);
    for comparison in ["!= \"c.d\"", "== \"e.f\""] {
        project.write("src/pump.py", SOURCE.replace("== \"blocked\"", comparison));
        assert_eq!(project.run(&["check", USE[0], USE[1]]).status, 1, "{comparison}");
    }
}

#[test]
fn rewriting_keeps_the_entries_of_an_unreadable_file_and_of_a_rule_that_was_not_loaded() {
    let project = pump(&(linking("REQ_ONE", "NEVER_THERE") + "So!!\n"));
    add_rule(&project, "shout", "error", "!!", "So!!", None);
    project.run(&WRITE);
    project.write("baseline.json", project.read("baseline.json").replace("\"reason\": \"\"", "\"reason\": \"soon\""));
    project.write("creqlint.toml", "");
    project.run(&WRITE);
    project.write("docs/pump.rst", b"Caf\xe9\n");
    for _ in 0..2 {
        project.run(&WRITE);
        assert_eq!(project.read("baseline.json").matches("soon").count(), 2);
    }
}
