//! What makes a finding the same one after the text around it has changed.

use std::fmt;

use sha1_smol::Sha1;

use crate::diagnostic::Diagnostic;
use crate::text::Place;

const MAX_QUOTED_CHARACTERS: usize = 120;

/// Stored baselines depend on what goes into this.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity(sha1_smol::Digest);

impl Identity {
    pub fn of(diagnostic: &Diagnostic) -> Self {
        let Diagnostic { rule, need_id, place, message, .. } = diagnostic;
        Self::new(rule, need_id.as_deref(), place.path(), message, &quoted_text(place))
    }

    pub fn new(rule: &str, need_id: Option<&str>, file: &str, message: &str, text: &str) -> Self {
        let mut hash = Sha1::new();
        for part in [rule, need_id.unwrap_or(file), text].into_iter().chain(lasting_words(message)) {
            hash.update(part.as_bytes());
            hash.update(b"\0");
        }
        Self(hash.digest())
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A message without its line numbers, counts and paths, which change when things move.
fn lasting_words(message: &str) -> impl Iterator<Item = &str> {
    let is_path = |word: &&str| word.contains(['/', '.']);
    let words = message.split(|c: char| c.is_whitespace() || ",;:()`'\"".contains(c));
    let words = words.map(|word| word.trim_end_matches('.'));
    words.filter(|word| word.contains(char::is_alphabetic)).filter(move |word| !is_path(word))
}

/// The underlined text. Punctuation or white space alone does not tell one fault from the next, so then it is the line.
pub fn quoted_text(place: &Place) -> String {
    let text = match place.text() {
        marked if marked.contains(char::is_alphanumeric) => marked,
        _ => place.file.slice(place.file.line_span(place.line())),
    };
    let spaced = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
    spaced.skip(1).take(MAX_QUOTED_CHARACTERS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(first: &str, second: &str) -> bool {
        Identity::new("a.b", None, "a.rst", first, "x") == Identity::new("a.b", None, "a.rst", second, "x")
    }

    #[test]
    fn lines_and_paths_in_a_message_may_change_but_names_may_not() {
        assert!(same("REQ_1 is also in a.rst:3 (line 3).", "REQ_1 is also in docs/b.rst:14 (line 14)."));
        assert!(!same("REQ_1 lacks `status`.", "REQ_1 lacks `safety`."));
        assert!(!same("no REQ_1", "no REQ_2"));
    }
}
