//! Which characters may stand next to inline markup.

use pest::unicode::{
    CLOSE_PUNCTUATION, DASH_PUNCTUATION, FINAL_PUNCTUATION, INITIAL_PUNCTUATION, OPEN_PUNCTUATION, OTHER_PUNCTUATION,
};

/// An opening character and a closing one that goes with it, in some language.
const QUOTES: [&str; 22] = [
    "\"\"", "''", "()", "<>", "[]", "{}", "«»", "»«", "»»", "‘’", "‘‚", "’’", "‚‘", "‚’", "“”", "“„", "””", "„“", "„”",
    "‹›", "›‹", "››",
];

pub(super) fn may_precede(character: char) -> bool {
    match character.is_ascii() {
        true => matches!(character, ' ' | '\n' | '"' | '\'' | '(' | '<' | '[' | '{' | '-' | '/' | ':'),
        false => OPEN_PUNCTUATION(character) || separates(character),
    }
}

pub(super) fn may_follow(character: char) -> bool {
    match character.is_ascii() {
        true => matches!(
            character,
            ' ' | '\n' | '"' | '\'' | ')' | '>' | ']' | '}' | '-' | '/' | ':' | '\\' | '.' | ',' | ';' | '!' | '?'
        ),
        false => CLOSE_PUNCTUATION(character) || matches!(character, '‚' | '„') || separates(character),
    }
}

fn separates(character: char) -> bool {
    character.is_whitespace()
        || [DASH_PUNCTUATION, OTHER_PUNCTUATION, INITIAL_PUNCTUATION, FINAL_PUNCTUATION].iter().any(|is| is(character))
}

/// Whether a delimiter between these two is only being mentioned, as in `"*"`.
pub(super) fn is_quoted(before: char, after: char) -> bool {
    // Beyond ASCII, a closing bracket has the code point after its opening one.
    !before.is_whitespace()
        && (QUOTES.iter().any(|pair| pair.chars().eq([before, after]))
            || (OPEN_PUNCTUATION(before) && CLOSE_PUNCTUATION(after) && matches!(after as i64 - before as i64, 1 | 2)))
}

pub(super) fn is_escaped(text: &str, at: usize) -> bool {
    text.as_bytes()[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}
