//! The two promises to users: the interface of a release keeps working, and the files that it stored still open.
//!
//! The inputs are as release 0.1.0 took or wrote them. `fixtures/released/README.md` says what each is.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use crate::support::{Project, Run, repository};

fn released(path: &str) -> String {
    fs::read_to_string(repository("fixtures/released").join(path)).unwrap()
}

fn released_json(path: &str) -> Value {
    serde_json::from_str(&released(path)).unwrap()
}

/// The name and the text of each file in a folder of the release.
fn released_files(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(repository("fixtures/released").join(folder)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), released(&format!("{folder}/{name}")))).collect()
}

/// Runs a command on a copy of the released project. The copy takes in the folder above, which the project allows.
fn run_in_project(args: &[&str]) -> Run {
    let copy = Project::copy_of("fixtures/released");
    Run::of(copy.command(args).current_dir(copy.root().join("project")))
}

#[track_caller]
fn assert_succeeds_saying(run: &Run, words: &str) {
    let output = format!("{}{}", run.stdout, run.stderr);
    assert!(run.status == 0 && output.contains(words), "expected status 0 and {words:?} in:\n{output}");
}

#[track_caller]
fn assert_none_lost(what: &str, then: &BTreeSet<String>, now: &BTreeSet<String>) {
    assert!(!then.is_empty(), "nothing was read of {what}");
    let lost = Vec::from_iter(then.difference(now));
    assert!(lost.is_empty(), "lost from {what}: {lost:#?}");
}

#[test]
fn the_released_configuration_gives_the_findings_that_it_gave() {
    // Messages may be improved, so only the rule, the severity and the place have to stay.
    let findings = |report: &Value| -> Vec<String> {
        let line = |it: &Value| format!("{}:{} {} {}", it["file"], it["line"], it["severity"], it["rule"]);
        report["diagnostics"].as_array().unwrap().iter().map(line).collect()
    };
    let run = run_in_project(&["check", "--no-baseline", "--format", "json"]);
    let (then, now) = (released_json("output/report.json"), run.json());
    assert_eq!(run.status, 1);
    assert_eq!(findings(&now), findings(&then));
    for total in ["files", "needs", "suppressed"] {
        assert_eq!(now["summary"][total], then["summary"][total], "{total}");
    }
}

#[test]
fn every_released_parameter_can_still_be_set() {
    let project = Project::new(&[("creqlint.toml", &released("every_parameter.toml")), ("index.rst", "Pump\n")]);
    assert_eq!(project.findings(&["--select", "ALL"]), Vec::<String>::new());
}

#[test]
fn the_released_baseline_accepts_every_finding_and_has_no_stale_entry() {
    let run = run_in_project(&["check", "--format", "json"]);
    let report = run.json();
    assert_eq!((run.status, report["diagnostics"].as_array().unwrap().len()), (0, 0), "{report:#}");
    let entries = released_json("project/baseline.json")["entries"].as_array().unwrap().len();
    assert_eq!(report["summary"]["baselined"], entries);
}

#[test]
fn the_released_graphs_are_still_up_to_date() {
    for file in ["graph.yaml", "graph.json"] {
        assert_succeeds_saying(&run_in_project(&["graph", "--check", file]), "10 nodes, 11 edges");
    }
}

#[test]
fn the_released_accepted_differences_are_still_accepted() {
    assert_eq!(run_in_project(&["needs", "--compare", "built_needs.json"]).status, 1);
    let run = run_in_project(&["needs", "--compare", "built_needs.json", "--accept", "accepted.yaml"]);
    assert_succeeds_saying(&run, "3 accepted");
}

#[test]
fn the_released_rule_files_still_pass_their_examples() {
    assert_succeeds_saying(&run_in_project(&["rules", "test", "--strict", "lint"]), "2 rules with 5 examples");
}

/// The types of the values at each path of a document. The items of an array share one path.
type Shape = BTreeMap<String, BTreeSet<&'static str>>;

