//! The grounding check's tailoring files, as named lists for rules to read.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::yaml::{self, Key};
use crate::diagnostic::Note;
use crate::error::Mistake;
use crate::files::{Files, ReadError};
use crate::text::{Place, TextFile};

const FILTERS: &str = "filters";
pub const FILTERS_FILE: &str = "code-grounding-filters.yaml";
const EXTRA_WORDS: &str = "weasel_extra";
const CHECKLIST_FILE: &str = "checklists/requirement.md";

#[derive(Debug)]
pub struct Tailoring {
    /// Every list, empty where the project has none.
    pub lists: Map<String, Value>,
    /// On the files that are malformed.
    pub notes: Vec<Note>,
    filters_file: Option<Arc<TextFile>>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a map with the key `filters`")]
struct FiltersFile {
    /// Required, so that a misspelt key does not pass for an empty list.
    #[serde(deserialize_with = "Option::deserialize")]
    filters: Option<Vec<Map<String, Value>>>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a map")]
struct FrontMatter {
    tailoring: Option<Checklist>,
}

#[derive(Deserialize)]
#[serde(expecting = "a map")]
struct Checklist {
    weasel_extra: Option<Vec<String>>,
}

impl Default for Tailoring {
    fn default() -> Self {
        Self::read(&Files::in_memory([]), "")
    }
}

impl Tailoring {
    pub fn is_empty(&self) -> bool {
        self.lists.values().all(|list| list.as_array().is_some_and(Vec::is_empty))
    }

    /// `folder` is relative to the project root. Never fails: a malformed file becomes a note.
    pub fn read(files: &Files, folder: &str) -> Self {
        let open = |name: &str| {
            let path = if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
            match files.read(&path) {
                Ok(file) => Ok(Some(file)),
                Err(ReadError::NotFound) => Ok(None),
                Err(error) => Err(Mistake::new(Place::unread(&path), error.to_string())),
            }
        };
        let filters_file = open(FILTERS_FILE);
        let filters =
            filters_file.clone().and_then(parse).map(|file: FiltersFile| file.filters.unwrap_or_default().into());
        let words = open(CHECKLIST_FILE)
            .and_then(|file| parse(file.as_deref().and_then(front_matter)))
            .map(|matter: FrontMatter| matter.tailoring.and_then(|list| list.weasel_extra).unwrap_or_default().into());

        let mut tailoring = Self { lists: Map::new(), notes: Vec::new(), filters_file: filters_file.ok().flatten() };
        for (name, list) in [(FILTERS, filters), (EXTRA_WORDS, words)] {
            tailoring.notes.extend(list.as_ref().err().map(|mistake| note(name, mistake)));
            tailoring.lists.insert(name.to_owned(), list.unwrap_or(Value::Array(Vec::new())));
        }
        tailoring
    }

    /// Where something inside a list is written.
    pub fn locate(&self, list: &str, path: &[Key]) -> Place {
        match self.filters_file.as_ref().filter(|_| list == FILTERS) {
            Some(file) => yaml::locate(file, &[&[Key::Name(list.into())], path].concat()),
            None => Place::unread(CHECKLIST_FILE),
        }
    }
}

/// Says that a list is not used, and why.
pub fn note(list: &str, mistake: &Mistake) -> Note {
    let help = mistake.help.as_ref().map(|help| format!(" {help}")).unwrap_or_default();
    Note::new(format!("{mistake}. The tailoring is malformed, so its `{list}` list is not used.{help}"))
        .counting(1, &mistake.place)
}

fn parse<T: DeserializeOwned + Default>(file: Option<Arc<TextFile>>) -> Result<T, Mistake> {
    Ok(file.map(|file| yaml::parse::<Option<T>>(&file)).transpose()?.flatten().unwrap_or_default())
}

/// The opening `---` stays, so that lines keep their numbers.
fn front_matter(file: &TextFile) -> Option<Arc<TextFile>> {
    let mut lines = (1..=file.line(file.whole().end)).map(|line| file.line_span(line));
    lines.next().filter(|&line| file.slice(line).trim_end() == "---")?;
    let closing = lines.find(|&line| matches!(file.slice(line).trim_end(), "---" | "..."));
    Some(TextFile::new(&file.path, &file.text[..closing.map_or(file.text.len(), |line| line.start as usize)]))
}
