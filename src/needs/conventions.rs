//! The two tailoring files that speak of needs.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Inputs;
use super::id::IdPattern;
use crate::config::yaml;
use crate::diagnostic::Note;
use crate::files::ReadError;

pub const CATALOG_FILE: &str = "artefact-catalog.yaml";
pub const ID_FILE: &str = "id-conventions.yaml";

#[derive(Default)]
pub struct Conventions {
    /// By need type.
    pub catalog: BTreeMap<String, Artefact>,
    /// By need type.
    pub prefixes: BTreeMap<String, String>,
    pub id_pattern: Option<IdPattern>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Artefact {
    pub required_fields: NameList,
    pub optional_fields: NameList,
    pub required_links: NameList,
    pub optional_links: NameList,
    pub lifecycle: NameList,
}

/// A list, which people also leave empty as `key:`.
#[derive(Default, Deserialize)]
pub struct NameList(Option<Vec<String>>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct IdFile {
    prefixes: Option<BTreeMap<String, String>>,
    id_regex: Option<String>,
}

impl Artefact {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let lists = [&self.required_fields, &self.optional_fields, &self.required_links, &self.optional_links];
        lists.into_iter().flat_map(NameList::iter).map(String::as_str)
    }

    /// An entry that says only what is required leaves the other options open.
    pub fn lists_all_options(&self) -> bool {
        self.optional_fields.0.is_some()
    }
}

impl NameList {
    pub fn iter(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flatten()
    }
}

impl Conventions {
    /// A faulty file, or a faulty entry of the catalogue, is a note and is not applied.
    pub fn read(inputs: &Inputs, notes: &mut Vec<Note>) -> Self {
        let ids: IdFile = read(inputs, ID_FILE, notes);
        let id_pattern = ids.id_regex.and_then(|written| {
            let fault =
                |error| notes.push(Note::new(format!("{}: id_regex is not applied: {error}", path(inputs, ID_FILE))));
            IdPattern::new(&written, ID_FILE).map_err(fault).ok()
        });
        let mut prefixes = ids.prefixes.unwrap_or_default();
        // Some projects describe the type here.
        prefixes.retain(|_, prefix| !prefix.contains(char::is_whitespace));
        let entries: BTreeMap<String, serde_yaml::Value> = read(inputs, CATALOG_FILE, notes);
        let mut catalog = BTreeMap::new();
        for (name, entry) in entries.into_iter().filter(|(_, entry)| entry.is_mapping()) {
            match serde_yaml::from_value(entry) {
                Ok(artefact) => drop(catalog.insert(name, artefact)),
                Err(error) => {
                    notes.push(Note::new(format!("{}: {name} is not applied: {error}", path(inputs, CATALOG_FILE))))
                }
            }
        }
        Self { catalog, prefixes, id_pattern }
    }
}

fn path(inputs: &Inputs, name: &str) -> String {
    inputs.files.join(inputs.tailoring_folder, name)
}

fn read<T: DeserializeOwned + Default>(inputs: &Inputs, name: &str, notes: &mut Vec<Note>) -> T {
    let path = path(inputs, name);
    let parsed = match inputs.files.read(&path) {
        Ok(file) => yaml::parse::<Option<T>>(&file).map_err(|mistake| mistake.to_string()),
        Err(ReadError::NotFound) => Ok(None),
        Err(error) => Err(format!("{path}: {error}")),
    };
    parsed
        .map_err(|fault| notes.push(Note::new(format!("{fault}; the file is not applied"))))
        .ok()
        .flatten()
        .unwrap_or_default()
}
