//! The strings in the code that give a quoted text, allowing for placeholders and for strings that are joined.

use std::sync::LazyLock;

use regex::Regex;

use super::{Found, Lookup};
use crate::code::{Fact, FactKind, Source};

/// A placeholder in a string or in a requirement, an escape, or a word.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let placeholder = r"%(?:\([a-z_]+\))?[-+#0-9.*]*[a-zA-Z]{1,3}|\$?\{[^{}]*\}|<[a-zA-Z_ -]+>|\.\.\.|…";
    Regex::new(&format!(r"(?<hole>{placeholder})|\\[a-z]|(?<word>[^\s\p{{P}}\p{{S}}]+)")).expect("the regex is fixed")
});

/// How many words one placeholder can stand for, how many strings make one message, and how far apart they stand.
const MAX_HOLE_WORDS: usize = 4;
const MAX_JOINED: usize = 8;
const MAX_GAP_BYTES: usize = 120;
const MAX_PIECES: usize = 80;

/// A word in lower case, or `None` for a placeholder.
type StringPiece = Option<String>;

impl<'a> Lookup<'a> {
    pub fn strings(self) -> Vec<Found<'a>> {
        let text = self.claim.value();
        let wanted = pieces(text);
        let words = Vec::from_iter(wanted.iter().flatten());
        let gives_it = |found: &Found| {
            let content = content(found.source, found.fact);
            if words.is_empty() {
                return content == text;
            }
            let lower = content.to_lowercase();
            if !words.iter().any(|word| lower.contains(*word)) {
                return false;
            }
            let (own, message) = (pieces(content).len(), message_from(found));
            // One word is found in many sentences by chance, so it has to be most of the string.
            let is_short = words.len() > 1 || own <= 3;
            is_short
                && (0..own).any(|start| {
                    fixed_words(&wanted, &message[start..])
                        .is_some_and(|fixed| 2 * fixed >= words.len().max(1) && fixed >= words.len().min(2))
                })
        };
        self.facts(FactKind::String).filter(gives_it).collect()
    }
}

fn content<'a>(source: &'a Source, string: &Fact) -> &'a str {
    source.slice(string.value().unwrap_or_default())
}

fn pieces(text: &str) -> Vec<StringPiece> {
    let piece = |found: regex::Captures| match found.name("word") {
        Some(word) => Some(Some(word.as_str().to_lowercase())),
        None => found.name("hole").map(|_| None),
    };
    PIECE.captures_iter(text).filter_map(piece).take(MAX_PIECES).collect()
}

/// The string, and the next ones of its statement. What the code puts between or after them is a placeholder.
fn message_from(found: &Found) -> Vec<StringPiece> {
    let source = found.source;
    let strings = &source.facts()[found.position..source.facts_of_kind(FactKind::String as u8).end];
    let mut message = Vec::new();
    for (index, string) in strings.iter().enumerate().take(MAX_JOINED) {
        message.extend(pieces(content(source, string)));
        let rest = &source.code()[string.span.end as usize..];
        let gap =
            strings.get(index + 1).and_then(|next| rest.get(..next.span.start.checked_sub(string.span.end)? as usize));
        if !rest.trim_start().starts_with([')', ';', '"', '\'']) {
            message.push(None);
        }
        if gap.is_none_or(|gap| gap.len() > MAX_GAP_BYTES || gap.contains([';', '{', '}'])) {
            break;
        }
    }
    message.truncate(2 * MAX_PIECES);
    message
}

/// If `message` starts with `wanted`, the most words that they can have in common.
fn fixed_words(wanted: &[StringPiece], message: &[StringPiece]) -> Option<usize> {
    // `best[i][j]` answers the question for `wanted[i..]` and `message[j..]`.
    let mut best = vec![vec![None; message.len() + 1]; wanted.len()];
    best.push(vec![Some(0); message.len() + 1]);
    for i in (0..wanted.len()).rev() {
        for j in (0..=message.len()).rev() {
            let spans = |length: usize| 0..=MAX_HOLE_WORDS.min(length);
            best[i][j] = match (&wanted[i], message.get(j)) {
                (None, _) => spans(message.len() - j).filter_map(|taken| best[i + 1][j + taken]).max(),
                (Some(_), Some(None)) => spans(wanted.len() - i).filter_map(|taken| best[i + taken][j + 1]).max(),
                (Some(word), Some(Some(other))) if word == other => best[i + 1][j + 1].map(|fixed| fixed + 1),
                _ => None,
            };
        }
    }
    best[0][0]
}
