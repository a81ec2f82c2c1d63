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
