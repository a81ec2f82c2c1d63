//! The formats for CI.

use serde_json::{Value, json};

use super::*;

const AWKWARD: &str = "<b a=\"1\">&amp; 100%, x::y ]]> [a](b) \x01\u{ffff}";

/// A warning whose path and message are full of characters that some format gives a meaning.
fn awkward_project() -> Project {
    let project = Project::new(&[("a, 100% ü#.rst", &format!("Echo {AWKWARD}\n"))]);
    add_rule(&project, "echo", "warning", "Echo .*", "Echo it", None);
    project
}

fn report(project: &Project, format: &str) -> String {
    project.run(&["check", "--format", format]).stdout
}

#[test]
fn sarif_has_rules_with_help_and_results_with_related_locations() {
    let sarif: Value = serde_json::from_str(&report(&drifted_pump(), "sarif")).unwrap();
    let run = &sarif["runs"][0];
    assert_eq!(json!([sarif["version"], run["columnKind"]]), json!(["2.1.0", "unicodeCodePoints"]));

    let mut result = run["results"][0].clone();
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].take().as_u64().unwrap() as usize];
    assert_eq!(rule["id"], RAISES);
    for key in ["shortDescription", "fullDescription", "help"] {
        assert!(rule[key]["text"].as_str().unwrap().len() > 20, "{key}");
    }
    insta::assert_snapshot!(serde_json::to_string_pretty(&result).unwrap());
}

#[test]
fn sarif_encodes_paths_and_lets_no_text_become_a_link() {
    let sarif: Value = serde_json::from_str(&report(&awkward_project(), "sarif")).unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%2C%20100%25%20%C3%BC%23.rst");
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[a\](b)"));
}

#[test]
fn github_gets_one_command_a_fault() {
    insta::assert_snapshot!(report(&drifted_pump(), "github"));
}

#[test]
fn text_cannot_end_a_workflow_command_or_start_another() {
    let project = awkward_project();
    project.write("b.rst", "Echo one\n::error::two\n");
    add_rule(&project, "echo", "warning", "(?s)Echo .*\\S", "Echo it", None);
    let commands = report(&project, "github");
    let [first, second] = Vec::from_iter(commands.lines())[..] else { panic!("{commands}") };
    assert!(first.starts_with("::warning file=a%2C 100%25 ü#.rst,line=1,endLine=1,col=1,"), "{first}");
    assert!(first.contains(" 100%25, x::y") && first.ends_with("%0Ahelp: Reword it."), "{first}");
    assert!(second.starts_with("::warning file=b.rst,line=1,endLine=2,title=house.echo::"), "{second}");
}

#[test]
fn gitlab_fingerprints_differ_between_equal_faults_and_survive_moved_lines() {
    let project = pump("Simply one.\n\nSimply two.\n");
    add_rule(&project, "simply", "error", "Simply", "Simply", None);
    let issues = || serde_json::from_str::<Vec<Value>>(&report(&project, "gitlab")).unwrap();
    let before = issues();
    insta::assert_snapshot!(serde_json::to_string_pretty(&before[0]).unwrap());
    assert_ne!(before[0]["fingerprint"], before[1]["fingerprint"]);

    project.write("docs/pump.rst", "New.\n\nSimply one.\n\nSimply two.\n");
    let after = issues();
    assert_eq!(after[1]["location"]["lines"]["begin"], 5);
    assert_eq!(after[1]["fingerprint"], before[1]["fingerprint"]);
}

#[test]
fn junit_has_a_case_for_each_fault_and_each_sound_requirement() {
    insta::assert_snapshot!(report(&drifted_pump(), "junit"));
}

#[test]
fn junit_is_well_formed_whatever_the_text_and_fails_what_the_run_fails() {
    let project = awkward_project();
    for (flags, element) in [(&[][..], "skipped"), (&["--strict"][..], "failure")] {
        let xml = project.run(&[&["check", "--format", "junit"], flags].concat()).stdout;
        let document = roxmltree::Document::parse(&xml).unwrap();
        let outcome = document.descendants().find(|node| node.has_tag_name(element)).unwrap();
        assert_eq!(outcome.attribute("message"), Some("found Echo <b a=\"1\">&amp; 100%, x::y ]]> [a](b) ␁�"));
    }
}

#[test]
fn a_clean_run_gives_each_format_a_valid_empty_report() {
    let project = pump("Text.\n");
    assert_eq!(report(&project, "github"), "");
    assert_eq!(report(&project, "gitlab"), "[]\n");
    assert_eq!(serde_json::from_str::<Value>(&report(&project, "sarif")).unwrap()["runs"][0]["results"], json!([]));
    let xml = report(&project, "junit");
    let suites = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(["tests", "failures"].map(|name| suites.root_element().attribute(name)), [Some("1"), Some("0")]);
}

#[test]
fn code_hosts_get_paths_from_the_top_of_the_repository() {
    let project = Project::new(&[("part/creqlint.toml", ""), ("part/docs/a.rst", "Text. \n")]);
    project.git(&["init -q"]);
    for (format, path) in
        [("github", "file=part/docs/a.rst,"), ("gitlab", "\"part/docs/a.rst\""), ("sarif", "\"part/docs/a.rst\"")]
    {
        let run = project.run(&["check", "part", "--format", format]);
        assert!(run.stdout.contains(path), "{run:?}");
    }
}

#[test]
fn sarif_doubles_braces_and_keeps_the_most_severe_of_too_many_results() {
    let project = pump(&("Text. \n".repeat(25_000) + "\nIt is {0}.\n"));
    add_rule(&project, "brace", "error", r"[{]0[}]", "So {0}", None);
    let run = project.run(&["check", "--format", "sarif", "--select", "house,rst.trailing_whitespace"]);
    let report = &run.json()["runs"][0];
    assert_eq!(report["results"].as_array().unwrap().len(), 25_000);
    assert_eq!(report["results"][24_999]["message"]["text"], "found {{0}}\nReword it.");
    assert!(report["invocations"].to_string().contains("leaves out the 1 ") && run.stderr.contains("leaves out"));
}

#[cfg(unix)]
#[test]
fn no_name_of_a_file_turns_a_line_into_a_workflow_command() {
    let run = Project::new(&[("::error::a.rst", "Text. \n")]).run(&["check", "--format", "concise"]);
    assert!(run.stdout.starts_with("./::error::a.rst:1:6"), "{run:?}");
}
