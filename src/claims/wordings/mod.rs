//! The words and phrase patterns by which claims are recognised, compiled from the files in `rules/wordings/`.

mod compile;
pub mod examples;
pub mod file;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod matcher;
mod pattern;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::token::Token;
use crate::code::number_key;
use crate::config::embedded::{Embedded, Examples};
use crate::error::Mistake;
use crate::text::TextFile;
use file::Unit;
pub use matcher::Match;
use pattern::WordList;
pub use pattern::{Phrase, Slot};

/// Stands for a word in lower case, or for a mark.
pub type WordId = u32;

/// A number in a requirement.
#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    pub number: f64,
    /// A position in [`Wordings::units`].
    pub unit: Option<u16>,
}

/// What a pattern recognises.
#[derive(Debug, PartialEq, Eq)]
pub struct Reads {
    pub section: Section,
    pub kind: Box<str>,
    /// Empty when the kind has only one.
    pub form: Box<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Claims,
    Phrases,
    Context,
}

pub(super) struct Synonym {
    /// Its words, in lower case.
    pub in_prose: Vec<String>,
    pub in_code: String,
}

#[derive(Default)]
pub struct Wordings {
    words: FxHashMap<Box<str>, WordId>,
    lists: FxHashMap<String, Arc<WordList>>,
    numbers: FxHashMap<WordId, f64>,
    units: Vec<Unit>,
    unit_words: FxHashMap<WordId, u16>,
    /// By its first word, each phrase of prose that code may have another word for.
    pub(super) synonyms: FxHashMap<String, Vec<Synonym>>,
    pub(super) patterns: Vec<Phrase>,
}

impl Wordings {
    pub(super) fn word(&self, text: &str) -> Option<WordId> {
        match text.contains(|it: char| it.is_uppercase() || it == '’') {
            true => self.words.get(text.to_lowercase().replace('’', "'").as_str()).copied(),
            false => self.words.get(text).copied(),
        }
    }

    pub(super) fn number(&self, word: WordId) -> Option<f64> {
        self.numbers.get(&word).copied()
    }

    pub(super) fn unit(&self, word: WordId) -> Option<u16> {
        self.unit_words.get(&word).copied()
    }

    /// Whether one token is an entry of the list.
    pub(super) fn is(&self, list: &str, token: &Token) -> bool {
        self.length_of(list, std::slice::from_ref(token)).is_some()
    }

    /// Whether a word, which may come from an identifier, is an entry of the list.
    pub(super) fn lists(&self, list: &str, word: &str) -> bool {
        self.is(list, &Token { word: self.word(word), ..Token::default() })
    }

    /// How many tokens the longest entry of the list takes, at the start of `tokens`.
    pub(super) fn length_of(&self, list: &str, tokens: &[Token]) -> Option<usize> {
        tokens.first()?.word?;
        self.lists.get(list)?.lengths(tokens).max()
    }

    pub fn is_time(&self, quantity: Quantity) -> bool {
        quantity.unit.is_some_and(|unit| self.units[usize::from(unit)].seconds.is_some())
    }

    /// Each number by which code may write a quantity, in the form of [`crate::code::Amount::keys`].
    pub fn amounts(&self, Quantity { number, unit }: Quantity) -> Vec<String> {
        let Some(unit) = unit.map(|unit| &self.units[usize::from(unit)]) else {
            return vec![number_key(number), number_key(number) + " units"];
        };
        let Some(seconds) = unit.seconds.map(|seconds| seconds * number) else {
            return [1.0].iter().chain(&unit.times).map(|factor| number_key(number * factor)).collect();
        };
        let mut amounts = Vec::from([1.0, 1e3, 1e6, 1e9].map(|per_second| number_key(seconds * per_second)));
        // The 1 of "1 minute" stands everywhere in code, and hardly ever means that.
        amounts.extend((number > 2.0).then(|| number_key(number)));
        amounts.push(number_key(seconds) + " s");
        amounts
    }
}

/// The wordings of a run. The built-in ones are compiled only once a need is read.
#[derive(Default)]
pub struct LazyWordings {
    /// A project's own come first, so that their patterns win.
    files: Vec<(Arc<TextFile>, Option<&'static Embedded>)>,
    compiled: OnceLock<Wordings>,
}

impl LazyWordings {
    /// A project's own files are compiled now, to find their mistakes.
    pub fn new(own: Vec<Arc<TextFile>>, built_in: Vec<&'static Embedded>, examples: Examples) -> Result<Self, Mistake> {
        let has_own = !own.is_empty();
        let built_in = built_in.into_iter().map(|embedded| (embedded.file(examples), Some(embedded)));
        let files = own.into_iter().map(|file| (file, None)).chain(built_in).collect();
        let wordings = Self { files, compiled: OnceLock::new() };
        Ok(if has_own { Self { compiled: wordings.compile()?.into(), ..wordings } } else { wordings })
    }

    /// Each with whether it is built in.
    pub fn files(&self) -> impl Iterator<Item = (&Arc<TextFile>, bool)> {
        self.files.iter().map(|(file, embedded)| (file, embedded.is_some()))
    }

    pub fn get(&self) -> &Wordings {
        self.compiled
            .get_or_init(|| self.compile().expect("the built-in wordings are embedded, and a test compiles them"))
    }

    fn compile(&self) -> Result<Wordings, Mistake> {
        let read =
            self.files.iter().map(|(file, embedded)| embedded.map_or_else(|| compile::parse(file), |it| Ok(it.read())));
        compile::compile(self.files().map(|(file, _)| file), &read.collect::<Result<Vec<_>, _>>()?)
    }
}
