//! The mail-style header that PEPs and documents like them start with.

use super::builder::Builder;
use super::lines::lines;
use crate::document::NodeKind;
use crate::text::Span;

impl Builder<'_> {
    /// Takes the header off `text`, if it starts with one, and returns the rest. A header is not markup.
    pub fn mail_header(&mut self, text: Span) -> Span {
        let header = Vec::from_iter(lines(self.text(text), text.start).take_while(|(line, _)| !line.trim().is_empty()));
        let is_header = header.first().is_some_and(|(line, _)| is_field(line))
            && header.iter().all(|(line, _)| is_field(line) || line.starts_with(' '));
        let Some(&(_, last)) = header.last().filter(|_| is_header) else { return text };
        let whole = Span { end: last.end, ..text };
        self.leaf(NodeKind::LiteralBlock, whole, self.trim(whole));
        Span { start: last.end, ..text }
    }
}

/// As in `Post-History: 1 May`.
fn is_field(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, value)| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '-')
            && (value.trim().is_empty() || value.starts_with(' '))
    })
}
