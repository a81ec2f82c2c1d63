//! The `needs.json` of Sphinx-Needs: this file reads it, `export` writes it and `compare` finds differences.

pub mod compare;
pub mod export;

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::error::Mistake;
use crate::text::{Place, Span, TextFile};

/// One version of a `needs.json`.
#[derive(Debug)]
pub struct NeedsFile {
    pub file: Arc<TextFile>,
    pub records: IndexMap<String, Record>,
    /// The link types that the file's schema names.
    pub link_types: Vec<String>,
    /// The schema's fields that are not built in.
    pub extra_fields: Vec<String>,
    /// Its locations are true ones.
    pub is_from_creqlint: bool,
    /// The empty defaults that its records leave out. The others are restored.
    pub removed_defaults: Map<String, Value>,
    /// In bytes.
    pub longest_id: usize,
}

/// A need, with the defaults that its file leaves out restored.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Record(pub Map<String, Value>);

#[derive(Deserialize)]
struct Layout {
    current_version: Option<Value>,
    versions: BTreeMap<String, Version>,
}

#[derive(Deserialize)]
struct Version {
    needs: IndexMap<String, Record>,
    #[serde(default)]
    creator: Value,
    #[serde(default)]
    needs_schema: Value,
    #[serde(default)]
    needs_defaults_removed: bool,
}

impl NeedsFile {
    /// Reads `version`, or else the current one.
    pub fn parse(file: &Arc<TextFile>, version: Option<&str>) -> Result<Self, Mistake> {
        let mut layout: Layout = serde_json::from_str(&file.text).map_err(|error| json_mistake(file, &error))?;
        let current = layout.current_version.as_ref().and_then(super::metamodel::option_text);
        let only = layout.versions.keys().next().filter(|_| layout.versions.len() == 1).cloned();
        let name = version.map(str::to_owned).or(current).or(only).unwrap_or_default();
        let Some(mut chosen) = layout.versions.remove(&name) else {
            let mistake = Mistake::new(Place::new(file, Span::default()), format!("it has no version '{name}'"));
            return Err(mistake.suggesting(&name, layout.versions.keys().map(String::as_str)));
        };
        let properties = || chosen.needs_schema["properties"].as_object().into_iter().flatten();
        let of_type = |wanted: &str| {
            properties().filter(|(_, it)| it["field_type"] == wanted).map(|(name, _)| name.clone()).collect()
        };
        let (link_types, extra_fields) = (of_type("links"), of_type("extra"));
        let mut removed_defaults = Map::new();
        if chosen.needs_defaults_removed {
            removed_defaults
                .extend(properties().filter_map(|(name, it)| Some((name.clone(), it.get("default")?.clone()))));
            for (name, property) in properties().filter(|(_, it)| !is_empty(&it["default"])) {
                for record in chosen.needs.values_mut() {
                    record.0.entry(name).or_insert_with(|| property["default"].clone());
                }
            }
        }
        let is_from_creqlint = chosen.creator["program"] == env!("CARGO_PKG_NAME");
        let (file, records) = (Arc::clone(file), chosen.needs);
        let longest_id = records.keys().map(String::len).max().unwrap_or_default();
        Ok(Self { is_from_creqlint, file, records, link_types, extra_fields, removed_defaults, longest_id })
    }
}

fn json_mistake(file: &Arc<TextFile>, error: &serde_json::Error) -> Mistake {
    let line = file.line_span(error.line());
    let offset = (line.start as usize + error.column().saturating_sub(1)).min(line.end as usize);
    let at = (0..=offset).rfind(|&at| file.text.is_char_boundary(at)).unwrap_or_default();
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Mistake::new(Place::new(file, Span::new(at, at)), format!("it is no needs.json: {cause}"))
}

/// Null, or an empty text, list or object.
pub fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

impl Record {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str()
    }

    /// The body, under its present or its former key.
    pub fn content(&self) -> Option<&str> {
        self.text("content").or_else(|| self.text("description"))
    }
}
