//! What `rules` prints.

pub mod explain;

use std::io::{self, Write};

use super::{Theme, counted, human, printable};
use crate::diagnostic::Severity;
use crate::operations::rules::TestResults;
use crate::rule::RuleSet;

pub fn list(rules: &RuleSet) -> String {
    let width = rules.rules.iter().map(|rule| rule.id.len()).max().unwrap_or_default();
    let lines = rules.rules.iter().zip(&rules.library.rules).map(|(rule, file)| {
        let (on, fix) =
            (if rule.enabled { "on" } else { "off" }, if file.whole().value.is_fixable() { "fix" } else { "" });
        format!("{:width$}  {on:3}  {:7}  {fix:3}  {}\n", rule.id, rule.severity.name(), rule.summary())
    });
    lines.collect()
}

/// A rule file may be anyone's, so no control character of it but the tab reaches the terminal.
pub fn write_page(out: &mut dyn Write, page: &str) -> io::Result<()> {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    page.trim_end().lines().try_for_each(|text| writeln!(out, "{}", line(text)))
}

pub fn write_test_results(out: &mut dyn Write, results: &TestResults, theme: &Theme) -> io::Result<()> {
    for (severity, mistakes) in [(Severity::Error, &results.errors), (Severity::Warning, &results.warnings)] {
        mistakes.iter().try_for_each(|mistake| human::write_mistake_as(out, severity, mistake, theme))?;
    }
    let wordings = match results.wordings_files {
        0 => String::new(),
        count => format!(" and {}", counted(count, "wordings file")),
    };
    let (rules, examples) = (counted(results.rules, "rule"), counted(results.examples, "example"));
    let (errors, warnings) = (counted(results.errors.len(), "error"), counted(results.warnings.len(), "warning"));
    writeln!(out, "Tested {rules}{wordings} with {examples}: {errors}, {warnings}.")
}
