//! Makes needs of the records in a `needs.json`.

use std::sync::Arc;

use crate::diagnostic::{Problem, ProblemKind};
use crate::files::ReadError;
use crate::needs::json::{self, NeedsFile, Record};
use crate::needs::metamodel::{LinkType, option_text};
use crate::needs::{Inputs, Need, NeedOption, Needs, Part, id};
use crate::text::{Place, TextFile, is_word_character};

/// Keys of a record that are not options.
const RECORD_KEYS: [&str; 9] =
    ["id", "type", "title", "content", "description", "docname", "lineno", "file", "parent_need"];

pub(super) fn open(inputs: &Inputs, path: &str, version: Option<&str>) -> Result<NeedsFile, String> {
    parse(inputs.files.read(path), version)
}

/// For a file that the configuration names.
pub(super) fn open_external(inputs: &Inputs, path: &str, version: Option<&str>) -> Result<NeedsFile, String> {
    parse(inputs.files.read_external(path), version)
}

fn parse(file: Result<Arc<TextFile>, ReadError>, version: Option<&str>) -> Result<NeedsFile, String> {
    let file = file.map_err(|error| error.to_string())?;
    NeedsFile::parse(&file, version).map_err(|mistake| format!("line {}: {}", mistake.place.line(), mistake.message))
}

impl Needs {
    pub(super) fn lose(&mut self, place: Place, prefix: &str, path: &str, cause: &str) {
        self.problems.push(Problem::new(ProblemKind::NeedsFile, place, cause).about(path));
        self.unseen.add(prefix, path);
    }

    pub(super) fn has_type_of(&self, record: &Record) -> bool {
        !self.metamodel.types_are_known || record.text("type").is_some_and(|it| self.metamodel.types.contains_key(it))
    }

    pub(super) fn adopt_link_types(&mut self, file: &NeedsFile) {
        for name in file.link_types.iter().filter(|_| !self.metamodel.options_are_known) {
            if !self.metamodel.fields.contains_key(name) {
                self.metamodel.links.entry(name.clone()).or_insert(LinkType::PLAIN);
            }
        }
    }

    pub(super) fn fill(&self, mut need: Need, id: &str, record: &Record, file: &NeedsFile, prefix: &str) -> Need {
        let text = |key| record.text(key).unwrap_or_default().to_owned();
        (need.id, need.type_name, need.title) = (format!("{prefix}{id}"), text("type"), text("title"));
        need.given_content = record.content().map(|content| with_prefix(content, prefix, file).into());
        for (name, value) in
            record.0.iter().filter(|(name, value)| !json::is_empty(value) && !RECORD_KEYS.contains(&name.as_str()))
        {
            let is_option =
                self.metamodel.declares(name) || !self.metamodel.options_are_known && file.extra_fields.contains(name);
            let Some(mut text) = option_text(value).filter(|_| is_option) else {
                continue;
            };
            if !prefix.is_empty() && self.metamodel.is_link(name) {
                let is_inside =
                    |link: &str| link.split(['.', '[']).next().is_some_and(|id| file.records.contains_key(id));
                let prefixed =
                    id::split(&text).map(|link| format!("{}{link}", if is_inside(link) { prefix } else { "" }));
                text = prefixed.collect::<Vec<_>>().join(", ");
            }
            need.options.push(NeedOption::implied(name, text, &need.anchor));
        }
        for (id, part) in record.0.get("parts").and_then(|parts| parts.as_object()).into_iter().flatten() {
            need.parts.push(Part { id: id.clone(), content: part["content"].as_str().unwrap_or_default().to_owned() });
        }
        need
    }
}

/// Puts the prefix before each whole ID of the file in a text.
fn with_prefix(text: &str, prefix: &str, file: &NeedsFile) -> String {
    if prefix.is_empty() {
        return text.to_owned();
    }
    let (mut prefixed, mut copied) = (String::new(), 0);
    for (start, _) in text.char_indices().filter(|&(at, _)| !text[..at].ends_with(is_word_character)) {
        let ends = (start + 1..=text.len().min(start + file.longest_id)).rev();
        let mut ends = ends.filter(|&end| text.get(end..).is_some_and(|rest| !rest.starts_with(is_word_character)));
        if let Some(end) = ends.find(|&end| start >= copied && file.records.contains_key(&text[start..end])) {
            prefixed.extend([&text[copied..start], prefix, &text[start..end]]);
            copied = end;
        }
    }
    prefixed + &text[copied..]
}
