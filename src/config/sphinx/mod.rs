//! What `conf.py` and `ubproject.toml` say.

mod extensions;
mod layout;
mod needs;
mod object_types;
mod sources;
mod unknowns;
mod values;

use serde_json::Value;

use super::settings::Settings;
use crate::diagnostic::Problem;
use crate::files::{Files, paths};
use values::ConfValues;

pub use needs::{
    LinkConfig, NeedType, NeedsConfig, NeedsVersion, OptionOrigin, ScoreGraphCheck, ScoreMetamodel, ScoreType,
};
pub use sources::SourceConfig;
pub use unknowns::note_on_unknowns;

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
    mounts: Vec<layout::Mount>,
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
        let (stated, mounts) = layout::stated_folders(files, conf_path, settings);
        let found = stated.or_else(|| sources.find_folder(files, paths::parent(conf_path), listing));
        if found.is_none() && mounts.is_empty() && !values.looks_like_sphinx() {
            return None;
        }
        let unknown_extensions = !values.unknown_code().is_empty();
        values.add_needs_table(files, unknown_extensions);
        Some(Self {
            conf_path: Some(conf_path.to_owned()),
            source_folder: found.unwrap_or_else(|| paths::parent(conf_path).to_owned()),
            sources,
            mounts,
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
        let codelinks = values.codelinks(files);
        let text = |name| values.get(name).known().and_then(|it| it.as_str()).unwrap_or_default().to_owned();
        Self {
            project: text("project"),
            version: text("version"),
            extensions: values.texts("extensions"),
            unknown_extensions,
            needs: NeedsConfig::read(files, &values, settings, codelinks.as_ref(), unknown_extensions),
            codelinks,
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
            Some(rest) => self.on_disk(files, rest),
            None => files.join(paths::parent(document), argument),
        }
    }

    /// Whether `exclude_patterns` and its like leave a file out.
    pub fn excludes(&self, files: &Files, path: &str) -> bool {
        self.seen_as(files, path).is_some_and(|rest| self.sources.excludes(&rest))
    }
}

#[cfg(test)]
mod tests;
