//! The settings of Sphinx-Needs, in their old and new spellings.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{ConfValues, Setting, SettingOrigin};
use crate::config::settings::NeedsSettings;
use crate::files::Files;

/// The settings that decide which needs there are and what they hold.
pub const SETTINGS: &[&str] = &[
    "needs_from_toml",
    "needs_types",
    "needs_links",
    "needs_extra_links",
    "needs_fields",
    "needs_extra_options",
    "needs_id_regex",
    "needs_id_required",
    "needs_id_length",
    "needs_id_from_title",
    "needs_title_optional",
    "needs_title_from_content",
    "needs_max_title_length",
    "needs_statuses",
    "needs_tags",
    "needs_external_needs",
    "needs_import_keys",
];

const DEFAULT_TYPES: &[(&str, &str, &str)] = &[
    ("req", "Requirement", "R_"),
    ("spec", "Specification", "S_"),
    ("impl", "Implementation", "I_"),
    ("test", "Test Case", "T_"),
    ("need", "Need", "N_"),
];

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

impl NeedsConfig {
    /// `extensible`: unknown code may add to the lists, and set what the project leaves unset.
    pub(super) fn read(files: &Files, values: &ConfValues, ours: &NeedsSettings, extensible: bool) -> Self {
        let has_needs = values.uses_needs();
        let floor = if extensible || !has_needs { SettingOrigin::Computed } else { SettingOrigin::Default };
        let single = |name| match values.get(name) {
            unset @ Setting { origin: SettingOrigin::Default, .. } => Setting { origin: floor, ..unset },
            set => set,
        };
        let flag = |name| single(name).map(|it| it.as_bool().unwrap_or_default());
        let count = |name| single(name).map(|it| it.as_u64().map(|it| it as usize));
        let names = |name| values.get(name).map(|it| declarations(it, "name").map(|it| it.0.to_owned()).collect());
        let id_regex = single("needs_id_regex");
        let (types, reader) = (types(values, ours, floor), Declarations { values, floor });
        Self {
            links: reader.links(&types.value, ours),
            fields: reader.fields(&types.value),
            types,
            id_regex: id_regex.map(|it| it.as_str().unwrap_or("^[A-Z0-9_]{5,}").to_owned()),
            id_required: flag("needs_id_required"),
            id_length: count("needs_id_length").map(|it| it.unwrap_or(5)),
            id_from_title: flag("needs_id_from_title"),
            title_optional: flag("needs_title_optional"),
            title_from_content: flag("needs_title_from_content"),
            max_title_length: count("needs_max_title_length"),
            statuses: names("needs_statuses"),
            tags: names("needs_tags"),
            external_needs: external_needs(files, values, ours),
            import_keys: values.get("needs_import_keys").map(|keys| {
                let entries = keys.as_object().into_iter().flatten();
                entries.filter_map(|(key, path)| Some((key.clone(), path.as_str()?.to_owned()))).collect()
            }),
        }
    }
}

fn text(declaration: &Value, key: &str) -> String {
    declaration[key].as_str().unwrap_or_default().to_owned()
}

/// From any of the spellings: a table by name, or a list of names or of tables with the name under `key`.
fn declarations<'a>(all: &'a Value, key: &'a str) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let by_name = all.as_object().into_iter().flatten().map(|(name, it)| (name.as_str(), it));
    let listed = all.as_array().into_iter().flatten();
    by_name.chain(listed.filter_map(move |it| Some((it.as_str().or(it[key].as_str())?, it))))
}

