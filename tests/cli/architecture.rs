//! What docs/architecture.md says of the source tree.

use std::collections::BTreeMap;
use std::fs;

use regex::Regex;

use crate::support::{Project, repository};

/// Each Rust file of `src/` but for tests, by its path from there, without its comments and its test module.
fn sources() -> Vec<(String, String)> {
    let root = repository("src");
    let paths = ignore::Walk::new(&root).map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
        let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n");
        (path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"), code)
    };
    let all = paths.filter(|path| path.extension().is_some_and(|suffix| suffix == "rs")).map(read);
    let sources = Vec::from_iter(all.filter(|(path, _)| !path.contains("tests")));
    assert!(sources.len() > 100);
    sources
}

fn captures(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// The files outside `allowed` that hold one of `words`.
fn users_of(words: &[&str], allowed: &[&str]) -> Vec<String> {
    let users = sources().into_iter().filter(|(_, code)| words.iter().any(|word| code.contains(word)));
    users.map(|(path, _)| path).filter(|path| !allowed.iter().any(|start| path.starts_with(start))).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let layers = captures(r"(?m)^\| `(\w+)` \|", table);
    let layer = |module: &str| {
        layers.iter().position(|it| it == module).unwrap_or_else(|| panic!("docs/architecture.md lacks `{module}`"))
    };
    for (path, code) in sources().into_iter().filter(|(path, _)| path != "lib.rs" && path != "main.rs") {
        assert!(!code.contains("crate::{"), "{path} hides its imports from this test");
        let module = path.split(['/', '.']).next().unwrap();
        for imported in captures(r"\bcrate::(\w+)", &code) {
            assert!(layer(&imported) <= layer(module), "{path} imports `{imported}`, which lies below it");
        }
    }
}

#[test]
fn git_writing_printing_and_parsing_each_have_one_home() {
    assert_eq!(users_of(&["Command::new"], &["files/git"]), [""; 0]);
    assert_eq!(users_of(&["fs::write", "File::create", "NamedTempFile", "remove_file"], &["files/"]), [""; 0]);
    assert_eq!(users_of(&["stdout()", "stderr()", "println!"], &["cli/"]), [""; 0]);
    assert_eq!(users_of(&["tree_sitter"], &["code/"]), [""; 0]);
    assert!(
        !users_of(&["NodeKind::Need", "need_type"], &[])
            .iter()
            .any(|path| path.starts_with("rst/") || path.starts_with("myst/"))
    );
}

#[test]
fn no_name_stands_for_two_unrelated_types() {
    // Each of these is one thing in two forms: as written and as compiled, or inside and as it is reported.
    let twins = ["Diagnostic", "Finder", "NeedVerdict", "Profile", "Related", "Step", "Test"];
    let mut homes = BTreeMap::<String, Vec<String>>::new();
    // Every command has its `Args`, and most have a `Format`.
    for (path, code) in sources().into_iter().filter(|(path, _)| !path.starts_with("cli/")) {
        for name in captures(r"(?m)^(?:(?:    )?pub(?:\(\w+\))? )?(?:struct|enum|trait|type) (\w+)", &code) {
            homes.entry(name).or_default().push(path.clone());
        }
    }
    homes.retain(|name, paths| paths.len() > 1 + usize::from(twins.contains(&name.as_str())));
    assert_eq!(homes, BTreeMap::new());
}

/// Rust decides what docutils, Sphinx and Sphinx-Needs decide, and gives each such fault a kind. Rules of these
/// families word those faults, and many are named after their kind.
const WORDING_FAMILIES: [&str; 6] = ["input", "myst", "needs", "refs", "review", "rst"];

#[test]
fn rust_names_no_rule_but_for_the_kinds_of_fault_that_it_decides() {
    let listed = Project::new(&[]).run(&["rules", "list"]).stdout;
    let ids = Vec::from_iter(listed.lines().map(|line| line.split(' ').next().unwrap()));
    let own_checks = ids.iter().filter_map(|id| id.split_once('.')).filter(|it| !WORDING_FAMILIES.contains(&it.0));
    let strategies: serde_yaml::Value =
        serde_yaml::from_str(include_str!("../../rules/shared/strategies.yaml")).unwrap();
    let strategies = strategies["steps"].as_mapping().unwrap().keys().map(|name| name.as_str().unwrap());
    let names = ids.iter().copied().chain(own_checks.map(|(_, name)| name)).chain(strategies);
    let quoted = Vec::from_iter(names.map(|name| format!("\"{name}\"")));
    assert!(["\"named_symbol_exists\"", "\"needs.unknown_id\""].iter().all(|it| quoted.contains(&it.to_string())));
    for (path, code) in sources() {
        assert_eq!(quoted.iter().find(|name| code.contains(*name)), None, "{path}");
    }
}
