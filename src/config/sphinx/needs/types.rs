//! The need types of a project.

use serde_json::Value;

use super::{ConfValues, NeedsVersion, Setting, SettingOrigin, declarations, services, text};

const DEFAULT_TYPES: &[(&str, &str, &str)] = &[
    ("req", "Requirement", "R_"),
    ("spec", "Specification", "S_"),
    ("impl", "Implementation", "I_"),
    ("test", "Test Case", "T_"),
    ("need", "Need", "N_"),
];

#[derive(Clone, Debug, Default)]
pub struct NeedType {
    pub directive: String,
    pub title: String,
    pub prefix: String,
    /// The declaration as written, for `inherits`, `fields` and `links`.
    pub declaration: Value,
}

impl NeedType {
    pub(super) fn plain((directive, title, prefix): (&str, &str, &str)) -> Self {
        Self { directive: directive.into(), title: title.into(), prefix: prefix.into(), declaration: Value::Null }
    }

    fn has(&self, key: &str) -> bool {
        self.declaration[key].is_string()
    }

    /// An entry with neither a title nor a prefix only adds to the default type of its name.
    fn only_narrows(&self) -> bool {
        !self.has("title") && !self.has("prefix")
    }
}

/// The types, and the names of the entries that Sphinx-Needs ignores because they lack a title or a prefix.
pub(super) fn read(
    values: &ConfValues,
    version: NeedsVersion,
    floor: SettingOrigin,
    more: impl Iterator<Item = NeedType>,
) -> (Setting<Vec<NeedType>>, Vec<String>) {
    let stated = values.get("needs_types");
    let origin = stated.origin.max(floor);
    let entry = |(name, it): (&str, &Value)| NeedType {
        directive: name.to_owned(),
        title: text(it, "title"),
        prefix: text(it, "prefix"),
        declaration: it.clone(),
    };
    let entries: Vec<NeedType> = declarations(stated.value, "directive").map(entry).collect();
    let only_narrows = stated.is_known() && !entries.is_empty() && entries.iter().all(NeedType::only_narrows);
    let (mut types, mut ignored) = (Vec::new(), Vec::new());
    for entry in entries {
        let default = DEFAULT_TYPES.iter().find(|it| it.0 == entry.directive).filter(|_| entry.only_narrows());
        match default {
            Some(&default) => types.push(NeedType { declaration: entry.declaration, ..NeedType::plain(default) }),
            None if origin == SettingOrigin::Computed || entry.has("title") && entry.has("prefix") => types.push(entry),
            None => ignored.push(entry.directive),
        }
    }
    let keeps_defaults = values.uses_needs() && (only_narrows || !values.is_set("needs_types"));
    let defaults = if keeps_defaults { DEFAULT_TYPES } else { &[] };
    let added = values.extensions().flat_map(|it| it.types).chain(services::types(values, version));
    for need_type in defaults.iter().chain(added).copied().map(NeedType::plain).chain(more) {
        if !types.iter().any(|it| it.directive == need_type.directive) {
            types.push(need_type);
        }
    }
    (Setting { value: types, origin }, ignored)
}
