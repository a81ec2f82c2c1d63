//! The settings of Sphinx-Needs, in their old and new spellings.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Setting;

/// Sphinx-Needs' defaults are filled in, and the `[needs]` table of `creqlint.toml` is added.
#[derive(Clone, Debug, Default)]
pub struct NeedsConfig {
    pub types: Setting<Vec<NeedType>>,
    /// With the built-in `links` and `parent_needs`, and those declared on a type.
    pub links: Setting<Vec<LinkConfig>>,
    /// Those that the project adds, on a type too. Core options such as `status` are here only if it refines them.
    pub fields: Setting<Vec<FieldConfig>>,
    /// In Python's syntax.
    pub id_regex: Setting<String>,
    pub id_required: Setting<bool>,
    pub id_length: Setting<usize>,
    pub id_from_title: Setting<bool>,
    pub title_optional: Setting<bool>,
    pub title_from_content: Setting<bool>,
    /// `None` is no limit.
    pub max_title_length: Setting<Option<usize>>,
    /// The allowed values; empty allows any.
    pub statuses: Setting<Vec<String>>,
    pub tags: Setting<Vec<String>>,
    pub external_needs: Setting<Vec<ExternalNeeds>>,
    /// Aliases for the argument of `needimport`, which they replace as written.
    pub import_keys: Setting<BTreeMap<String, String>>,
}

#[derive(Clone, Debug, Default)]
pub struct NeedType {
    pub directive: String,
    pub title: String,
    pub prefix: String,
    /// The declaration as written, for `inherits`, `fields` and `links`.
    pub declaration: Value,
}

#[derive(Clone, Debug, Default)]
pub struct LinkConfig {
    pub name: String,
    pub allow_dead_links: bool,
    /// The declaration as written, for `default`, `copy`, `target_types`, `parse_conditions` and the like.
    pub declaration: Value,
}

#[derive(Clone, Debug, Default)]
pub struct FieldConfig {
    pub name: String,
    /// A JSON Schema, or null.
    pub schema: Value,
    /// The declaration as written, for `default`, `nullable`, `parse_variants` and the like.
    pub declaration: Value,
}

/// The needs of another project.
#[derive(Clone, Debug, Default)]
pub struct ExternalNeeds {
    /// From the project root.
    pub json_path: Option<String>,
    pub json_url: Option<String>,
    pub base_url: String,
    pub version: Option<String>,
    pub id_prefix: String,
}
