//! SARIF 2.1.0, with what GitHub's code scanning requires.

use std::io::{self, Write};

use indexmap::IndexSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::json::{write_indented, write_list};
use crate::diagnostic::{Diagnostic, Severity};
use crate::operations::check::Checked;
use crate::rule::Rule;
use crate::text::Place;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const MAX_DESCRIPTION_CHARACTERS: usize = 1024;
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-').remove(b'~');

pub fn write(out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
    let rules: Vec<&Rule> = checked.rules.rules.iter().filter(|rule| rule.enabled).collect();
    let rule_ids: IndexSet<&str> = rules.iter().map(|rule| &*rule.id).collect();
    let notes = checked.notes.iter().map(|note| {
        let locations = Vec::from_iter(note.first.iter().map(|place| json!({"physicalLocation": location(place)})));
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
    write_list(out, "results", &checked.diagnostics, |it| result(it, rule_ids.get_index_of(&*it.rule)))?;
    writeln!(out, "\n}}]}}")
}

fn descriptor(rule: &Rule) -> Value {
    let why = if rule.why.is_empty() { &rule.summary } else { &rule.why }.trim();
    let description = |text: &str| json!({"text": String::from_iter(text.chars().take(MAX_DESCRIPTION_CHARACTERS))});
    json!({
        "id": rule.id,
        "shortDescription": description(&rule.summary),
        "fullDescription": description(why),
        "help": {"text": format!("{why}\n\nFor examples, run: creqlint rules explain {}", rule.id)},
        "defaultConfiguration": {"level": level(rule.severity)},
    })
}

fn result(diagnostic: &Diagnostic, rule_index: Option<usize>) -> Value {
    let related = diagnostic.related.iter().enumerate().map(|(id, related)| {
        json!({"id": id, "physicalLocation": location(&related.place), "message": message(&related.message)})
    });
    let mut place = json!({"physicalLocation": location(&diagnostic.place)});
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

/// `[text](target)` would be a link in a SARIF message.
fn message(text: &str) -> Value {
    match text.contains("](") {
        true => json!({"text": text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")}),
        false => json!({"text": text}),
    }
}

fn location(place: &Place) -> Value {
    let (start, end) = (place.start(), place.end());
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(place.path(), ESCAPED_IN_URI).to_string(), "uriBaseId": "%SRCROOT%"},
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
