//! The settings of Sphinx-Needs, in their old and new spellings.

mod options;
mod score;
mod services;
mod types;
mod version;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Codelinks, ConfValues, Setting, SettingOrigin, SphinxConfig};
use crate::config::settings::{NeedsSettings, Settings};
use crate::error::Mistake;
use crate::files::Files;
use crate::text::Place;
use options::{DeclaredOption, FieldConfig, OptionReader, added};

pub use options::{LinkConfig, OptionOrigin};
pub use score::{ScoreGraphCheck, ScoreMetamodel, ScoreType};
pub use types::NeedType;
pub use version::NeedsVersion;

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

/// Sphinx-Needs' defaults are filled in, and the `[needs]` table of `creqlint.toml` is added.
#[derive(Clone, Debug, Default)]
pub struct NeedsConfig {
    pub version: NeedsVersion,
    pub types: Setting<Vec<NeedType>>,
    /// The entries of `needs_types` that Sphinx-Needs ignores, since they lack a title or a prefix.
    pub incomplete_types: Vec<String>,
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
    /// The file that creqlint's setting `metamodel` names. Its types, fields and links are in the lists above.
    pub score: Option<Result<Arc<ScoreMetamodel>, Mistake>>,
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
    pub(super) fn read(
        files: &Files,
        values: &ConfValues,
        settings: &Settings,
        codelinks: Option<&Codelinks>,
        extensible: bool,
    ) -> Self {
        let (ours, has_needs) = (&settings.needs, values.uses_needs());
        let floor = if extensible || !has_needs { SettingOrigin::Computed } else { SettingOrigin::Default };
        let single = |name| match values.get(name) {
            unset @ Setting { origin: SettingOrigin::Default, .. } => Setting { origin: floor, ..unset },
            set => set,
        };
        let flag = |name| single(name).map(|it| it.as_bool().unwrap_or_default());
        let count = |name| single(name).map(|it| it.as_u64().map(|it| it as usize));
        let names = |name| values.get(name).map(|it| declarations(it, "name").map(|it| it.0.to_owned()).collect());
        let id_regex = single("needs_id_regex");
        let mut version = NeedsVersion::read(files, values, ours.version.as_deref());
        if uses_version_nine(values) {
            version = version.at_least(9);
        }
        let score = ScoreMetamodel::read(files, settings);
        let metamodel = score.as_ref().and_then(|it| it.as_deref().ok());
        let named_types = ours.types.iter().map(|name| NeedType::plain((name, name, "")));
        let more_types = metamodel.into_iter().flat_map(ScoreMetamodel::types).chain(named_types);
        let (types, incomplete_types) = types::read(values, version, floor, more_types);
        let named_links = ["links", "parent_needs"].into_iter().chain(ours.links.iter().map(String::as_str));
        let more_links = named_links.chain(metamodel.into_iter().flat_map(ScoreMetamodel::link_names));
        let reader = OptionReader { values, types: &types.value, floor };
        Self {
            version,
            links: reader.links(more_links.map(added).collect()),
            fields: reader.fields(added_fields(values, version, codelinks, metamodel)),
            types,
            incomplete_types,
            score,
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

impl SphinxConfig {
    /// Whether the project loads Sphinx-Needs, or has any of its settings.
    pub fn uses_needs(&self) -> bool {
        self.values.uses_needs()
    }

    /// Where a setting is written or, with `keys`, something inside it.
    pub fn locate(&self, setting: &str, keys: &[&str]) -> Place {
        self.values.locate(setting, keys)
    }

    /// The path that a setting holds, which starts from the file that states it.
    pub fn path_in(&self, files: &Files, setting: &str) -> Option<String> {
        Some(files.join(self.values.folder_of(setting), self.raw(setting).value.as_str()?))
    }
}

/// Whether a type declares options of its own or an option is derived, which came with version 9.
fn uses_version_nine(values: &ConfValues) -> bool {
    let has_any = |setting, name, keys: &[&str]| {
        declarations(values.get(setting).value, name).any(|(_, it)| keys.iter().any(|key| !it[key].is_null()))
    };
    has_any("needs_types", "directive", &["fields", "links", "inherits"])
        || ["needs_fields", "needs_links"].into_iter().any(|it| has_any(it, "name", &["derive", "derive_by_type"]))
}

/// The fields that a project has without declaring them to Sphinx-Needs.
fn added_fields(
    values: &ConfValues,
    version: NeedsVersion,
    codelinks: Option<&Codelinks>,
    metamodel: Option<&ScoreMetamodel>,
) -> Vec<DeclaredOption> {
    let typed = |name: &str, kind| (name.to_owned(), json!({"schema": {"type": kind}}), OptionOrigin::Added);
    let mut fields: Vec<_> = values.extensions().flat_map(|it| it.fields).copied().map(added).collect();
    let renamed = ["needs_duration_option", "needs_completion_option"].map(|it| values.get(it).value.as_str());
    let number = if version.precedes(6) { "string" } else { "integer" };
    fields.extend(renamed.into_iter().flatten().map(|name| typed(name, number)));
    if let Some(Codelinks { table, .. }) = codelinks {
        for key in ["local_url_field", "remote_url_field"] {
            fields.extend(table[key].as_str().or(values.get(&format!("src_trace_{key}")).value.as_str()).map(added));
        }
        let projects = table["projects"].as_object().into_iter().flatten();
        fields.extend(projects.map(|(_, it)| added(it["ref_url_field"].as_str().unwrap_or("code_url"))));
    }
    let of_metamodel = metamodel.into_iter().flat_map(ScoreMetamodel::field_names);
    fields.extend(of_metamodel.map(|name| if name == "version" { typed(name, "integer") } else { added(name) }));
    if version.may_precede(5) {
        // In version 4, a default makes a field of any name.
        fields.extend(values.texts("needs_global_options").value.iter().map(|name| added(name)));
    }
    let is_in_doubt = version.straddles(9) && !services::uses_github(values);
    let origin = if is_in_doubt { OptionOrigin::OldService } else { OptionOrigin::Added };
    fields.extend(services::fields(values, version).iter().map(|&name| (name.to_owned(), Value::Null, origin)));
    fields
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
