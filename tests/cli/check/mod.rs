//! `creqlint check`: what it reports on, how, and the means of adopting it.

mod baseline;
mod changes;
mod committing;
mod fixes;
mod formats;
mod html;
mod human;
mod limits;
mod lost_targets;
mod narrowing;
mod revisions;
mod running;
mod suppression;
mod writing;

use crate::support::Project;

const SOURCE: &str = "\
class PumpStalled(Exception):
    pass


def stop_pump(state):
    if state == \"blocked\":
        raise ValueError(state)
";

const TRUE_CLAIM: &str = "The stop_pump function shall raise ``ValueError``.";
const FALSE_CLAIM: &str = "The stop_pump function shall raise ``PumpStalled``.";
const RAISES: &str = "grounding.exception_raise_sites_exist";

/// Six lines, with the body on the fifth.
fn requirement(id: &str, body: &str) -> String {
    format!(".. comp_req:: Stop the pump\n   :id: {id}\n   :source_doc: src/pump.py\n\n   {body}\n\n")
}

/// `src/pump.py`, and a `docs/pump.rst` with this text.
fn pump(document: &str) -> Project {
    Project::new(&[("creqlint.toml", ""), ("src/pump.py", SOURCE), ("docs/pump.rst", document)])
}

/// One true requirement, then a false one.
fn drifted_pump() -> Project {
    pump(&(requirement("CREQ_true", TRUE_CLAIM) + &requirement("CREQ_false", FALSE_CLAIM)))
}

/// A project's own rule, so that a test does not depend on the wording of a built-in one.
fn add_rule(project: &Project, name: &str, severity: &str, pattern: &str, sample: &str, fix: Option<&str>) {
    let fixed = fix.map(|text| regex::Regex::new(pattern).unwrap().replace_all(sample, text));
    let fixed = fixed.map(|text| format!(", fixed: {text:?}")).unwrap_or_default();
    let fix = fix.map(|text| format!(", fix: {text:?}")).unwrap_or_default();
    let rule = format!(
        "id: house.{name}\nsummary: No {name}.\nwhy: It is house style.\nseverity: {severity}\nfor: documents\n\
         each: {{match: {pattern:?}, in: {{nodes: [paragraph, title, argument]}}}}\n\
         steps: [{{fail: 'found ${{text}}', help: Reword it.{fix}}}]\n\
         examples: [{{rst: {sample:?}, expect: fail{fixed}}}]\n"
    );
    project.write(format!("house/{name}.yaml"), rule);
    project.write("creqlint.toml", "rule_dirs = [\"house\"]\n");
}

/// Four lines, with the link on the third.
fn linking(id: &str, target: &str) -> String {
    format!(".. req:: Link\n   :id: {id}\n   :links: {target}\n\n")
}

fn commit_all(project: &Project) {
    project.git(&["init -q -b main", "add .", "commit -q -m start"]);
}

/// Commits the files in a repository of their own, and stages that as a submodule.
fn add_submodule(project: &Project, folder: &str, files: &[(&str, &str)]) {
    files.iter().for_each(|(path, text)| project.write(format!("{folder}/{path}"), text));
    ["init -q", "add .", "commit -q -m start"].iter().for_each(|step| project.git(&[&format!("-C {folder} {step}")]));
    project.git(&[&format!("submodule add -q ./{folder} {folder}")]);
}

#[cfg(unix)]
fn link(project: &Project, path: &str, target: impl AsRef<std::path::Path>) {
    let path = project.root().join(path);
    let _ = std::fs::remove_file(&path);
    std::os::unix::fs::symlink(target, path).unwrap();
}
