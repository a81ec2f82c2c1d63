//! Built-in rules as data, and a project's own.

use std::fs;
use std::path::PathBuf;

use crate::support::{Project, assert_fresh, repository};

const NEED: &str = ".. req:: Pump\n   :id: REQ_PUMP\n   :status: open\n\n   The verdict is NO GO.\n";

/// The folders of `rules/` whose files have a format of their own.
const NO_RULES: [&str; 2] = ["shared", "wordings"];

fn rule(steps: &str) -> String {
    format!("id: house.verdict\nsummary: No verdict.\nfor: needs\n{steps}")
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = ignore::WalkBuilder::new(repository(folder)).standard_filters(false).build();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

#[test]
fn the_examples_bind_every_built_in_rule() {
    let run = Project::new(&[]).run(&["rules", "test", "--strict"]);
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
}

#[test]
fn each_rule_is_kept_under_its_id_with_the_schema_comment_and_its_examples_last() {
    for path in files_in("rules") {
        let text = fs::read_to_string(&path).unwrap();
        let family = path.parent().unwrap().file_name().unwrap().to_str().unwrap();
        let schema = if NO_RULES.contains(&family) { family } else { "rule" };
        assert!(
            text.starts_with(&format!("# yaml-language-server: $schema=../../schemas/{schema}.v1.schema.json\n")),
            "{path:?}"
        );
        if schema == "rule" {
            let rule: serde_yaml::Mapping = serde_yaml::from_str(&text).unwrap();
            assert_eq!(rule["id"], format!("{family}.{}", path.file_stem().unwrap().to_str().unwrap()));
            assert!(rule.contains_key("why"), "{path:?}");
            assert_eq!(rule.keys().last().unwrap(), "examples", "{path:?}");
        }
    }
}

#[test]
fn a_finding_at_the_name_of_a_node_that_has_none_is_at_the_node() {
    let text = "id: house.code\nsummary: s\nfor: documents\neach: {nodes: literal}\nsteps: [{fail: code, at: name}]\n";
    let files =
        [("lint/a.yaml", text), ("creqlint.toml", "rule_dirs = ['lint']\n"), ("a.rst", "One.\n\nRun ``it``.\n")];
    assert_eq!(Project::new(&files).findings(&[]), ["a.rst:3:5 house.code"]);
}

#[test]
fn a_kind_of_problem_is_checked_against_those_that_exist() {
    let text = "id: house.big\nsummary: s\nfor: {from: problems, with: {kind: limt}}\nsteps: [{fail: big}]\n";
    let run = Project::new(&[("lint/a.yaml", text)]).run(&["rules", "test", "lint"]);
    assert!(run.status == 2 && run.stderr.contains("Did you mean `limit`?"), "{run:?}");
}

#[test]
fn a_shared_pattern_has_to_match_the_example_of_some_rule() {
    let steps = "each: verdicts\nsteps: [{fail: a verdict}]\nexamples: [{body: NO GO, expect: fail}]\n";
    let shared =
        "finders:\n  verdicts:\n    - {match: NO GO, in: subject.body}\n    - {match: ABORT, in: subject.body}\n";
    let project = Project::new(&[("lint/a.yaml", &rule(steps)), ("lint/shared/a.yaml", shared)]);
    let run = project.run(&["rules", "test", "--strict", "lint"]);
    assert!(run.status == 1 && run.stdout.contains("lint/shared/a.yaml:4:"), "{run:?}");
    project.write("lint/a.yaml", rule(&steps.replace("examples: [", "examples: [{body: ABORT, expect: fail}, ")));
    assert_eq!(project.run(&["rules", "test", "--strict", "lint"]).status, 0);
}

#[test]
fn the_generated_pages_are_fresh() {
    let project = Project::new(&[]);
    assert_fresh("docs/rules.md", &project.run(&["rules", "reference"]).stdout);
    assert_fresh("docs/vocabulary.md", &project.run(&["rules", "vocabulary"]).stdout);
}

#[test]
fn the_rules_in_the_docs_and_the_fixtures_pass_their_examples() {
    let project = Project::new(&[]);
    for page in files_in("docs").iter().filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(page).unwrap();
        let blocks = text.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for (index, block) in blocks.enumerate() {
            let folder = match block {
                _ if block.contains("\nsummary:") => "lint",
                _ if block.lines().any(|line| line == "claims:") => "lint/wordings",
                _ => continue,
            };
            project.write(format!("{folder}/{}-{index}.yaml", page.file_stem().unwrap().display()), block);
        }
    }
    assert!(fs::read_dir(project.root().join("lint")).unwrap().count() >= 4);
    for folder in [project.root().join("lint"), repository("fixtures/rules")] {
        let run = project.run(&["rules", "test", "--strict", folder.to_str().unwrap()]);
        assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_project_adds_a_filter_strategy_as_the_guide_shows() {
    let guide = include_str!("../../docs/writing-rules.md");
    let strategy = guide.rsplit("```yaml\n").next().unwrap().split("```").next().unwrap();
    let project = Project::new(&[
        ("lint/shared/strategies.yaml", strategy),
        (
            ".pharaoh/project/code-grounding-filters.yaml",
            "filters: [{name: up, strategy: upper_case, token_regex: '_'}]",
        ),
        ("index.rst", ".. req:: A\n   :id: REQ_A\n   :source_doc: a.py\n\n   It reads ``max_bar``.\n"),
        ("a.py", "MAX_BAR = 6\n"),
    ]);
    project.write("creqlint.toml", "grounding.strict = true\n");
    assert_eq!(project.run(&["check"]).status, 1);
    project.write("creqlint.toml", "rule_dirs = [\"lint\"]\ngrounding.strict = true\n");
    assert_eq!(project.findings(&[]), [""; 0]);
}

#[test]
fn every_built_in_rule_works_under_a_new_id() {
    let project = Project::new(&[]);
    for path in files_in("rules").iter().filter(|path| !NO_RULES.iter().any(|it| path.parent().unwrap().ends_with(it)))
    {
        let family = path.parent().unwrap().file_name().unwrap().display();
        let copy =
            fs::read_to_string(path).unwrap().replacen(&format!("\nid: {family}."), &format!("\nid: my_{family}."), 1);
        project.write(format!("lint/{family}-{}", path.file_name().unwrap().display()), copy);
    }
    let run = project.run(&["rules", "test", "lint"]);
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
}

#[test]
fn a_project_replaces_a_rule_and_sets_parameters_and_severities() {
    let document = ".. req:: A\n   :id: REQ_A\n   :source_doc: a.py\n\n   The run function is robust and nice.\n";
    let project = Project::new(&[("index.rst", document), ("a.py", "def run(): pass\n")]);
    assert_eq!(project.findings(&[]), ["index.rst:5:24 grounding.no_weasel_adjectives"]);

    let settings =
        "[severity]\ngrounding = \"warning\"\n[params.\"grounding.no_weasel_adjectives\"]\nwords = [\"nice\"]\n";
    project.write("creqlint.toml", settings);
    assert_eq!(project.findings(&[]), ["index.rst:5:35 grounding.no_weasel_adjectives"]);
    assert_eq!(project.run(&["check"]).status, 0);

    project.write("creqlint.toml", "");
    project.write(
        "lint/a.yml",
        "id: grounding.no_weasel_adjectives\nsummary: Ours.\nfor: grounded_needs\nsteps: [{pass: fine}]\n",
    );
    let report = project.run(&["check", "--rules", "lint", "--format", "json"]).json();
    assert_eq!(report["findings"][0]["axes"]["no_weasel_adjectives"]["evidence"], "fine");
    assert!(report["notes"].to_string().contains("no examples"));
}

#[test]
fn the_most_precise_selector_wins_and_flags_beat_the_file() {
    let project = Project::new(&[("index.rst", ".. req:: A\n   :id: REQ_A\n\n   It is TBD, etc.\n")]);
    let rules = |args: &[&str]| {
        project.findings(args).iter().map(|it| it.split(' ').nth(1).unwrap().to_owned()).collect::<Vec<_>>()
    };
    let (open_point, open_list) = ("prose.placeholder", "prose.open_list");
    assert_eq!(rules(&[]), [""; 0]);
    assert_eq!(rules(&["--select", "prose"]), [open_point, open_list]);
    assert_eq!(rules(&["--select", "ALL", "--ignore", "prose.open_list,trace"]), [open_point]);
    assert_eq!(rules(&["--select", open_list, "--ignore", "prose"]), [open_list]);
    project.write("creqlint.toml", "extend_select = [\"prose\"]\nignore = [\"prose.open_list\"]\n");
    assert_eq!(rules(&[]), [open_point]);
    assert_eq!(rules(&["--select", open_list]), [open_list]);
    assert_eq!(rules(&["--ignore", "prose"]), [""; 0]);
    let misspelt = project.run(&["check", "--select", "porse"]);
    assert!(misspelt.status == 2 && misspelt.stderr.contains("did you mean 'prose'?"), "{misspelt:?}");
}

#[test]
fn a_dead_pattern_cannot_give_a_green_run() {
    let steps = "each: {match: NO_GO}\nsteps: [{fail: a verdict}]\nexamples: [{body: NO GO, expect: fail}]\n";
    let project = Project::new(&[("index.rst", NEED), ("lint/a.yaml", &rule(steps))]);
    let run = project.run(&["check", "--rules", "lint"]);
    assert!(
        run.status == 2 && run.stderr.contains("matches none") && run.stderr.contains("lint/a.yaml:4:15"),
        "{run:?}"
    );
    project.write("lint/a.yaml", rule(&steps.replace("NO_GO", "NO GO")));
    assert_eq!(project.findings(&["--rules", "lint"]), ["index.rst:5:19 house.verdict"]);
}

#[test]
fn rules_test_tells_each_kind_of_fault_apart() {
    let fires = "each: {match: GO}\nsteps: [{fail: a verdict}]\n";
    for (text, status, says) in [
        (format!("{fires}examples: [{{body: GO, expect: fail}}, {{body: go, expect: fail}}]"), 1, "a miss"),
        (format!("{fires}examples: [{{body: GO, expect: fail}}, {{body: GOAL, expect: pass}}]"), 1, "a false alarm"),
        (format!("{fires}examples: [{{body: GO, expect: fail, marks: [G]}}]"), 1, "marks [\"GO\"]"),
        (
            "steps: [{if: {has: title}, fail: a}, {pass: b}]\nexamples: [{expect: fail}]".into(),
            1,
            "no example reaches this step",
        ),
        ("steps: [{fail: a, fix: b}]\nexamples: [{expect: fail}]".into(), 1, "no example binds the rule's fix"),
        (fires.into(), 0, "no examples"),
        ("steps: [{pass: a}]\nexamples: [{expect: pass}]".into(), 0, "no failing example"),
    ] {
        let run = Project::new(&[("lint/a.yaml", &rule(&text))]).run(&["rules", "test", "lint"]);
        assert!(run.status == status && run.stdout.contains(says), "{text}\n{run:?}");
    }
}

#[test]
fn a_mistake_in_a_rule_is_shown_in_its_file_with_the_nearest_name() {
    for (text, place, says) in [
        ("steps: [{fail: a}\n", "5:1", "did not find expected"),
        ("step: []\n", "4:1", "Did you mean `steps`?"),
        ("steps: [{fail: a}]\nsummary: Again.\n", "5:1", "duplicate"),
        ("steps:\n  - if: {is: {id: a, id: b}}\n    fail: a\n", "5:22", "duplicate key `id`"),
        ("steps: [{fail: ${id}}]\n", "4:17", "in quotes"),
        ("each: {mach: a}\nsteps: [{fail: a}]\n", "4:8", "Did you mean `match`?"),
        ("each: {match: 'a('}\nsteps: [{fail: a}]\n", "4:15", "bad regex: unclosed group"),
        ("each: {match: '${title}'}\nsteps: [{fail: a}]\n", "4:15", "not known when the rule is loaded"),
        ("each: {facts: rase}\nsteps: [{fail: a}]\n", "4:15", "Did you mean `raise`?"),
        ("each: {nodes: litteral}\nsteps: [{fail: a}]\n", "4:15", "Did you mean `literal`?"),
        ("steps:\n  - if: {has: links.taget}\n    fail: a\n", "5:21", "Did you mean `target`?"),
        ("steps:\n  - fail: 'no ${tilte}'\n", "5:17", "Did you mean `title`?"),
        ("steps:\n  - fail: '${title | lowr}'\n", "5:22", "Did you mean `lower`?"),
        ("each: {match: a}\nsteps:\n  - fail: '${title}'\n", "6:14", "Did you mean `subject.title`?"),
        ("steps:\n  - if: {is: {sources.state: mising}}\n    fail: a\n", "5:30", "Did you mean `missing`?"),
        ("steps:\n  - fail: a\n  - pass: b\n", "6:5", "no item can reach this step"),
        ("steps:\n  - use: source_parsd\n", "5:10", "Did you mean `source_parsed`?"),
        ("steps:\n  - if: {has: {results: house.verdict}}\n    fail: a\n", "5:25", "a cycle between rules"),
        ("steps: [{fail: a}]\nversion: 2\n", "5:10", "unknown version"),
    ] {
        let run = Project::new(&[("index.rst", NEED), ("lint/a.yaml", &rule(text))]).run(&["check", "--rules", "lint"]);
        assert!(
            run.status == 2 && run.stderr.contains(&format!("lint/a.yaml:{place}]")) && run.stderr.contains(says),
            "{text}\n{}",
            run.stderr
        );
    }
}

#[test]
fn rule_ids_are_well_formed_and_unique() {
    let text = rule("steps: [{fail: a}]\n");
    let project = Project::new(&[
        ("lint/a.yaml", &text),
        ("lint/b.yaml", &text),
        ("other/c.yaml", &text.replace("house.", "House-")),
    ]);
    assert!(project.run(&["rules", "list", "--rules", "lint"]).stderr.contains("already defined in lint/a.yaml"));
    assert!(project.run(&["rules", "list", "--rules", "other"]).stderr.contains("not a well-formed rule ID"));
}

#[test]
fn a_mistake_about_rules_in_the_configuration_is_shown_there() {
    for (settings, place, says) in [
        ("ignore = [\"prose.open_lst\"]\n", "1:11", "Did you mean `prose.open_list`?"),
        ("[params.\"prose.open_list\"]\nphrase = []\n", "2:", "Did you mean `phrases`?"),
        ("[params.\"prose.open_list\"]\nphrases = 3\n", "2:", "takes a list"),
    ] {
        let run = Project::new(&[("index.rst", NEED), ("creqlint.toml", settings)]).run(&["check"]);
        assert!(
            run.status == 2 && run.stderr.contains(&format!("creqlint.toml:{place}")) && run.stderr.contains(says),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn explain_gives_what_why_parameters_and_both_examples() {
    let page = Project::new(&[]).run(&["rules", "explain", "prose.placeholder"]).stdout;
    for part in
        ["no TBD or TODO", "**Why.**", "`words`", "**Bad.**", "within TBD seconds", "**Good.**", "within 2 seconds"]
    {
        assert!(page.contains(part), "{part}: {page}");
    }
}