fn types(values: &ConfValues, ours: &NeedsSettings, floor: SettingOrigin) -> Setting<Vec<NeedType>> {
    let stated = values.get("needs_types");
    let mut types: Vec<NeedType> = declarations(stated.value, "directive")
        .map(|(name, it)| NeedType {
            directive: name.to_owned(),
            title: text(it, "title"),
            prefix: text(it, "prefix"),
            declaration: it.clone(),
        })
        .collect();
    let defaults = if values.uses_needs() && !values.is_set("needs_types") { DEFAULT_TYPES } else { &[] };
    let added = values.extensions().flat_map(|it| it.types);
    let named = ours.types.iter().map(|name| (name.as_str(), name.as_str(), ""));
    for (directive, title, prefix) in defaults.iter().chain(added).copied().chain(named) {
        if !types.iter().any(|it| it.directive == directive) {
            let (directive, title, prefix) = (directive.to_owned(), title.to_owned(), prefix.to_owned());
            types.push(NeedType { directive, title, prefix, declaration: Value::Null });
        }
    }
    Setting { value: types, origin: stated.origin.max(floor) }
}

struct Declarations<'a> {
    values: &'a ConfValues,
    floor: SettingOrigin,
}

impl Declarations<'_> {
    /// The new spelling, the old one, what the types declare, then `more`. The first of a name counts.
    fn combine<'m>(
        &self,
        [kind, old, old_key]: [&str; 3],
        types: &[NeedType],
        more: impl Iterator<Item = &'m str>,
    ) -> Setting<Vec<(String, Value)>> {
        let (new, old) = (self.values.get(&format!("needs_{kind}")), self.values.get(old));
        let on_types = types.iter().flat_map(|it| declarations(&it.declaration[kind], "name"));
        let stated = declarations(new.value, "name").chain(declarations(old.value, old_key)).chain(on_types);
        let mut all = indexmap::IndexMap::new();
        for (name, declaration) in stated {
            all.entry(name.to_owned()).or_insert_with(|| declaration.clone());
        }
        for name in more {
            all.entry(name.to_owned()).or_default();
        }
        let origin = new.origin.max(old.origin).max(self.floor);
        // Types that are computed may declare more.
        let origin = if self.values.get("needs_types").is_known() { origin } else { SettingOrigin::Computed };
        Setting { value: all.into_iter().collect(), origin }
    }

    fn links(&self, types: &[NeedType], ours: &NeedsSettings) -> Setting<Vec<LinkConfig>> {
        let more = ["links", "parent_needs"].into_iter().chain(ours.links.iter().map(String::as_str));
        let link = |(name, declaration): (String, Value)| LinkConfig {
            name,
            allow_dead_links: declaration["allow_dead_links"] == true,
            declaration,
        };
        self.combine(["links", "needs_extra_links", "option"], types, more).map(|it| it.into_iter().map(link).collect())
    }

    fn fields(&self, types: &[NeedType]) -> Setting<Vec<FieldConfig>> {
        let more = self.values.extensions().flat_map(|it| it.fields).copied();
        let field = |(name, declaration): (String, Value)| FieldConfig {
            name,
            schema: declaration["schema"].clone(),
            declaration,
        };
        self.combine(["fields", "needs_extra_options", "name"], types, more)
            .map(|it| it.into_iter().map(field).collect())
    }
}

fn external_needs(files: &Files, values: &ConfValues, ours: &NeedsSettings) -> Setting<Vec<ExternalNeeds>> {
    let folder = values.folder_of("needs_external_needs");
    let source = |it: &Value| ExternalNeeds {
        json_path: it["json_path"].as_str().map(|path| files.join(folder, path)),
        json_url: it["json_url"].as_str().map(str::to_owned),
        base_url: text(it, "base_url"),
        version: it["version"].as_str().map(str::to_owned),
        id_prefix: text(it, "id_prefix"),
    };
    let named = |path: &String| ExternalNeeds { json_path: Some(files.join("", path)), ..ExternalNeeds::default() };
    values.get("needs_external_needs").map(|stated| {
        let stated = stated.as_array().into_iter().flatten().map(source);
        stated
            .filter(|it| it.json_path.is_some() || it.json_url.is_some())
            .chain(ours.external.iter().map(named))
            .collect()
    })
}
