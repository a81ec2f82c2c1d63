//! Puts text into the pool in the form that the grammar reads: normalised, then dedented level by level.

use unicode_normalization::char::canonical_combining_class;
use unicode_width::UnicodeWidthChar;

use super::builder::Builder;
use crate::text::{Span, View};

pub(super) const TAB_WIDTH: usize = 8;
/// In bytes, for reserving memory.
pub(super) const TYPICAL_LINE: usize = 32;

/// How far a block's lines are moved to the left.
#[derive(Clone, Copy)]
pub enum Margin {
    /// To the least indented line.
    Least,
    /// The first line follows a marker and stays; the others move to the least indented of them.
    Hanging,
    /// The first line follows a marker and stays; the others move by this much.
    Fixed(usize),
}

/// The lines of `text`, which starts at `start`, each with its span. Neither has the line end.
pub(super) fn lines(text: &str, start: u32) -> impl Iterator<Item = (&str, Span)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let rest = text.get(from..).filter(|rest| !rest.is_empty())?;
        let line = &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())];
        let span = Span::new(start as usize + from, start as usize + from + line.len());
        from += line.len() + 1;
        Some((line, span))
    })
}

pub(super) fn indentation(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b' ').count()
}

/// The indentation of a line that has a say in its block's margin.
pub(super) fn margin_of(line: &str) -> Option<usize> {
    let indent = indentation(line);
    (!matches!(line.as_bytes()[indent..], [] | [b'{', b'%' | b'#', ..])).then_some(indent)
}

/// The columns that a character takes in a table or above an underline.
pub(super) fn columns(character: char) -> usize {
    match character {
        _ if character.is_ascii() => 1,
        // To docutils, other marks and invisible characters take a column.
        _ if canonical_combining_class(character) != 0 => 0,
        _ => character.width().unwrap_or(1).clamp(1, 2),
    }
}

/// Appends a file's text with `\n` after every line, spaces for tabs, and no trailing white space.
pub(super) fn normalise(pool: &mut View, text: &str, tab_width: usize) -> Span {
    let (start, mut at) = (pool.len(), 0);
    while at < text.len() {
        let rest = &text.as_bytes()[at..];
        let usual = memchr::memrchr(b'\n', &rest[..usual_length(rest)]).map_or(0, |last| last + 1);
        let line_end = memchr::memchr(b'\n', &rest[usual..]).map_or(rest.len(), |length| usual + length + 1);
        pool.copy(&text[at..at + usual], at as u32);
        normalise_unusual(pool, &text[at + usual..at + line_end], at + usual, tab_width);
        at += line_end;
    }
    Span::new(start, pool.len())
}

/// Up to the first trailing space, or the first byte that is neither printable ASCII nor `\n`.
fn usual_length(text: &[u8]) -> usize {
    const CHUNK: usize = 64;
    let is_unusual =
        |byte: u8, next: u8| (!(b' '..0x7f).contains(&byte) & (byte != b'\n')) | ((byte == b' ') & (next == b'\n'));
    // Without an early exit the test of a chunk is vectorised.
    let is_usual = |(bytes, next): &(&[u8; CHUNK], &[u8; CHUNK])| {
        !bytes.iter().zip(*next).fold(false, |found, (&byte, &next)| found | is_unusual(byte, next))
    };
    let shifted = text.get(1..).unwrap_or_default();
    let sound = CHUNK * text.as_chunks().0.iter().zip(shifted.as_chunks().0).take_while(is_usual).count();
    (sound..text.len()).find(|&at| is_unusual(text[at], text.get(at + 1).copied().unwrap_or(0))).unwrap_or(text.len())
}

/// `text` has at most one `\n`, at its end, but may hold other line ends.
fn normalise_unusual(pool: &mut View, text: &str, mut origin: usize, tab_width: usize) {
    let ends_line = |it| matches!(it, '\n' | '\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let line_feed = usize::from(text.ends_with("\r\n"));
    for line in text[..text.len() - line_feed].split_inclusive(ends_line) {
        let content = line.trim_end_matches(|it: char| it.is_whitespace() || ends_line(it));
        let (mut column, mut at) = (0, origin);
        for part in content.split_inclusive(['\t', '\u{b}', '\u{c}']) {
            let plain = part.trim_end_matches(['\t', '\u{b}', '\u{c}']);
            pool.copy(plain, at as u32);
            at += part.len();
            if plain.len() < part.len() {
                column += plain.chars().count();
                let width = if part.ends_with('\t') { tab_width - column % tab_width } else { 1 };
                pool.stand_in(&" ".repeat(width), Span::new(at - 1, at));
                column += width;
            }
        }
        origin += line.len();
        pool.stand_in("\n", Span::new(at, origin));
    }
}

impl Builder<'_> {
    /// A block's lines, moved left. They are copied only if they have to move.
    pub fn dedent(&mut self, block: Span, margin: Margin) -> Span {
        let text = self.text(block);
        let kept =
            if let Margin::Least = margin { 0 } else { lines(text, 0).next().map_or(0, |(line, _)| line.len() + 1) };
        let Some(below) = text.get(kept..).filter(|below| !below.is_empty()) else { return block };
        let mut parts = Vec::with_capacity(text.len() / TYPICAL_LINE + 2);
        parts.push(block.slice(Span::new(0, kept)));
        let mut least = None;
        for (line, span) in lines(below, block.start + kept as u32) {
            least = margin_of(line).into_iter().chain(least).min();
            match parts.last_mut() {
                Some(above) if !line.starts_with(' ') => above.end = (span.end + 1).min(block.end),
                _ => parts.push(Span { start: span.start, end: (span.end + 1).min(block.end) }),
            }
        }
        let width = if let Margin::Fixed(width) = margin { width } else { least.unwrap_or(0) };
        if width == 0 {
            return block;
        }
        for part in &mut parts[1..] {
            let line = self.tree.pool.text().as_bytes()[part.range()].iter();
            part.start += line.take(width).take_while(|&&byte| byte == b' ').count() as u32;
        }
        self.join(&parts)
    }

    pub fn without_margin(&mut self, block: Span) -> Span {
        self.dedent(block, Margin::Least)
    }

    /// Spans of the pool, in rising order, as one new span.
    pub fn join(&mut self, parts: &[Span]) -> Span {
        let start = self.tree.pool.len();
        if self.afford(parts) {
            self.tree.pool.repeat(parts);
        }
        Span::new(start, self.tree.pool.len())
    }

    /// Spans of the pool as one line of a new block.
    pub fn join_line(&mut self, parts: &[Span]) {
        self.join(parts);
        let end = parts.last().map_or(0, |&last| self.tree.pool.origin(last).end);
        self.tree.pool.stand_in("\n", Span { start: end, end });
    }

    /// Without blank lines above and without any line end below.
    pub fn trim(&self, block: Span) -> Span {
        let text = &self.tree.pool.text().as_bytes()[block.range()];
        let end = text.iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1);
        block.slice(Span::new(text[..end].iter().position(|&byte| byte != b'\n').unwrap_or(0), end))
    }
}
