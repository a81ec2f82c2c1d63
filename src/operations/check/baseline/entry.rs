//! The stored form of a baseline.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::settings::RULE_ID;
use crate::diagnostic::Diagnostic;
use crate::error::Mistake;
use crate::operations::check::identity::{Identity, quoted_text};
use crate::text::{Place, Span, TextFile};

/// The second added `involves`. A file without that key keeps the first, so that earlier releases can read it.
const SCHEMA_VERSIONS: [&str; 2] = ["1.0", "1.1"];

/// Findings that do not fail the run. Written by `creqlint check --write-baseline`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    /// The version of this format.
    #[schemars(extend("enum" = SCHEMA_VERSIONS))]
    schema_version: String,
    /// Sorted. Each accepts one finding.
    pub(super) entries: Vec<BaselineEntry>,
}

/// One accepted finding. It has no line number, so that it survives edits around it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BaselineEntry {
    /// Relative to the project root. An entry with a `need_id` follows its need when that moves to another file.
    pub file: String,
    /// The need that the finding lies in.
    pub need_id: Option<String>,
    /// The ID of the rule that found it.
    #[schemars(pattern(RULE_ID))]
    pub rule: String,
    /// What is wrong. Numbers and paths in it may change.
    pub message: String,
    /// The underlined text or, if that has no word in it, its line.
    pub text: String,
    /// For a cycle: its links, and those of the cycles that touch it. With one more, the finding is new.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub involves: Vec<String>,
    /// Why it is accepted, for people to fill in. Kept when the file is rewritten.
    #[serde(default)]
    pub reason: String,
}

impl BaselineEntry {
    pub fn new(diagnostic: &Diagnostic) -> Self {
        Self {
            file: diagnostic.place.path().to_owned(),
            need_id: diagnostic.need_id.clone(),
            rule: diagnostic.rule.to_string(),
            message: diagnostic.message.clone(),
            text: quoted_text(&diagnostic.place),
            involves: Vec::new(),
            reason: String::new(),
        }
    }

    pub fn identity(&self) -> Identity {
        Identity::new(&self.rule, self.need_id.as_deref(), &self.file, &self.message, &self.text).exact(&self.message)
    }
}

impl Baseline {
    pub(super) fn new(mut entries: Vec<BaselineEntry>) -> Self {
        entries.sort_unstable();
        let version = SCHEMA_VERSIONS[usize::from(entries.iter().any(|entry| !entry.involves.is_empty()))];
        Self { schema_version: version.into(), entries }
    }

    pub(super) fn parse(file: &Arc<TextFile>) -> Result<Self, Mistake> {
        #[derive(Deserialize)]
        struct Versioned {
            schema_version: String,
        }
        let mistake = |error: serde_json::Error| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
            Mistake::from_serde(Place::new(file, file.line_span(error.line())), &format!("bad baseline: {message}"))
        };
        // The version comes first, because a later format may have keys that this one lacks.
        let Versioned { schema_version } = serde_json::from_str(&file.text).map_err(mistake)?;
        if !SCHEMA_VERSIONS.contains(&&*schema_version) {
            let place = Place::new(file, values_of("schema_version", file).next().unwrap_or_default());
            let known = SCHEMA_VERSIONS.join(" and ");
            let message = format!("this baseline has version {schema_version}, and creqlint reads {known}");
            return Err(Mistake::new(place, message).with_help("Use the release of creqlint that wrote it."));
        }
        let mut baseline: Self = serde_json::from_str(&file.text).map_err(mistake)?;
        baseline.entries.iter_mut().for_each(|entry| entry.involves.sort_unstable());
        Ok(baseline)
    }
}

/// The string after each `"key":`. Quotes inside JSON strings are escaped, so no text can pass for a key.
pub(super) fn values_of(key: &str, file: &TextFile) -> impl Iterator<Item = Span> {
    let quoted = format!("\"{key}\"");
    let ends: Vec<usize> = file.text.match_indices(&quoted).map(|(at, _)| at + quoted.len()).collect();
    ends.into_iter().filter_map(|end| {
        let value = file.text[end..].trim_start().strip_prefix(':')?.trim_start();
        let mut strings = serde_json::Deserializer::from_str(value).into_iter::<serde::de::IgnoredAny>();
        strings.next();
        let start = file.text.len() - value.len();
        Some(Span::new(start, start + strings.byte_offset()))
    })
}
