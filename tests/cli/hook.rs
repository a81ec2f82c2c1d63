//! The pre-commit hooks' commands on a git index. `scripts/try_hook.py` runs them through pre-commit itself.

use serde_json::Value;

use crate::support::{Project, Run, repository};

const PUMP: &str = "class PumpStalled(Exception): ...\n\ndef stop_pump():\n    raise PumpStalled()\n";
const STOP: &str = "\
.. req:: Stop
   :id: CREQ_STOP
   :source_doc: src/pump.py
   :links: REQ_SAFE

   The ``stop_pump`` function shall raise ``PumpStalled``.
";
const GOALS: &str = "Goals\n=====\n\n.. req:: Safe\n   :id: REQ_SAFE\n";

fn hooks() -> Vec<Value> {
    serde_yaml::from_str(&std::fs::read_to_string(repository(".pre-commit-hooks.yaml")).unwrap()).unwrap()
}

fn run_hook(project: &Project, id: &str) -> Run {
    let hook = hooks().into_iter().find(|hook| hook["id"] == id).unwrap();
    let args: Vec<&str> = hook["entry"].as_str().unwrap().strip_prefix("creqlint ").unwrap().split(' ').collect();
    project.run(&args)
}

fn staged() -> Project {
    let project = Project::new(&[("docs/stop.rst", STOP), ("docs/goals.rst", GOALS), ("src/pump.py", PUMP)]);
    project.git(&["init --quiet"]);
    project.git(&["add --all"]);
    assert_passes(&project);
    project
}

#[track_caller]
fn assert_passes(project: &Project) {
    let run = run_hook(project, "creqlint");
    assert!(run.status == 0 && run.stdout.contains("1 confirmed"), "{run:?}");
}

#[track_caller]
fn assert_stops(project: &Project, words: &str) {
    let run = run_hook(project, "creqlint");
    assert!(run.status == 1 && run.stdout.contains(words), "{run:?}");
}

#[test]
fn each_hook_always_runs_once_and_the_first_changes_nothing() {
    let hooks = hooks();
    assert_eq!(hooks.iter().map(|hook| &hook["id"]).collect::<Vec<_>>(), ["creqlint", "creqlint-fix"]);
    assert!(hooks.iter().all(|hook| hook["always_run"] == true && hook["pass_filenames"] == false));

    let project = staged();
    let short = GOALS.replace("=====", "====");
    project.write("docs/goals.rst", &short);
    project.write("docs/draft.rst", "Draft\n====\n");
    run_hook(&project, "creqlint");
    assert_eq!(project.read("docs/goals.rst"), short);
    run_hook(&project, "creqlint-fix");
    assert_eq!(project.read("docs/goals.rst"), GOALS);
    assert_eq!(project.read("docs/draft.rst"), "Draft\n====\n");
}

#[test]
fn a_change_to_code_alone_is_stopped() {
    let project = staged();
    project.write("src/pump.py", PUMP.replace("raise PumpStalled", "raise RuntimeError"));
    project.git(&["add src"]);
    assert_stops(&project, "PumpStalled is never raised in src/pump.py");
}

#[test]
fn renamed_code_is_stopped_with_its_new_path() {
    let project = staged();
    project.git(&["mv src lib"]);
    assert_stops(&project, "Did you mean lib/pump.py?");
}

#[test]
fn deleted_code_is_stopped() {
    let project = staged();
    project.git(&["rm --force src/pump.py"]);
    assert_stops(&project, "source_doc unresolved: src/pump.py");
}

#[test]
fn removing_a_need_that_an_untouched_file_links_to_is_stopped() {
    let project = staged();
    project.git(&["rm --force docs/goals.rst"]);
    assert_stops(&project, "docs/stop.rst:4:12");
}

#[test]
fn an_untracked_file_fails_no_commit() {
    let project = staged();
    project.write("docs/draft.rst", GOALS);
    assert_eq!(project.run(&["check"]).status, 1);
    assert_passes(&project);
}

#[test]
fn an_untracked_file_makes_no_commit_pass() {
    for (path, words) in [("src/pump.py", "source_doc unresolved"), ("docs/goals.rst", "REQ_SAFE")] {
        let project = staged();
        project.git(&[&format!("rm --cached {path}")]);
        assert_eq!(project.run(&["check"]).status, 0);
        assert_stops(&project, words);
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = Project::new(&[]).run(&["completions", shell]);
        assert!(run.status == 0 && run.stdout.contains("context") && run.stdout.contains("tracked-only"), "{shell}");
    }
}

#[test]
fn the_cache_of_parsed_code_changes_no_result_even_when_it_is_damaged_or_cannot_be_written() {
    let project = staged();
    let cache = project.root().join(".git/creqlint-cache");
    let entries = || Vec::from_iter(std::fs::read_dir(&cache).unwrap().map(|entry| entry.unwrap().path()));
    let report =
        |flags: &[&str]| project.run(&[&["check", "--tracked-only", "--format", "json"], flags].concat()).stdout;
    let uncached = report(&["--no-cache"]);
    assert_eq!((report(&[]), entries().len()), (uncached.clone(), 1));

    let entry = entries().remove(0);
    let whole = std::fs::read(&entry).unwrap();
    std::fs::write(&entry, &whole[..whole.len() / 2]).unwrap();
    assert_eq!((report(&[]), std::fs::read(&entry).unwrap()), (uncached, whole));

    project.write("src/pump.py", PUMP.replace("raise PumpStalled()", "pass"));
    assert_stops(&project, "PumpStalled is never raised");
    assert_eq!(entries(), [entry]);

    std::fs::remove_dir_all(&cache).unwrap();
    let uncached = report(&["--no-cache"]);
    assert!(!cache.exists());
    std::fs::write(&cache, "not a folder").unwrap();
    assert_eq!(report(&[]), uncached);
}
