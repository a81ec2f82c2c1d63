//! The `metamodel.yaml` of Eclipse S-CORE, as written.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};

use super::NeedType;
use crate::config::settings::Settings;
use crate::config::yaml;
use crate::error::Mistake;
use crate::files::Files;
use crate::text::TextFile;

#[derive(Debug)]
pub struct ScoreMetamodel {
    pub file: Arc<TextFile>,
    pub content: ScoreSections,
}

#[derive(Debug, Deserialize)]
pub struct ScoreSections {
    /// The options of every type.
    #[serde(default, deserialize_with = "or_empty")]
    pub needs_types_base_options: ScoreType,
    pub needs_types: IndexMap<String, ScoreType>,
    #[serde(default, deserialize_with = "or_empty")]
    pub needs_extra_links: IndexMap<String, serde_yaml::Value>,
    #[serde(default, deserialize_with = "or_empty")]
    pub prohibited_words_checks: IndexMap<String, IndexMap<String, Vec<String>>>,
    #[serde(default, deserialize_with = "or_empty")]
    pub graph_checks: IndexMap<String, ScoreGraphCheck>,
}

/// Options are given with the pattern of their values, and links with the types that they may point at.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScoreType {
    pub title: String,
    pub prefix: Option<String>,
    /// How many pieces an ID has between `__`.
    pub parts: Option<usize>,
    #[serde(deserialize_with = "or_empty")]
    pub tags: Vec<String>,
    #[serde(deserialize_with = "or_empty")]
    pub mandatory_options: IndexMap<String, String>,
    #[serde(deserialize_with = "or_empty")]
    pub optional_options: IndexMap<String, String>,
    #[serde(deserialize_with = "or_empty")]
    pub mandatory_links: IndexMap<String, String>,
    #[serde(deserialize_with = "or_empty")]
    pub optional_links: IndexMap<String, String>,
    #[serde(rename = "color")]
    _color: serde_yaml::Value,
    #[serde(rename = "style")]
    _style: serde_yaml::Value,
    #[serde(rename = "description")]
    _description: serde_yaml::Value,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreGraphCheck {
    pub needs: ScoreSubjects,
    /// For each link option, the condition that its targets have to meet.
    pub check: IndexMap<String, serde_json::Value>,
    pub explanation: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreSubjects {
    pub include: Option<String>,
    pub exclude: Option<String>,
    pub condition: serde_json::Value,
}

/// People leave a table empty as `key:`.
fn or_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

impl ScoreType {
    pub fn options(&self) -> impl Iterator<Item = (&String, &String)> {
        self.mandatory_options.iter().chain(&self.optional_options)
    }

    pub fn links(&self) -> impl Iterator<Item = (&String, &String)> {
        self.mandatory_links.iter().chain(&self.optional_links)
    }

    pub fn prefix(&self, name: &str) -> String {
        self.prefix.clone().unwrap_or_else(|| format!("{name}__"))
    }
}

impl ScoreMetamodel {
    /// `None` if the settings name no such file.
    pub(super) fn read(files: &Files, settings: &Settings) -> Option<Result<Arc<Self>, Mistake>> {
        let path = files.join("", settings.needs.metamodel.as_ref()?);
        let unread = |error| Mistake::new(settings.locate(&["needs", "metamodel"]), format!("{path}: {error}"));
        let parse = |file| Ok(Arc::new(Self { content: yaml::parse(&file)?, file }));
        Some(files.read(&path).map_err(unread).and_then(parse))
    }

    pub(super) fn types(&self) -> impl Iterator<Item = NeedType> {
        self.content.needs_types.iter().map(|(name, it)| NeedType::plain((name, &it.title, &it.prefix(name))))
    }

    pub(super) fn link_names(&self) -> impl Iterator<Item = &str> {
        let on_types = self.content.needs_types.values().flat_map(ScoreType::links).map(|(name, _)| name);
        self.content.needs_extra_links.keys().chain(on_types).map(String::as_str)
    }

    /// Without those that are parts of the directive itself.
    pub(super) fn field_names(&self) -> impl Iterator<Item = &str> {
        let types = self.content.needs_types.values().chain([&self.content.needs_types_base_options]);
        let names = types.flat_map(ScoreType::options).map(|(name, _)| name.as_str());
        names.filter(|name| !["id", "type", "title", "content"].contains(name))
    }
}
