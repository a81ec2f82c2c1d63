//! The words by which prose and code are found to speak of the same thing: "back-off" and `DEFAULT_BACKOFF_MAX`.

use std::cell::RefCell;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use super::wordings::Wordings;
use crate::text::{name_parts, words};

/// Code shortens words, as in `len` and `buf`. A shorter start than this fits too many.
const SHORTEST_ABBREVIATION: usize = 3;

/// The stems of a text's words that carry meaning, with those inside its identifiers.
#[derive(Debug, Default)]
pub struct Terms(Vec<String>);

impl Terms {
    pub fn of_code(text: &str, wordings: &Wordings) -> Self {
        let parts = words(text).flat_map(|(_, word)| name_parts(word));
        Self::of_words(parts.filter(|part| part.len() > 1 && !wordings.lists("filler", part)))
    }

    /// With the words that code may use for what the prose says.
    pub fn of_prose(text: &str, wordings: &Wordings) -> Self {
        let spaced = format!(" {} ", Vec::from_iter(words(text).map(|(_, word)| word.to_lowercase())).join(" "));
        let is_said = |synonyms: &&Vec<String>| synonyms.iter().any(|synonym| spaced.contains(synonym));
        let implied = wordings.synonyms.iter().filter(|(_, synonyms)| is_said(synonyms)).map(|(word, _)| word.clone());
        let joined = text
            .split_whitespace()
            .filter(|it| it.contains('-'))
            .map(|it| it.to_lowercase().replace(|it: char| !it.is_alphanumeric(), ""));
        let mut terms = Self::of_words(implied.chain(joined));
        terms.0.append(&mut Self::of_code(text, wordings).0);
        terms.0.sort_unstable();
        terms.0.dedup();
        terms
    }

    fn of_words(words: impl Iterator<Item = String>) -> Self {
        let mut stems = Vec::from_iter(words.map(|word| stem(&word)));
        stems.sort_unstable();
        stems.dedup();
        Self(stems)
    }

    pub fn has(&self, word: &str) -> bool {
        self.has_stem(&stem(word))
    }

    /// How many of the other's terms are among these.
    pub fn shared_with(&self, other: &Self) -> usize {
        other.0.iter().filter(|stem| self.has_stem(stem)).count()
    }

    pub(super) fn stems(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub(super) fn has_stem(&self, stem: &str) -> bool {
        let shortens = |short: &str, long: &str| {
            short.len() >= SHORTEST_ABBREVIATION && long.starts_with(short) && !short.starts_with(char::is_numeric)
        };
        self.0
            .iter()
            .any(|own| own == stem || shortens(stem, own) || own.len() > SHORTEST_ABBREVIATION && shortens(own, stem))
    }
}

/// The same few hundred words come up again and again, so each worker remembers them.
fn stem(word: &str) -> String {
    thread_local!(static STEMS: RefCell<FxHashMap<String, String>> = RefCell::default());
    STEMS.with_borrow_mut(|stems| {
        if !stems.contains_key(word) {
            stems.insert(word.to_owned(), Stemmer::create(Algorithm::English).stem(word).into_owned());
        }
        stems[word].clone()
    })
}
