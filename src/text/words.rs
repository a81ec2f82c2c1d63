//! Words and sentences.

use std::ops::Range;

use heck::ToSnakeCase;

use super::Span;

/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 6] = ["e.g", "i.e", "cf", "vs", "approx", "incl"];

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Each run of letters, digits and underscores, with its offset.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty());
    words.map(|word| (Span::of_slice(text, word).range().start, word))
}

/// The words of an identifier in lower case: `kMaxHTTPSize` has `k`, `max`, `http` and `size`.
pub fn name_parts(name: &str) -> Vec<String> {
    // To convert a name is slow, and one with a single letter case after its initial has its words apart already.
    let is_mixed = name.contains(char::is_lowercase) && name.chars().skip(1).any(char::is_uppercase);
    let snake = if is_mixed || !name.is_ascii() { name.to_snake_case() } else { name.to_ascii_lowercase() };
    let is_separator = |it: char| it.is_ascii() && !it.is_ascii_alphanumeric();
    snake.split(is_separator).filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

/// Whether a name is spelt as constants are: `MAX_SIZE` or `kMaxSize`.
pub fn is_constant_name(name: &str) -> bool {
    let is_capitals = name.len() > 1 && name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    is_capitals || name.strip_prefix('k').is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// The last part of `a.b`, `a::b` or `a->b`.
pub fn last_segment(path: &str) -> &str {
    path.rsplit(['.', ':', '>', '#']).next().unwrap_or(path)
}

/// The text trimmed, with one space for each run of white space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The sentence around `offset`, with its full stop. A line end ends one if `by_line`.
pub fn sentence(text: &str, offset: usize, by_line: bool) -> Range<usize> {
    let ends_at = |at: &usize| match text.as_bytes()[*at] {
        b'\n' => by_line,
        b'.' | b'!' | b'?' => {
            // Sought only before white space, or each dot of `a.b.c...` would scan all that precedes it.
            let last_word = || text[..*at].rsplit([' ', '\n', '(']).next().unwrap_or_default();
            text[at + 1..].chars().next().is_none_or(char::is_whitespace)
                && !ABBREVIATIONS.iter().any(|short| short.eq_ignore_ascii_case(last_word()))
        }
        _ => false,
    };
    let skip_blank = |from: usize| text.len() - text[from..].trim_start().len();
    let offset = skip_blank(offset);
    let start = skip_blank((0..offset).rev().find(ends_at).map_or(0, |at| at + 1));
    start..(offset..text.len()).find(ends_at).map_or(text.len(), |at| at + 1)
}

/// `1 file`, `1,251 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_runs_past_abbreviations_and_dotted_names() {
        let text = "One. It logs, e.g. to a.log, all errors. Three\nFour";
        let second = sentence(text, text.find("all").unwrap(), true);
        assert_eq!(&text[second.clone()], "It logs, e.g. to a.log, all errors.");
        assert_eq!(&text[sentence(text, second.end, true)], "Three\n");
        assert_eq!(&text[sentence(text, text.len(), true)], "Four");
    }
}
