//! What `conf.py` and `ubproject.toml` say.

mod extensions;
mod needs;
mod sources;
mod values;

use serde_json::Value;

use super::settings::Settings;
use crate::diagnostic::Problem;
use crate::files::{Files, paths};
use values::ConfValues;

pub use needs::{NeedType, NeedsConfig};
pub use sources::SourceConfig;

/// How far a setting is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SettingOrigin {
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
    pub origin: SettingOrigin,
}

impl<T> Setting<T> {
    /// The value, if it is all that Sphinx would see.
    pub fn known(&self) -> Option<&T> {
        self.is_known().then_some(&self.value)
    }

    pub fn is_known(&self) -> bool {
        self.origin != SettingOrigin::Computed
    }

    fn map<U>(self, convert: impl FnOnce(T) -> U) -> Setting<U> {
        Setting { value: convert(self.value), origin: self.origin }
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
    pub sources: SourceConfig,
    pub problems: Vec<Problem>,
    values: ConfValues,
}

impl SphinxConfig {
    /// `None` if the file is some other program's `conf.py`.
    pub fn read(files: &Files, conf_path: &str, settings: &Settings, listing: &[&str]) -> Option<Self> {
        let mut values = ConfValues::of_conf(files, conf_path);
        let sources = SourceConfig::read(&values);
        let stated = settings.sphinx.iter().find(|it| files.join("", &it.conf) == conf_path);
        let found = stated
            .map(|it| files.join("", &it.source))
            .or_else(|| sources.find_folder(files, paths::parent(conf_path), listing));
        if found.is_none() && !values.looks_like_sphinx() {
            return None;
        }
        let unknown_extensions = !values.unknown_code().is_empty();
        values.add_needs_table(files, unknown_extensions);
        Some(Self {
            conf_path: Some(conf_path.to_owned()),
            source_folder: found.unwrap_or_else(|| paths::parent(conf_path).to_owned()),
            sources,
            ..Self::from_values(files, values, settings, unknown_extensions)
        })
    }

    /// For the files outside any Sphinx project, of which only a `ubproject.toml` can tell.
    pub fn plain(files: &Files, source_folder: &str, ubproject: Option<&str>, settings: &Settings) -> Self {
        let values = ConfValues::without_conf(files, ubproject);
        Self {
            source_folder: source_folder.to_owned(),
            sources: SourceConfig::read(&ConfValues::default()),
            ..Self::from_values(files, values, settings, true)
        }
    }

    fn from_values(files: &Files, mut values: ConfValues, settings: &Settings, unknown_extensions: bool) -> Self {
        let text = |name| values.get(name).known().and_then(|it| it.as_str()).unwrap_or_default().to_owned();
        Self {
            project: text("project"),
            version: text("version"),
            extensions: values.texts("extensions"),
            unknown_extensions,
            needs: NeedsConfig::read(files, &values, &settings.needs, unknown_extensions),
            codelinks: values.codelinks(files),
            problems: std::mem::take(&mut values.problems),
            values,
            ..Self::default()
        }
    }

    /// Any setting by its name in `conf.py`, such as `needs_statuses`; null where nothing is known.
    pub fn raw(&self, name: &str) -> Setting<&Value> {
        self.values.get(name)
    }

    /// Whether the project gives a setting any value, known or not.
    pub fn sets(&self, name: &str) -> bool {
        self.values.is_set(name)
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.value.iter().any(|it| it == name)
    }

    /// Whether `suppress_warnings` turns off a warning such as `ref.doc`, by that name, as `ref.*` or as `ref`.
    pub fn suppresses(&self, warning: &str) -> bool {
        let family = warning.split('.').next().unwrap_or_default();
        let listed = self.raw("suppress_warnings").value.as_array().into_iter().flatten().filter_map(Value::as_str);
        listed.into_iter().any(|it| it == warning || it.trim_end_matches(".*") == family)
    }

    /// Whether `conf.py` runs something that may generate files.
    pub fn may_write_files(&self) -> bool {
        self.values.has_effects()
    }

    /// The file that a directive in the document at `document` names. A leading `/` is the source folder.
    pub fn resolve(&self, files: &Files, document: &str, argument: &str) -> String {
        match argument.strip_prefix(['/', '\\']) {
            Some(rest) => files.join(&self.source_folder, rest),
            None => files.join(paths::parent(document), argument),
        }
    }

    /// Whether `exclude_patterns` and its like leave a file out.
    pub fn excludes(&self, files: &Files, path: &str) -> bool {
        files.below(&self.source_folder, path).is_some_and(|rest| self.sources.excludes(&rest))
    }

    /// The one note on what `conf.py` leaves unknown. Settings of needs matter only where there are or may be needs.
    pub fn note(&self, needs_found: bool) -> Option<String> {
        let has_needs = needs_found || self.values.uses_needs();
        let conf = self.conf_path.as_ref()?;
        let of_needs = if has_needs { needs::SETTINGS } else { &[] };
        let is_computed = |name: &&str| self.values.is_set(name) && !self.raw(name).is_known();
        let computed: Vec<&str> = of_needs.iter().chain(sources::SETTINGS).copied().filter(is_computed).collect();
        let unknown_code = if has_needs { self.values.unknown_code() } else { Vec::new() };
        let mut causes = Vec::new();
        if !computed.is_empty() {
            causes.push(format!("computes {}", computed.join(", ")));
        }
        if !unknown_code.is_empty() {
            causes.push(format!("loads code that may change its settings ({})", unknown_code.join(", ")));
        }
        let inferred = match has_needs && !(self.needs.types.is_known() && self.needs.links.is_known()) {
            true => {
                ", and the rest is inferred: a directive with :id: is a need, and an option that holds IDs is a link"
            }
            false => "",
        };
        let causes = Some(causes.join(" and ")).filter(|it| !it.is_empty())?;
        Some(format!("{conf} {causes}. Python is not run, so only what is written out is used{inferred}."))
    }
}

#[cfg(test)]
mod tests;