fn add_to_shape(shape: &mut Shape, path: String, value: &Value) {
    let kind = match value {
        // A null shows that the key is there, but not which type it has when it is set.
        Value::Null => None,
        Value::Bool(_) => Some("boolean"),
        Value::Number(number) => Some(if number.is_f64() { "fraction" } else { "integer" }),
        Value::String(_) => Some("string"),
        Value::Array(items) => {
            items.iter().for_each(|item| add_to_shape(shape, format!("{path}[]"), item));
            Some("array")
        }
        Value::Object(members) => {
            members.iter().for_each(|(key, member)| add_to_shape(shape, format!("{path}.{key}"), member));
            Some("object")
        }
    };
    shape.entry(path).or_default().extend(kind);
}

fn shape_of(document: &Value) -> Shape {
    let mut shape = Shape::new();
    add_to_shape(&mut shape, String::new(), document);
    shape
}

#[test]
fn every_released_json_output_keeps_its_keys_their_types_and_its_major_version() {
    let major = |document: &Value| Some(document["schema_version"].as_str()?.split('.').next()?.to_owned());
    for (file, command) in [
        ("output/report.json", "check --no-baseline --format json"),
        ("output/ground.json", "ground FR-003"),
        ("output/ids.json", "ids --format json"),
        ("output/context.json", "context FR-003 --format json"),
        ("output/needs.json", "needs"),
        ("project/graph.json", "graph --format json"),
    ] {
        let (then, now) = (released_json(file), run_in_project(&Vec::from_iter(command.split(' '))).json());
        let shape = shape_of(&now);
        for (path, types) in shape_of(&then) {
            let found = shape.get(&path).unwrap_or_else(|| panic!("`{command}` no longer prints {path}"));
            assert!(types.is_empty() || *found == types, "`{command}` prints {path} as {found:?}, not {types:?}");
        }
        assert!(major(&then).is_none_or(|then| major(&now) == Some(then)), "`{command}` has a new major version");
    }
}

#[test]
fn every_released_rule_id_still_exists() {
    let ids = |list: &str| list.lines().filter_map(|line| line.split(' ').next()).map(String::from).collect();
    let now = Project::new(&[]).run(&["rules", "list"]).stdout;
    assert_none_lost("the rules", &ids(&released("output/rules.txt")), &ids(&now));
}

/// The flags that a help page lists, and each possible value with its flag or argument, as in `--format json`.
fn flags_and_values(help: &str) -> BTreeSet<String> {
    // An entry starts near the margin, and the lines that carry it on are indented further.
    let entry = regex::Regex::new(r"(?m)^ {2,6}(?:(-\w), )?(--[\w-]+|<\w+>)(.*(?:\n {7,}.*)*)").unwrap();
    let mut names = BTreeSet::new();
    for found in entry.captures_iter(help) {
        // Users never type the name of an argument, so it may change.
        let name = if found[2].starts_with('<') { "argument" } else { &found[2] };
        names.insert(name.to_owned());
        names.extend(found.get(1).map(|short| format!("{} for {name}", short.as_str())));
        let text = Vec::from_iter(found[3].split_whitespace()).join(" ");
        if let Some((_, rest)) = text.split_once("[possible values: ") {
            names.extend(rest.split(']').next().unwrap().split(", ").map(|value| format!("{name} {value}")));
        }
    }
    names
}

#[test]
fn every_released_command_still_exists_with_its_flags_and_their_values() {
    let (project, pages) = (Project::new(&[]), released_files("output/help"));
    assert_eq!(pages.len(), 17);
    let of_check = flags_and_values(&released("output/help/creqlint_check.txt"));
    assert!(["--fix", "-j for --jobs", "--format html"].iter().all(|&name| of_check.contains(name)), "{of_check:?}");
    for (file, then) in pages {
        // The page of `creqlint rules list` is creqlint_rules_list.txt.
        let args = Vec::from_iter(file.trim_end_matches(".txt").split('_').skip(1).chain(["-h"]));
        let run = project.run(&args);
        assert_eq!(run.status, 0, "{args:?}: {}", run.stderr);
        assert_none_lost(&args.join(" "), &flags_and_values(&then), &flags_and_values(&run.stdout));
    }
}

