//! Test results, the rules on them, and the matrix.

mod joining;
mod matrix;
mod reading;
mod rules;

use serde_json::Value;

use crate::support::Project;

/// A document with a requirement for each ID.
fn requirements(ids: &[&str]) -> String {
    ids.iter().map(|id| format!(".. req:: Title\n   :id: {id}\n\n   The pump shall stop.\n\n")).collect()
}

/// A file of results. Each case is its class, its name and what stands inside it.
fn results(cases: &[(&str, &str, &str)]) -> String {
    let case = |(class, name, inner): &(&str, &str, &str)| {
        format!("<testcase classname=\"{class}\" name=\"{name}\">{inner}</testcase>\n")
    };
    format!("<testsuite>\n{}</testsuite>\n", String::from_iter(cases.iter().map(case)))
}

fn matrix_of(project: &Project, args: &[&str]) -> Value {
    let run = project.run(&[&["matrix", "--format", "json"], args].concat());
    assert_eq!(run.status, 0, "{run:?}");
    run.json()
}

/// Each need that has a test, as `ID result: the names of its tests`, without their files.
fn outcomes(matrix: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let line = |need: &Value| {
        let names = need["tests"].as_array().unwrap().iter().map(|test| text(&test["name"]));
        let names = names.map(|name| name.split_once("::").map_or(name.clone(), |(_, name)| name.to_owned()));
        Some(format!("{} {}: {}", text(&need["id"]), need["test_result"].as_str()?, Vec::from_iter(names).join(", ")))
    };
    matrix["needs"].as_array().unwrap().iter().filter_map(line).collect()
}
