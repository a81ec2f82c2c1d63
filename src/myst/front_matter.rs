//! The YAML at the top of a document, which may change how the rest is read.

use saphyr_parser::{Event, Parser};
use serde_json::Value;

use super::reader::Reader;
use crate::document::NodeKind;
use crate::text::Span;

const MAX_KIB: usize = 256;
/// Each alias may double the text so far.
const MAX_ALIASES: usize = 16;

impl Reader<'_, '_> {
    pub fn document(&mut self, text: Span) {
        let Some((yaml, rest)) = self.split_front_matter(text) else { return self.blocks(text, None) };
        let values = self.values(yaml).unwrap_or_default();
        let settings = self.settings.for_document(&values);
        let mut reader = Reader::new(self.builder, &settings);
        reader.front_matter(Span { end: rest.start, ..text }, &values);
        reader.blocks(rest, None);
    }

    /// Sphinx, too, goes on without front matter that it cannot read.
    fn values(&mut self, yaml: Span) -> Option<Value> {
        let count =
            |aliases, event: Result<_, _>| Some(aliases + usize::from(matches!(event.ok()?, (Event::Alias(_), _))));
        if yaml.len() > MAX_KIB << 10 || Parser::new_from_str(self.text(yaml)).try_fold(0, count)? > MAX_ALIASES {
            let detail = format!("the front matter has more than the limit of {MAX_KIB} KiB or {MAX_ALIASES} aliases");
            self.builder.limit(yaml, detail);
            return None;
        }
        serde_yaml::from_str(self.text(yaml)).ok()
    }

    /// The YAML between the dashes at the start of a text, and what follows them.
    pub fn split_front_matter(&self, text: Span) -> Option<(Span, Span)> {
        let first = self.lines(text).next().filter(|line| line.starts_with("---") && self.settings.is_myst())?;
        let dashes = first.len() - first.trim_start_matches('-').len();
        let closes = |line: &&str| {
            let rule = line.trim();
            line.trim_end() == "..."
                || rule.len() >= dashes && !line.starts_with("    ") && rule.bytes().all(|it| it == b'-')
        };
        let last = self.span_of(self.lines(text).skip(1).find(closes)?);
        Some((Span { start: self.span_of(first).end, end: last.start }, Span { start: last.end, ..text }))
    }

    /// Each key is a field, as at the top of reStructuredText. A substitution is defined as it is there, too.
    fn front_matter(&mut self, whole: Span, values: &Value) {
        let at = self.builder.first_line(whole);
        let list = self.builder.leaf(NodeKind::FieldList, whole, Span::default());
        self.inside(list, |this| {
            let field = |line: &str| {
                let (name, value) = line.split_once(':').filter(|(name, _)| values.get(name).is_some())?;
                Some((this.span_of(line), this.span_of(name), this.span_of(value.trim())))
            };
            for (line, name, value) in this.lines(whole).filter_map(field).collect::<Vec<_>>() {
                this.named(NodeKind::Field, line, value, name);
            }
            let tables = [&values["substitutions"], &values["myst"]["substitutions"]];
            for name in tables.into_iter().filter_map(Value::as_object).flat_map(|table| table.keys()) {
                let name = this.stand_in(name, at);
                this.named(NodeKind::SubstitutionDefinition, at, Span::default(), name);
            }
        });
        if let Some(title) = values["title"].as_str().filter(|_| self.settings.title_to_header) {
            let title = self.stand_in(title, at);
            let id = self.inline_text(NodeKind::Title, at, title);
            self.give_anchor(id, 1);
        }
    }
}
