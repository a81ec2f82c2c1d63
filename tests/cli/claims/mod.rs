//! From a requirement's words to its code: ties, scope, claims, verdicts and lost evidence.

mod daily_use;
mod lost_evidence;
mod scope;
mod ties;
mod verdicts;
mod wordings;

use serde_json::Value;

use crate::support::Project;

const NONE: [&str; 0] = [];

/// With the ID `REQ_ONE`. Each option is a line such as `source_doc: a.py`.
fn requirement(options: &[&str], body: &str) -> String {
    let options: String = options.iter().map(|option| format!("   :{option}\n")).collect();
    format!(".. req:: Title\n   :id: REQ_ONE\n{options}\n{}\n", textwrap::indent(body, "   "))
}

fn project(options: &[&str], body: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.write("index.rst", requirement(options, body));
    project
}

/// A project whose requirement cites the first file.
fn citing(body: &str, files: &[(&str, &str)]) -> Project {
    project(&[&format!("source_doc: {}", files[0].0)], body, files)
}

fn need_of(project: &Project) -> Value {
    project.run(&["claims", "REQ_ONE", "--format", "json"]).json()["needs"][0].take()
}

/// The first claim of a kind, as its verdict and the `file:line` of its evidence, or else the reason.
fn claim_of(project: &Project, kind: &str) -> String {
    let need = need_of(project);
    let claims = need["claims"].as_array().unwrap();
    let claim = claims.iter().find(|claim| claim["kind"] == kind).unwrap_or_else(|| panic!("no {kind} in {need:#}"));
    let place = claim["evidence"].get(0).map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"]));
    format!("{} {}", claim["verdict"].as_str().unwrap(), place.as_deref().unwrap_or(claim["reason"].as_str().unwrap()))
}

/// The rules of the findings, in order.
fn rules(project: &Project, args: &[&str]) -> Vec<String> {
    project.findings(args).iter().map(|finding| finding.rsplit_once(' ').unwrap().1.to_owned()).collect()
}
