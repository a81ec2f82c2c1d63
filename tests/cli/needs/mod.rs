mod codelinks;
mod compare;
mod fidelity;
mod metamodel;
mod reading;
mod references;
mod reports;
mod validation;
mod versions;

use serde_json::Value;

use crate::support::Project;

const SPHINX: &str = "extensions = ['sphinx_needs']\n";

/// A Sphinx-Needs project with more settings and one document.
fn sphinx(settings: &str, document: &str) -> Project {
    Project::new(&[("conf.py", &format!("{SPHINX}{settings}\n")), ("index.rst", document)])
}

/// A need with options, each given as `name: value`.
fn need(kind: &str, id: &str, options: &[&str]) -> String {
    let options: String = options.iter().map(|option| format!("   :{option}\n")).collect();
    format!(".. {kind}:: Title\n   :id: {id}\n{options}\n")
}

/// The records that `creqlint needs` prints, by ID.
fn records(project: &Project) -> Value {
    let file = project.run(&["needs"]).json();
    file["versions"][file["current_version"].as_str().unwrap()]["needs"].clone()
}

fn ids(records: &Value) -> Vec<&str> {
    records.as_object().unwrap().keys().map(String::as_str).collect()
}

fn findings(project: &Project) -> Vec<String> {
    project.findings(&["--select", "needs,input"])
}

fn notes(project: &Project) -> String {
    project.run(&["check", "--format", "json"]).json()["notes"].to_string()
}