/// The names in `rules vocabulary` with their headings, as in `need: title`, and the values that a field may have.
fn names_in_vocabulary(page: &str) -> BTreeSet<String> {
    let (mut names, mut heading) = (BTreeSet::new(), "");
    for line in page.lines() {
        if let Some(title) = line.strip_prefix("## ") {
            heading = title;
        } else if let Some((name, meaning)) = line.strip_prefix("| `").and_then(|row| row.split_once('`')) {
            names.insert(format!("{heading}: {name}"));
            let values = meaning.split_once("One of ").map_or("", |(_, values)| values);
            names.extend(values.split('`').skip(1).step_by(2).map(|value| format!("{heading}: {name} = {value}")));
        }
    }
    names
}

#[test]
fn every_released_field_kind_and_transform_is_still_in_the_vocabulary() {
    let then = names_in_vocabulary(&released("output/vocabulary.txt"));
    for name in ["need: title", "source: state = missing", "Node kinds: cell", "Fact kinds: call", "Transforms: join"] {
        assert!(then.contains(name), "{name} was not read");
    }
    let now = names_in_vocabulary(&Project::new(&[]).run(&["rules", "vocabulary"]).stdout);
    assert_none_lost("the vocabulary", &then, &now);
}

#[test]
fn every_released_shared_finder_and_step_works_in_a_rule_of_a_user() {
    // The ID of a rule and its examples may spell a name without using it.
    let uses = released_files("uses_of_shared").into_iter().map(|(_, rule)| {
        let (_, after_id) = rule.split_once('\n').unwrap();
        after_id.split_once("\nexamples:").unwrap().0.to_owned()
    });
    let uses = Vec::from_iter(uses).join("\n");
    let used = uses.split(|it: char| !it.is_alphanumeric() && it != '_').map(String::from).collect();
    let vocabulary = names_in_vocabulary(&released("output/vocabulary.txt"));
    let shared = vocabulary.iter().filter_map(|name| Some(name.strip_prefix("Shared ")?.split_once(": ")?.1.into()));
    assert_none_lost("the rules that try the shared definitions", &shared.collect(), &used);

    let run = Project::copy_of("fixtures/released/uses_of_shared").run(&["rules", "test", "--strict", "."]);
    assert_succeeds_saying(&run, "9 rules with 37 examples");
}

#[test]
fn a_name_that_a_project_chose_first_changes_no_built_in_rule() {
    let need = ".. req:: Stop\n   :id: REQ_STOP\n\n   ``LIMIT`` shall be 3.\n";
    let shared = "finders:\n  checked_needs: {from: needs, with: {type: spec}}\n  commitment: needs\n  ties: needs\n";
    let code = "# @implements REQ_STOP\nLIMIT = 4\n";
    let project = Project::new(&[("index.rst", need), ("a.py", code), ("lint/shared/a.yaml", shared)]);
    assert_eq!(project.findings(&["--rules", "lint"]), ["index.rst:4:23 grounding.value_matches"]);
}

#[test]
fn sources_are_only_what_a_need_cites() {
    let rule = "id: house.cites\nsummary: s\nfor: needs\nsteps: [{if: {not: {has: sources}}, fail: no source}]\n";
    let need = ".. req:: Stop\n   :id: REQ_STOP\n";
    let project = Project::new(&[("index.rst", need), ("a.py", "# req-Id: REQ_STOP\n"), ("lint/a.yaml", rule)]);
    assert_eq!(project.findings(&["--rules", "lint"]), ["index.rst:2:9 house.cites"]);
}
