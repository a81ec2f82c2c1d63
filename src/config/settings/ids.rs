use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What an ID looks like, beyond the project's `needs_id_regex`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct IdSettings {
    /// A ready-made shape that every ID must have.
    pub preset: Option<IdPreset>,
    /// An ID must match its patterns as a whole, not only at its start.
    pub full_match: bool,
    /// Whether creqlint sees every need, so that a reference to any other ID is dead. Default: decided from the project.
    pub complete: Option<Completeness>,
}

/// Whether creqlint sees every need.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, false, or a table from prefixes of IDs to true or false")]
pub enum Completeness {
    /// For all IDs.
    All(bool),
    /// For the IDs with each prefix. The longest prefix counts, and `*` stands for all other IDs.
    ByPrefix(BTreeMap<String, bool>),
}

impl Default for Completeness {
    fn default() -> Self {
        Self::ByPrefix(BTreeMap::new())
    }
}

impl Completeness {
    /// What is said of the longest prefix that an ID has. People also write a prefix as a glob, with `*` at its end.
    pub fn of_prefix(&self, id: &str) -> Option<bool> {
        let Self::ByPrefix(table) = self else { return None };
        let prefixes = table.iter().map(|(prefix, is_complete)| (prefix.trim_end_matches('*'), *is_complete));
        let matching = prefixes.filter(|(prefix, _)| !prefix.is_empty() && id.starts_with(prefix));
        matching.max_by_key(|(prefix, _)| prefix.len()).map(|(_, is_complete)| is_complete)
    }

    /// What is said of the IDs that have none of the prefixes.
    pub fn of_the_rest(&self) -> Option<bool> {
        match self {
            Self::All(is_complete) => Some(*is_complete),
            Self::ByPrefix(table) => table.get("*").or(table.get("")).copied(),
        }
    }
}

/// A ready-made shape of IDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum IdPreset {
    /// `FR`, `NFR`, `SC` or `C`, a hyphen, digits and at most one lower-case letter: `FR-006a`.
    SpecKitty,
}
