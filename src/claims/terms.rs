//! The words by which prose and code are found to speak of the same thing: "back-off" and `DEFAULT_BACKOFF_MAX`.

use std::cell::RefCell;
use std::rc::Rc;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use super::wordings::Wordings;
use crate::text::{name_parts, words};

/// Code shortens words, as in `len` and `buf`. A shorter start than this fits too many.
const SHORTEST_ABBREVIATION: usize = 3;

type StemmedParts = Rc<[(String, String)]>;

/// The stems of a text's words that carry meaning, with those inside its identifiers.
#[derive(Debug, Default)]
pub struct Terms(Vec<String>);

impl Terms {
    pub fn of_code(text: &str, wordings: &Wordings) -> Self {
        let mut stems = Vec::new();
        for (_, word) in words(text) {
            let parts = parts_of(word);
            stems
                .extend(parts.iter().filter(|(part, _)| !wordings.lists("filler", part)).map(|(_, stem)| stem.clone()));
        }
        Self::of_stems(stems)
    }

    /// With the words that code may use for what the prose says.
    pub fn of_prose(text: &str, wordings: &Wordings) -> Self {
        let said = Vec::from_iter(words(text).map(|(_, word)| word.to_lowercase()));
        let synonyms_at = |at: usize| {
            let (rest, alike) = (&said[at..], wordings.synonyms.get(&said[at]));
            alike.into_iter().flatten().filter(move |synonym| rest.starts_with(&synonym.in_prose))
        };
        let implied = (0..said.len()).flat_map(synonyms_at).map(|synonym| synonym.in_code.clone());
        let joined = text
            .split_whitespace()
            .filter(|it| it.contains('-'))
            .map(|it| it.to_lowercase().replace(|it: char| !it.is_alphanumeric(), ""));
        let mut stems = Self::of_code(text, wordings).0;
        stems.extend(implied.chain(joined).map(|word| stem(&word)));
        Self::of_stems(stems)
    }

    fn of_stems(mut stems: Vec<String>) -> Self {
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

/// The parts of a name that are longer than a letter, each with its stem. Each worker remembers those that it has seen.
fn parts_of(name: &str) -> StemmedParts {
    const MAX_KEPT: usize = 10_000;
    thread_local!(static PARTS: RefCell<FxHashMap<String, StemmedParts>> = RefCell::default());
    PARTS.with_borrow_mut(|known| {
        if let Some(parts) = known.get(name) {
            return Rc::clone(parts);
        }
        if known.len() >= MAX_KEPT {
            known.clear();
        }
        let parts = name_parts(name).into_iter().filter(|part| part.len() > 1);
        let parts = StemmedParts::from_iter(parts.map(|part| (part.clone(), stem(&part))));
        Rc::clone(known.entry(name.to_owned()).or_insert(parts))
    })
}

/// The same few hundred words come up again and again, so each worker remembers them.
fn stem(word: &str) -> String {
    thread_local!(static STEMS: RefCell<FxHashMap<String, String>> = RefCell::default());
    STEMS.with_borrow_mut(|stems| {
        stems.get(word).cloned().unwrap_or_else(|| {
            let stem = Stemmer::create(Algorithm::English).stem(word).into_owned();
            stems.entry(word.to_owned()).or_insert(stem).clone()
        })
    })
}
