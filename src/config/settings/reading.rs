//! From the text of a configuration file to settings, and from a setting back to its place.

use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::Settings;
use crate::config::globs::Globs;
use crate::config::sphinx::NeedsVersion;
use crate::error::Mistake;
use crate::files::paths;
use crate::text::{Place, Span, TextFile};

const VERSION: u32 = 1;

impl Settings {
    /// The files that can hold the settings, in the order that they are looked for.
    pub const FILE_NAMES: [&str; 2] = ["creqlint.toml", "pyproject.toml"];

    /// Whether a file is meant to configure creqlint, however wrong its content.
    pub fn are_in(file: &Arc<TextFile>) -> bool {
        let declared = || match table(file) {
            Ok(table) => table.is_some(),
            Err(_) => file.text.contains("[tool.creqlint"),
        };
        !is_pyproject(file) || (file.text.contains("creqlint") && declared())
    }

    pub fn parse(file: &Arc<TextFile>) -> Result<Self, Mistake> {
        let mistake = |error: toml::de::Error| {
            Mistake::from_serde(Place::new(file, error.span().unwrap_or_default().into()), error.message())
        };
        let absent = || Mistake::new(Place::new(file, Span::default()), "there is no [tool.creqlint] table");
        let table = table(file).map_err(mistake)?.ok_or_else(absent)?;
        // First, since a later version may have keys that this one does not know.
        let version = table.get_ref().get("version").filter(|it| it.get_ref().is_integer());
        if let Some(version) = version.filter(|it| file.text[it.span()] != VERSION.to_string()) {
            let place = Place::new(file, version.span().into());
            return Err(Mistake::new(place, "unknown version of the configuration")
                .with_help(format!("This creqlint reads version {VERSION}. A later version needs a later creqlint.")));
        }
        let settings = Self::deserialize(ValueDeserializer::from(table)).map_err(mistake)?;
        let settings = Self { file: Some(Arc::clone(file)), ..settings };
        match settings.needs.version.as_deref().filter(|it| NeedsVersion::parse(it).is_none()) {
            Some(version) => {
                Err(Mistake::new(settings.locate(&["needs", "version"]), format!("'{version}' is no version"))
                    .with_help("Write one such as \"5.1\", or a range such as \">=6,<9\"."))
            }
            None => Ok(settings),
        }
    }

    /// Where a setting is written. Each of `path` is a key or, in a list, the text of an item.
    pub fn locate(&self, path: &[&str]) -> Place {
        let Some(file) = &self.file else { return Place::unread(Self::FILE_NAMES[0]) };
        let table = table(file).ok().flatten();
        let span = table.and_then(|table| (1..=path.len()).rev().find_map(|end| find(&table, &path[..end])));
        Place::new(file, span.unwrap_or_default())
    }

    /// Compiles the globs that are written at `path`.
    pub fn globs(&self, path: &[&str], patterns: &[String]) -> Result<Globs, Mistake> {
        Globs::new(patterns).map_err(|(pattern, cause)| Mistake::new(self.locate(&[path, &[pattern]].concat()), cause))
    }
}

fn is_pyproject(file: &TextFile) -> bool {
    paths::file_name(&file.path) == Settings::FILE_NAMES[1]
}

fn table(file: &TextFile) -> Result<Option<Spanned<DeValue<'_>>>, toml::de::Error> {
    let whole = DeTable::parse(&file.text)?;
    let whole = Spanned::new(whole.span(), DeValue::Table(whole.into_inner()));
    let nested = whole.get_ref().get("tool").and_then(|tool| tool.get_ref().get("creqlint")).cloned();
    Ok(if is_pyproject(file) || nested.is_some() { nested } else { Some(whole) })
}

/// A key is looked for in each table of a list.
fn find(value: &Spanned<DeValue>, path: &[&str]) -> Option<Span> {
    let (step, rest) = path.split_first()?;
    match value.get_ref() {
        DeValue::Table(table) => {
            let (key, inner) = table.iter().find(|(key, _)| key.get_ref() == step)?;
            if rest.is_empty() { Some(key.span().into()) } else { find(inner, rest) }
        }
        DeValue::Array(items) => items.iter().find_map(|item| find(item, path)),
        DeValue::String(text) if text == step => Some(value.span().into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(name: &str, text: &str) -> Result<Settings, Mistake> {
        Settings::parse(&TextFile::new(name, text))
    }

    #[test]
    fn an_unknown_key_is_pointed_at_with_the_nearest_name() {
        let mistake = parse("pyproject.toml", "[project]\nname = 'x'\n[tool.creqlint.needs]\ntyps = []\n").unwrap_err();
        assert_eq!(mistake.to_string(), "pyproject.toml:4:1: unknown key `typs`");
        assert_eq!(mistake.help.as_deref(), Some("Did you mean `types`?"));
    }

    #[test]
    fn a_later_version_is_named_before_its_new_keys() {
        assert_eq!(parse("creqlint.toml", "a-new-key = 1\nversion = 2\n").unwrap_err().place.text(), "2");
        assert_eq!(parse("creqlint.toml", "version = 1\n").unwrap().version, Some(1));
    }

    #[test]
    fn a_setting_is_located_through_lists_of_tables() {
        let text = "[[per_file_ignores]]\nfiles = []\nrules = ['a']\n[[per_file_ignores]]\nfiles = []\nrules = ['b']\n";
        let settings = parse("creqlint.toml", text).unwrap();
        let place = settings.locate(&["per_file_ignores", "rules", "b"]);
        assert_eq!((place.line(), place.text()), (6, "'b'"));
        assert_eq!(settings.locate(&["per_file_ignores", "absent"]).text(), "per_file_ignores");
    }

    #[test]
    fn a_pyproject_counts_only_with_our_table() {
        let counts = |text: &str| Settings::are_in(&TextFile::new("pyproject.toml", text));
        assert!(counts("[tool]\ncreqlint.exclude = []") && counts("[tool.creqlint]\nexclude = ["));
        assert!(!counts("[project]\ndependencies = ['creqlint']") && !counts("not toml"));
    }
}
