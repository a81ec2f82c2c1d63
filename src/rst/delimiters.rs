//! The inline grammar, and the delimiters that it finds.

use pest::{Parser, Token};

use super::boundary::{may_follow, may_precede};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rst_inline.pest"]
struct InlineGrammar;

/// Bytes between two delimiters, for reserving memory.
const TYPICAL_DISTANCE: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Backticks,
    Asterisks,
    Underscores,
    Bars,
    Role,
    FootnoteReference,
}

#[derive(Clone, Copy)]
pub(super) struct Delimiter {
    pub mark: Mark,
    pub start: usize,
    pub end: usize,
}

/// Each entry point of the grammar runs only from the first word in which it has something to find.
pub(super) fn delimiters(text: &str) -> Vec<Delimiter> {
    let bytes = text.as_bytes();
    let is_link_delimiter = |&at: &usize| match (bytes[at], text[at + 1..].chars().next()) {
        (b'_', Some('`')) => text[..at].chars().next_back().is_none_or(may_precede),
        (b'_', Some(next)) => may_follow(next),
        _ => true,
    };
    let mut found = Vec::new();
    if let Some(first) = memchr::memchr2(b'`', b'*', bytes) {
        find_delimiters(Rule::text_delimiters, text, first, &mut found);
    }
    if let Some(first) = memchr::memchr2_iter(b'_', b'|', bytes).find(is_link_delimiter) {
        find_delimiters(Rule::link_delimiters, text, first, &mut found);
        found.sort_by_key(|delimiter| delimiter.start);
    }
    found
}

fn find_delimiters(entry: Rule, text: &str, first: usize, found: &mut Vec<Delimiter>) {
    let from = text.as_bytes()[..first].iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
    let Ok(pairs) = InlineGrammar::parse(entry, &text[from..]) else { return };
    found.reserve((text.len() - from) / TYPICAL_DISTANCE + 3);
    let [a, b, c] = if entry == Rule::text_delimiters { *b"`:*" } else { *b"_|[" };
    let (bytes, mut start) = (text.as_bytes(), from);
    for token in pairs.tokens() {
        let Token::End { rule: Rule::text_delimiter | Rule::link_delimiter, pos } = token else { continue };
        let end = from + pos.pos();
        start += memchr::memchr3(a, b, c, &bytes[start..end]).unwrap_or(0);
        split_token(&bytes[..end], start, found);
        start = end;
    }
}

/// Adds the delimiters of the token that runs from `start` to the end of `text`.
fn split_token(text: &[u8], mut start: usize, found: &mut Vec<Delimiter>) {
    if text[start] == b':' {
        let end = text[start..].iter().position(|&byte| byte == b'`').map_or(text.len(), |length| start + length);
        if let [b':', _, .., b':'] = text[start..end] {
            found.push(Delimiter { mark: Mark::Role, start, end });
        }
        start = end;
    }
    let (mark, byte) = match text[start..] {
        [b'`', ..] => (Mark::Backticks, b'`'),
        [b'*', ..] => (Mark::Asterisks, b'*'),
        [b'_', ..] => (Mark::Underscores, b'_'),
        [b'|', ..] => (Mark::Bars, b'|'),
        [b'[', _, ..] => return found.push(Delimiter { mark: Mark::FootnoteReference, start, end: text.len() }),
        _ => return,
    };
    let end = start + text[start..].iter().take_while(|&&it| it == byte).count();
    found.push(Delimiter { mark, start, end });
    let closing = text[end..].iter().rev().take_while(|&&it| it == byte).count();
    if closing > 0 {
        found.push(Delimiter { mark, start: text.len() - closing, end: text.len() });
    }
}
