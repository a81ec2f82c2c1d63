//! A need of several lines, from `@need type: Title` to `@endneed`.

use std::sync::Arc;

use serde::Deserialize;

use super::lines::TracedLine;
use super::{CommentField, CommentNeed, Declaration};
use crate::text::{Place, Span, TextFile};

/// What opens or continues a comment. Of two that start alike, the longer comes first.
const LEADERS: [&str; 10] = ["///", "//!", "//", "/**", "/*!", "/*", "*", "#", "\"\"\"", "'''"];

#[derive(Deserialize)]
#[serde(default)]
pub struct BlockStyle {
    pub start_sequence: String,
    end_sequence: String,
}

impl Default for BlockStyle {
    fn default() -> Self {
        Self { start_sequence: "@need".to_owned(), end_sequence: "@endneed".to_owned() }
    }
}

impl<'a> TracedLine<'a> {
    /// In a docstring, a `*` or a `#` is part of the text.
    fn without_leader(&self) -> &'a str {
        let leaders = &LEADERS[if self.in_docstring { LEADERS.len() - 2 } else { 0 }..];
        leaders.iter().find_map(|leader| self.text.trim_start().strip_prefix(leader)).unwrap_or(self.text)
    }
}

impl BlockStyle {
    /// The lines of each need are taken out, so that nothing reads them again.
    pub fn take_from(&self, lines: &mut Vec<TracedLine>, file: &Arc<TextFile>) -> Vec<Declaration> {
        let (mut declared, mut open) = (Vec::new(), Vec::<TracedLine>::new());
        let unclosed = |first: &TracedLine| {
            Err((
                first.place_of(first.without_leader().trim(), file),
                format!("no {} follows in its comment", self.end_sequence),
            ))
        };
        for line in std::mem::take(lines) {
            if open.last().is_some_and(|last| file.line(last.start) + 1 < file.line(line.start)) {
                declared.push(unclosed(&open[0]));
                open.clear();
            }
            if open.is_empty() && self.header(&line).is_none() {
                lines.push(line);
            } else if line.without_leader().trim() == self.end_sequence {
                declared.push(self.need(&open, &line, file));
                open.clear();
            } else {
                open.push(line);
            }
        }
        declared.extend(open.first().map(unclosed));
        declared
    }

    /// What follows the start sequence.
    fn header<'a>(&self, line: &TracedLine<'a>) -> Option<&'a str> {
        let rest = line.without_leader().trim_start().strip_prefix(&self.start_sequence)?;
        (rest.is_empty() || rest.starts_with([' ', '\t', '['])).then_some(rest)
    }

    fn need(&self, lines: &[TracedLine], last: &TracedLine, file: &Arc<TextFile>) -> Declaration {
        let (first, mut rest) = lines.split_first().map_or((last, lines), |split| split);
        let opening = first.place_of(first.without_leader().trim(), file);
        let header = self.header(first).unwrap_or_default();
        let after_markup = header.strip_prefix('[').and_then(|it| it.split_once(']')).map_or(header, |(_, rest)| rest);
        let Some((type_name, title)) = named_value(after_markup.trim_start()) else {
            return Err((opening, format!("its first line is not '{} type: title'", self.start_sequence)));
        };
        let field = |name: &str, value: &str, line: &TracedLine| CommentField {
            name: name.to_lowercase(),
            values: vec![(value.to_owned(), line.place_of(value, file))],
        };
        let mut fields = vec![field("type", type_name, first), field("title", title, first)];
        while let Some((line, after)) = rest.split_first() {
            let text = line.without_leader();
            let Some((name, value)) = text.trim_start().strip_prefix(':').and_then(named_value) else { break };
            let mut option = field(name, value, line);
            let continued = after.iter().take_while(|it| indentation(it.without_leader()) > indentation(text)).count();
            for more in &after[..continued] {
                let ((value, place), text) = (&mut option.values[0], more.without_leader().trim());
                *value = format!("{value} {text}").trim().to_owned();
                place.span.end = more.place_of(text, file).span.end;
            }
            fields.extend((!fields.iter().any(|it| it.name == option.name)).then_some(option));
            rest = &after[continued..];
        }
        let body: Vec<&str> = rest.iter().map(TracedLine::without_leader).collect();
        let content = textwrap::dedent(&body.join("\n")).trim_matches('\n').to_owned();
        let span = Span { start: opening.span.start, end: last.place_of(last.text, file).span.end };
        Ok(CommentNeed { place: Place::new(file, span), fields, content: Some(content), scope: None })
    }
}

/// From `name: value`.
fn named_value(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once(':')?;
    let is_name = !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
    (is_name && (value.is_empty() || value.starts_with([' ', '\t']))).then(|| (name, value.trim()))
}

/// `None` for a blank line.
fn indentation(text: &str) -> Option<usize> {
    text.find(|it: char| !it.is_whitespace())
}
