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
    pub complete: Option<bool>,
}

/// A ready-made shape of IDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum IdPreset {
    /// `FR`, `NFR`, `SC` or `C`, a hyphen, digits and at most one lower-case letter: `FR-006a`.
    SpecKitty,
}
