//! What makes a finding the same one after the text around it has changed.

use std::fmt;

use sha1_smol::Sha1;

use crate::code::Language;
use crate::diagnostic::Diagnostic;
use crate::text::Place;

const MAX_QUOTED_CHARACTERS: usize = 120;
/// Besides those of the languages that we parse.
const FILE_SUFFIXES: &[&str] =
    &["adb", "ads", "cs", "inc", "json", "kt", "md", "php", "rb", "rst", "sh", "swift", "toml", "txt", "yaml", "yml"];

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

    /// Also tells apart the operators, dotted names and quoted values of the message, as a baseline must. GitLab's
    /// fingerprints do without, so that they stay what they were.
    pub fn exact(self, message: &str) -> Self {
        let mut hash = Sha1::from(self.0.bytes());
        for detail in details(message) {
            hash.update(detail.as_bytes());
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

/// What [`lasting_words`] leaves out although it does not change when things move.
fn details(message: &str) -> impl Iterator<Item = &str> {
    let quoted = message.split('"').skip(1).step_by(2);
    let words = message.split(|c: char| c.is_whitespace() || ",;()`'\"".contains(c));
    let is_operator = |word: &str| word.contains(['=', '<', '>']) && word.chars().all(|c| "=!<>".contains(c));
    let is_dotted_name = |word: &str| word.contains('.') && word.contains(char::is_alphabetic) && !is_path(word);
    let words = words.map(|word| word.trim_end_matches(['.', ':']));
    quoted.chain(words.filter(move |word| is_operator(word) || is_dotted_name(word)))
}

/// It has a folder, a line number, or the suffix of a file.
fn is_path(word: &str) -> bool {
    let has_suffix = word.rsplit_once('.').is_some_and(|(_, suffix)| FILE_SUFFIXES.contains(&suffix));
    word.contains(['/', ':']) || has_suffix || Language::of_path(word).is_some()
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
        let identity = |message| Identity::new("a.b", None, "a.rst", message, "x").exact(message);
        identity(first) == identity(second)
    }

    #[test]
    fn lines_and_paths_in_a_message_may_change_but_names_may_not() {
        assert!(same("REQ_1 is also in a.rst:3 (line 3).", "REQ_1 is also in docs/b.rst:14 (line 14)."));
        assert!(!same("REQ_1 lacks `status`.", "REQ_1 lacks `safety`."));
        assert!(!same("no REQ_1", "no REQ_2"));
    }

    #[test]
    fn operators_and_dotted_words_may_not_change() {
        assert!(same("the code has x < 3 in pump.py", "the code has x < 4 in src/valve.py"));
        assert!(!same("the code has x < 3", "the code has x <= 3"));
        assert!(!same(r#"the code has x == "a/b""#, r#"the code has x == "c/d""#));
        assert!(!same("it raises errors.Late", "it raises errors.Jammed"));
    }
}
