//! SARIF 2.1.0, with what GitHub's code scanning requires.

use std::io::{self, Write};

use indexmap::IndexSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::json::{write_indented, write_list};
use super::repository::RepositoryPaths;
use crate::diagnostic::{Diagnostic, Note, Severity};
use crate::operations::check::Checked;
use crate::rule::Rule;
use crate::text::Place;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const MAX_DESCRIPTION_CHARACTERS: usize = 1024;
/// GitHub refuses a whole file that has more.
const MAX_RESULTS: usize = 25_000;
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-').remove(b'~');

/// Says how many findings the report has no room for, if any.
pub fn note_on_limit(checked: &Checked) -> Option<Note> {
    let count = checked.diagnostics.len().checked_sub(MAX_RESULTS).filter(|&count| count > 0)?;
    let message =
        format!("GitHub takes {MAX_RESULTS} results, so the SARIF report leaves out the {count} least severe.");
    Some(Note { count, ..Note::new(message) })
}

/// The most severe that there is room for, in their usual order.
fn reported(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    let mut positions = Vec::from_iter(0..diagnostics.len());
    positions.sort_by_key(|&at| diagnostics[at].severity);
    positions.truncate(MAX_RESULTS);
    positions.sort_unstable();
    positions.into_iter().map(|at| &diagnostics[at]).collect()
}

pub fn write(out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
    let rules: Vec<&Rule> = checked.rules.rules.iter().filter(|rule| rule.enabled).collect();
    let rule_ids: IndexSet<&str> = rules.iter().map(|rule| &*rule.id).collect();
    let (repository, limit) = (&RepositoryPaths::of(checked), note_on_limit(checked));
    let notes = checked.notes.iter().chain(&limit).map(|note| {
        let locations =
            Vec::from_iter(note.first.iter().map(|place| json!({"physicalLocation": location(place, repository)})));
        json!({"level": "note", "message": message(&note.message), "locations": locations})
    });
    let tool = json!({"driver": {
        "name": "creqlint",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Vec::from_iter(rules.iter().map(|rule| descriptor(rule))),
    }});
    let invocations = json!([{"executionSuccessful": true, "toolExecutionNotifications": Vec::from_iter(notes)}]);

    write!(out, "{{\"$schema\": \"{SCHEMA}\", \"version\": \"2.1.0\", \"runs\": [{{\n  \"tool\": ")?;
    write_indented(&mut *out, 1, &tool)?;
    write!(out, ",\n  \"columnKind\": \"unicodeCodePoints\",\n  \"invocations\": ")?;
    write_indented(&mut *out, 1, &invocations)?;
    let results = reported(&checked.diagnostics);
    write_list(out, "results", &results, |it| result(it, rule_ids.get_index_of(&*it.rule), repository))?;
    writeln!(out, "\n}}]}}")
}

fn descriptor(rule: &Rule) -> Value {
    let why = if rule.why().is_empty() { rule.summary() } else { rule.why() };
    let description = |text: &str| json!({"text": String::from_iter(text.chars().take(MAX_DESCRIPTION_CHARACTERS))});
    json!({
        "id": rule.id,
        "shortDescription": description(rule.summary()),
        "fullDescription": description(why),
        "help": {"text": format!("{why}\n\nFor examples, run: creqlint rules explain {}", rule.id)},
        "defaultConfiguration": {"level": level(rule.severity)},
    })
}

fn result(diagnostic: &Diagnostic, rule_index: Option<usize>, repository: &RepositoryPaths) -> Value {
    let related = diagnostic.related.iter().enumerate().map(|(id, related)| {
        json!({"id": id, "physicalLocation": location(&related.place, repository), "message": message(&related.message)})
    });
    let mut place = json!({"physicalLocation": location(&diagnostic.place, repository)});
    if let Some(id) = &diagnostic.need_id {
        place["logicalLocations"] = json!([{"name": id}]);
    }
    let text = [Some(&*diagnostic.message), diagnostic.help.as_deref()].into_iter().flatten();
    json!({
        "ruleId": diagnostic.rule,
        "ruleIndex": rule_index.map_or(-1, |index| index as i64),
        "level": level(diagnostic.severity),
        "message": message(&Vec::from_iter(text).join("\n")),
        "locations": [place],
        "relatedLocations": Vec::from_iter(related),
    })
}

/// `[text](target)` would be a link in a SARIF message, and `{0}` a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    match text.contains("](") {
        true => json!({"text": text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")}),
        false => json!({"text": text}),
    }
}

fn location(place: &Place, repository: &RepositoryPaths) -> Value {
    let path = repository.path(place.path());
    let (start, end) = (place.start(), place.end());
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(&path, ESCAPED_IN_URI).to_string(), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}
