//! Finding and reading a project.

mod configuration;
mod discovery;
mod hostile;
mod layouts;
mod markdown;
mod nothing_skipped;
mod references;

use crate::support::Project;

/// The only finding of the `refs` rules is at 1:11.
const BROKEN: &str = "See :doc:`nowhere`.\n";

fn need(id: &str, options: &str) -> String {
    format!(".. req:: A need\n   :id: {id}\n{options}\n")
}

/// The IDs that `needs` prints with more arguments.
fn ids(project: &Project, args: &[&str]) -> Vec<String> {
    let printed = project.run(&[&["needs"], args].concat()).json();
    let needs = &printed["versions"][printed["current_version"].as_str().unwrap()]["needs"];
    needs.as_object().unwrap().keys().cloned().collect()
}

/// The files that have a finding.
fn faulty_files(project: &Project, args: &[&str]) -> Vec<String> {
    let mut files: Vec<String> = project.findings(args).iter().map(|it| it.split(':').next().unwrap().into()).collect();
    files.dedup();
    files
}
