//! References within the documents, and from them into the code.

mod doubt;
mod listings;
mod python;
mod sphinx;

use crate::support::Project;

/// The findings of the `refs` rules, each as `file:line severity rule` without the family.
fn findings(files: &[(&str, &str)]) -> Vec<String> {
    findings_in(&Project::new(files))
}

fn findings_in(project: &Project) -> Vec<String> {
    let report = project.run(&["check", "--select", "refs", "--format", "json"]).json();
    let line = |it: &serde_json::Value| {
        let text = |key| it[key].as_str().unwrap();
        format!("{}:{} {} {}", text("file"), it["line"], text("severity"), text("rule").trim_start_matches("refs."))
    };
    report["diagnostics"].as_array().unwrap().iter().map(line).collect()
}

/// The findings in a project of `conf.py` and `index.rst`, each as `line severity rule`.
fn in_index(conf: &str, index: &str, more: &[(&str, &str)]) -> Vec<String> {
    let all = findings(&[&[("conf.py", conf), ("index.rst", index)], more].concat());
    all.iter().filter_map(|it| it.strip_prefix("index.rst:")).map(str::to_owned).collect()
}

const NONE: [&str; 0] = [];
