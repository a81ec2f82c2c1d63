//! What `conf.py` and `ubproject.toml` say.

mod needs;

use std::collections::BTreeMap;

use serde_json::Value;

pub use needs::{ExternalNeeds, FieldConfig, LinkConfig, NeedType, NeedsConfig};

/// How far a setting is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Nothing sets it.
    #[default]
    Default,
    /// It is written out in full.
    Literal,
    /// Code or an extension sets or may extend it, or there is no `conf.py`. The value holds what is known.
    Computed,
}

#[derive(Clone, Debug, Default)]
pub struct Setting<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> Setting<T> {
    /// The value, if it is all that Sphinx would see.
    pub fn known(&self) -> Option<&T> {
        self.is_known().then_some(&self.value)
    }

    pub fn is_known(&self) -> bool {
        self.origin != Origin::Computed
    }
}

/// The `[codelinks]` table of sphinx-codelinks.
#[derive(Clone, Debug)]
pub struct Codelinks {
    pub table: Value,
    /// The folder that the table's paths are relative to.
    pub folder: String,
}

/// Folders and files are given from the project root, which is the empty string.
#[derive(Debug, Default)]
pub struct SphinxConfig {
    /// The path of `conf.py`. `None` for the files outside any Sphinx project.
    pub conf_path: Option<String>,
    /// The folder that document names, and paths with a leading `/`, start from.
    pub source_folder: String,
    pub project: String,
    pub version: String,
    pub extensions: Setting<Vec<String>>,
    /// Code that we cannot see into is loaded, and may add directives, roles, labels or documents.
    pub unknown_extensions: bool,
    pub needs: NeedsConfig,
    pub codelinks: Option<Codelinks>,
    values: BTreeMap<String, Setting<Value>>,
}

impl SphinxConfig {
    /// Any setting by its name in `conf.py`, such as `needs_statuses`; null where nothing is known.
    pub fn raw(&self, name: &str) -> Setting<&Value> {
        let unset = Setting { value: &Value::Null, origin: Origin::Default };
        self.values.get(name).map_or(unset, |it| Setting { value: &it.value, origin: it.origin })
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.value.iter().any(|it| it == name)
    }
}
