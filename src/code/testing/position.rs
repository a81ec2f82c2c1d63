//! Where a marker stands among the definitions of its file.

use crate::code::{FactKind, Source};
use crate::text::Span;

/// The text around a marker is read once, since the marker is then compared with every test of the file.
pub struct MarkerPosition {
    offset: u32,
    line_start: u32,
    /// The first code from its line on, attributes aside. `None` for a marker that describes what is around it.
    next_code: Option<u32>,
    /// The first blank line between the marker and that code.
    gap: Option<u32>,
}

impl MarkerPosition {
    pub fn new(source: &Source, offset: u32) -> Self {
        let (text, code) = (source.text(), source.code());
        let line_start = code[..offset as usize].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let is_code = |line: &&str| !line.is_empty() && !line.starts_with("#[");
        let next_line = code[line_start..].split(['\n', '\r']).map(str::trim_start).find(is_code);
        let next_code = next_line.map_or(code.len() as u32, |line| Span::of_slice(code, line).start);

        let lead = source.slice(Span { start: offset, end: next_code.max(offset) });
        // The line feed of a CRLF ends no line of its own.
        let is_blank = |line: &&str| {
            let before = &text[..Span::of_slice(text, line).start as usize];
            line.ends_with(['\n', '\r']) && line.trim().is_empty() && !(*line == "\n" && before.ends_with('\r'))
        };
        let gap = lead.split_inclusive(['\n', '\r']).find(is_blank).map(|line| Span::of_slice(text, line).start);
        let is_inner = source.fact_around(FactKind::Docstring, offset).is_some()
            || text[line_start..].trim_start().starts_with("//!");
        Self { offset, line_start: line_start as u32, next_code: (!is_inner).then_some(next_code), gap }
    }

    /// Whether it lies in a definition, behind it on its last line, or in the comments that lead to it.
    pub fn is_in_or_above(&self, extent: Span) -> bool {
        match self.offset >= extent.start {
            true => self.line_start <= extent.end,
            false => self.next_code.is_some_and(|code| extent.start <= code),
        }
    }

    /// Whether a blank line lies between it and a definition below.
    pub fn is_set_apart_from(&self, extent: Span) -> bool {
        self.gap.is_some_and(|gap| gap < extent.start)
    }
}
