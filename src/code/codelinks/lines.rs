//! The comment lines of a traced file, also in the languages that we have no grammar for.

use std::sync::Arc;

use crate::code::Source;
use crate::code::comments::comment_lines;
use crate::text::{Place, Span, TextFile};

/// One line of a comment, with what opens the comment and without what closes it.
pub struct TracedLine<'a> {
    pub text: &'a str,
    pub start: u32,
    pub in_docstring: bool,
}

impl TracedLine<'_> {
    /// Where `part`, which is a slice of the text, stands.
    pub fn place_of(&self, part: &str, file: &Arc<TextFile>) -> Place {
        Place::new(file, Span { start: self.start, end: self.start }.slice(Span::of_slice(self.text, part)))
    }
}

/// `opener` starts a comment that runs to the end of its line.
pub fn of<'a>(source: &'a Source, opener: &str) -> Vec<TracedLine<'a>> {
    let whole = source.text();
    let line =
        |text: &'a str, in_docstring| TracedLine { text, start: Span::of_slice(whole, text).start, in_docstring };
    if source.language().is_some() && !source.is_too_large() {
        let without_prefix = |text: &'a str| {
            Some(text.trim_start_matches(['r', 'R', 'u', 'U'])).filter(|it| it.starts_with(['"', '\''])).unwrap_or(text)
        };
        let lines = comment_lines(source).into_iter();
        return lines
            .map(|it| line(if it.in_docstring { without_prefix(it.text) } else { it.text }, it.in_docstring))
            .collect();
    }
    let mut is_in_block = false;
    let comments = whole.lines().filter_map(|text| {
        let comment = if is_in_block { text } else { &text[comment_start(text, opener)?..] };
        let is_block = is_in_block || comment.starts_with("/*");
        let closed = comment.split_once("*/").filter(|_| is_block);
        is_in_block = is_block && closed.is_none();
        Some(line(closed.map_or(comment, |(inside, _)| inside).trim_end(), false))
    });
    comments.collect()
}

/// Where a comment starts on a line of code, outside any quotes.
fn comment_start(line: &str, opener: &str) -> Option<usize> {
    let (mut quote, mut previous) = (None, ' ');
    for (at, character) in line.char_indices() {
        let opens = match opener {
            "#" => character == '#' && previous.is_whitespace(),
            _ => line[at..].starts_with("//") || line[at..].starts_with("/*"),
        };
        match quote {
            None if opens => return Some(at),
            // An apostrophe in plain YAML text opens nothing.
            None if matches!(character, '"' | '\'') && !previous.is_alphanumeric() => quote = Some(character),
            Some(closer) if character == closer && previous != '\\' => quote = None,
            _ => {}
        }
        previous = character;
    }
    None
}
