//! The lines of a file's comments, for the searches that look into them.

use super::{FactKind, Source};
use crate::text::Span;

/// What starts a comment line in most of the languages that have no grammar here.
const COMMON_OPENERS: [&str; 7] = ["#", "//", "/*", "*", "--", ";", "%"];
const CLOSERS: [&str; 3] = ["*/", "\"\"\"", "'''"];

/// One line of a comment, without what closes the comment.
pub struct CommentLine<'a> {
    pub text: &'a str,
    pub start: u32,
    /// The function that the comment stands in or above.
    pub function: Option<&'a str>,
    pub in_docstring: bool,
}

impl CommentLine<'_> {
    /// Where `part`, which is a slice of [`Self::text`], stands in the file.
    pub fn span_of(&self, part: &str) -> Span {
        Span { start: self.start, end: self.start }.slice(Span::of_slice(self.text, part))
    }
}

/// In the order of the file. Without a syntax tree, only lines that are nothing but a comment are found.
pub fn comment_lines(source: &Source) -> Vec<CommentLine<'_>> {
    let Ok(file) = source.file() else { return Vec::new() };
    if source.language().is_none() || source.is_too_large() {
        let is_comment = |line: &CommentLine| COMMON_OPENERS.iter().any(|it| line.text.trim_start().starts_with(it));
        return lines(&file.text, 0).filter(is_comment).collect();
    }
    let comments = source.facts_of(FactKind::Comment).iter().chain(source.facts_of(FactKind::Docstring));
    let mut all: Vec<_> = comments
        .flat_map(|fact| {
            let (function, in_docstring) = (source.parsed().scope_of(fact), fact.kind == FactKind::Docstring);
            lines(file.slice(fact.span), fact.span.start).map(move |line| CommentLine {
                function,
                in_docstring,
                ..line
            })
        })
        .collect();
    all.sort_by_key(|line| line.start);
    all
}

fn lines(comment: &str, mut next_start: u32) -> impl Iterator<Item = CommentLine<'_>> {
    comment.split_inclusive(['\n', '\r']).map(move |line| {
        let start = next_start;
        next_start += line.len() as u32;
        let line = line.trim_end();
        let text = CLOSERS.iter().find_map(|closer| line.strip_suffix(closer)).unwrap_or(line);
        CommentLine { text: text.trim_end(), start, function: None, in_docstring: false }
    })
}

/// Whether `text` is only the punctuation that opens or continues a comment.
pub fn is_decoration(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

/// Whether a word is more likely an ID than a word of a sentence.
pub fn looks_like_id(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && (word.contains(|it: char| it == '_' || it.is_ascii_digit())
            || word.len() > 3 && !word.contains(char::is_lowercase))
}
