//! The inline grammar, and the delimiters that it finds.

use pest::Parser;

use super::boundary::{may_follow, may_precede};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rst_inline.pest"]
struct InlineGrammar;

/// Bytes between two delimiters, for reserving memory.
const TYPICAL_DISTANCE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Backticks,
    Asterisks,
    Underscores,
    Bars,
    Role,
    FootnoteReference,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
    let mut found = match memchr::memchr2(b'`', b'*', bytes) {
        Some(first) => {
            let from = word_start(text, first);
            usual_text_delimiters(text, from).unwrap_or_else(|| parse(Rule::text_delimiters, text, from))
        }
        None => Vec::new(),
    };
    if let Some(first) = memchr::memchr2_iter(b'_', b'|', bytes).find(is_link_delimiter) {
        found.extend(parse(Rule::link_delimiters, text, word_start(text, first)));
        found.sort_by_key(|delimiter| delimiter.start);
    }
    found
}

fn word_start(text: &str, inside: usize) -> usize {
    text.as_bytes()[..inside].iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)
}

fn parse(entry: Rule, text: &str, from: usize) -> Vec<Delimiter> {
    let pairs = InlineGrammar::parse(entry, &text[from..]).into_iter().flatten();
    let delimiters = pairs.filter_map(|pair| {
        let mark = match pair.as_rule() {
            Rule::backticks => Mark::Backticks,
            Rule::asterisks => Mark::Asterisks,
            Rule::underscores => Mark::Underscores,
            Rule::bars => Mark::Bars,
            Rule::role => Mark::Role,
            Rule::footnote_reference => Mark::FootnoteReference,
            _ => return None,
        };
        Some(Delimiter { mark, start: from + pair.as_span().start(), end: from + pair.as_span().end() })
    });
    delimiters.collect()
}

/// Spares the grammar the texts in which each colon starts either a role such as `:py:func:` or no name at all.
/// A property test holds that the two agree.
fn usual_text_delimiters(text: &str, mut at: usize) -> Option<Vec<Delimiter>> {
    let (bytes, mut found) = (text.as_bytes(), Vec::with_capacity((text.len() - at) / TYPICAL_DISTANCE + 3));
    while let Some(distance) = memchr::memchr3(b'`', b'*', b':', &bytes[at..]) {
        let (start, rest) = (at + distance, &bytes[at + distance..]);
        let run_of = |is_part: fn(&u8) -> bool| rest.iter().take_while(|byte| is_part(byte)).count();
        let (mark, length) = match rest {
            [b'`', ..] => (Mark::Backticks, run_of(|byte| *byte == b'`')),
            [b'*', ..] => (Mark::Asterisks, run_of(|byte| *byte == b'*')),
            [_, next, ..] if next.is_ascii_alphanumeric() || !next.is_ascii() => {
                let length = run_of(|byte| byte.is_ascii_lowercase() || *byte == b':');
                let is_role = rest[length - 1..].starts_with(b":`") && !rest[..length].windows(2).any(|it| it == b"::");
                (is_role.then_some(Mark::Role)?, length)
            }
            _ => {
                at = start + 1;
                continue;
            }
        };
        at = start + length;
        found.push(Delimiter { mark, start, end: at });
    }
    Some(found)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_grammar_agrees_on_the_usual_delimiters(text in "([`*: aB1é_.-]|:a:`|:a|:`){0,9}") {
            if let Some(usual) = usual_text_delimiters(&text, 0) {
                prop_assert_eq!(usual, parse(Rule::text_delimiters, &text, 0));
            }
        }
    }
}
