//! Splits code into tokens. It asks the grammar only where comments and strings are, so that an upgrade changes little.

use std::borrow::Cow;

use crate::code::{FactKind, Source};
use crate::text::{Span, is_word_character};

/// The signs of several characters that the rules about layout tell apart. Any other character is a sign of its own.
const LONG_SIGNS: [&str; 11] = ["=>", "->", "::", "==", "!=", "<=", ">=", "&&", "||", "..", "++"];

/// The languages, as far as their layout differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CodeStyle {
    Python,
    Rust,
    /// With C++.
    C,
    Java,
    Go,
    /// With TypeScript.
    JavaScript,
    /// A language without a grammar, whose comments count as code.
    Other,
}

impl CodeStyle {
    pub fn of(source: &Source) -> Self {
        match source.language().map(|language| language.name) {
            Some("Python") => Self::Python,
            Some("Rust") => Self::Rust,
            Some("C" | "C++") => Self::C,
            Some("Java") => Self::Java,
            Some("Go") => Self::Go,
            Some("JavaScript" | "TypeScript") => Self::JavaScript,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeTokenKind {
    Word,
    Number,
    /// Its text is its prefix, one quote, and its content.
    String,
    Sign,
}

#[derive(Clone, Debug)]
pub struct CodeToken<'a> {
    pub kind: CodeTokenKind,
    pub text: Cow<'a, str>,
    /// How far it is indented, if it is the first of its line.
    pub indent: Option<usize>,
}

impl CodeToken<'_> {
    pub fn sign(text: &'static str) -> Self {
        Self { kind: CodeTokenKind::Sign, text: text.into(), indent: None }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub fn opens(&self) -> bool {
        self.is_any(&["(", "[", "{"])
    }

    pub fn closes(&self) -> bool {
        self.is_any(&[")", "]", "}"])
    }
}

pub fn tokens(source: &Source, span: Span) -> Vec<CodeToken<'_>> {
    let (code, dialect) = (source.code(), CodeStyle::of(source));
    let mut strings = source.facts_within(FactKind::String, span).map(|(_, fact)| fact.span).peekable();
    let (mut tokens, mut at) = (Vec::new(), span.start as usize);
    let mut line_start = Some(code[..at].trim_end_matches([' ', '\t']).len());
    while let Some((rest, first)) = code.get(at..span.end as usize).and_then(|it| Some((it, it.chars().next()?))) {
        if first == '\\' && rest[1..].starts_with(['\n', '\r']) {
            at += if rest[1..].starts_with("\r\n") { 3 } else { 2 };
            continue;
        }
        if first.is_whitespace() {
            at += first.len_utf8();
            line_start = if matches!(first, '\n' | '\r') { Some(at) } else { line_start };
            continue;
        }
        while strings.next_if(|string| (string.start as usize) < at).is_some() {}
        let string = strings.next_if(|string| string.start as usize == at && string.end <= span.end);
        let (kind, length) = match string.map(|it| it.len()).filter(|&length| length > 0) {
            Some(length) => (CodeTokenKind::String, length),
            None => next_token(rest, first, dialect),
        };
        let text = match (kind, &rest[..length]) {
            (CodeTokenKind::String, written) => plain_string(written, dialect).into(),
            (CodeTokenKind::Number, written) => written.replace('_', "").to_lowercase().into(),
            (_, written) => written.into(),
        };
        tokens.push(CodeToken { kind, text, indent: line_start.take().map(|start| at - start) });
        at += length;
    }
    tokens
}

/// The kind and the length of the token at the start of `rest`.
fn next_token(rest: &str, first: char, dialect: CodeStyle) -> (CodeTokenKind, usize) {
    if is_word_character(first) {
        let kind = if first.is_ascii_digit() { CodeTokenKind::Number } else { CodeTokenKind::Word };
        return (kind, rest.find(|it| !is_word_character(it)).unwrap_or(rest.len()));
    }
    // In Rust, a single quote may start a lifetime.
    let is_quote = first == '"' || first == '\'' && (dialect != CodeStyle::Rust || rest.starts_with("' '"));
    if let Some(length) = is_quote.then(|| quoted_length(rest, first)).flatten() {
        return (CodeTokenKind::String, length);
    }
    let long = LONG_SIGNS.iter().find(|sign| rest.starts_with(**sign));
    (CodeTokenKind::Sign, long.map_or(first.len_utf8(), |sign| sign.len()))
}

/// For a string that the grammar gives no fact for. It has to end on its line.
fn quoted_length(rest: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    let mut line = rest.char_indices().skip(1).take_while(|(_, it)| !matches!(it, '\n' | '\r'));
    let (end, _) = line.find(|&(_, character)| {
        let closes = character == quote && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    })?;
    Some(end + 1)
}

/// The same for every way to quote one text, and for all line ends.
fn plain_string(written: &str, dialect: CodeStyle) -> String {
    let is_quote = |it: char| matches!(it, '"' | '\'' | '`');
    let (prefix, quoted) = written.split_at(written.find(is_quote).unwrap_or(0));
    let is_triple = quoted.len() >= 6 && (quoted.starts_with("\"\"\"") || quoted.starts_with("'''"));
    let quotes = if is_triple { 3 } else { 1 };
    let content = quoted.get(quotes..quoted.len().saturating_sub(quotes)).unwrap_or(quoted);
    let has_one_kind = matches!(dialect, CodeStyle::Python | CodeStyle::JavaScript);
    let quote = quoted.chars().next().filter(|&it| !has_one_kind || it == '`').unwrap_or('"');
    let content = content.replace("\\'", "'").replace("\\\"", "\"").replace("\r\n", "\n").replace('\r', "\n");
    format!(
        "{}{quote}{content}",
        prefix.to_lowercase().trim_start_matches(|it| it == 'u' && dialect == CodeStyle::Python)
    )
}
