//! A phrase pattern as the matcher runs it.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Reads, WordId};
use crate::claims::token::{Class, Classes, Token};
use crate::config::yaml::Key;
use crate::text::{TextFile, named_enum};

named_enum! {
    /// What a part of a sentence is to a claim.
    pub enum Slot {
        Name = "name",
        Value = "value",
        /// The constant or variable that a value or a bound belongs to.
        About = "about",
        /// The items of a list that is one claim as a whole.
        Members = "members",
    }
}

pub struct Phrase {
    pub reads: Arc<Reads>,
    pub(super) elements: Vec<Element>,
    /// A sentence must have a token for each of these. Most patterns are ruled out by that alone.
    pub(super) required: Vec<Single>,
    /// What every match starts with, where that is known.
    pub(super) opening: Option<Single>,
    /// Where it is written.
    pub(super) file: Arc<TextFile>,
    pub(super) path: Vec<Key>,
}

#[derive(Clone)]
pub(super) enum Element {
    Single(Single),
    Choice(Vec<Vec<Element>>),
    Optional(Vec<Element>),
    /// Takes no token, and holds where its elements do not match.
    Not(Vec<Element>),
    /// `several` takes a list such as "A, B or C".
    Slot {
        slot: Slot,
        filler: Single,
        several: bool,
    },
    /// The words that are the claim's text.
    Marked(Vec<Element>),
    /// Up to a few words of the same clause.
    ShortGap,
    /// Any tokens of the sentence.
    LongGap,
    /// The start of the sentence or of a clause.
    Start,
    End,
}

/// One token of some class, or one entry of some list.
#[derive(Clone, Default)]
pub(super) struct Single {
    classes: Classes,
    words: Vec<WordId>,
    lists: Vec<Arc<WordList>>,
    /// The words, and the first of each entry of the lists. Most tokens are ruled out by this alone.
    first_words: FixedBitSet,
}

impl Single {
    pub fn of_class(class: Class) -> Self {
        Self { classes: Classes::default().with(class), ..Self::default() }
    }

    pub fn of_word(word: WordId) -> Self {
        Self { words: vec![word], first_words: FixedBitSet::from_iter([word as usize]), ..Self::default() }
    }

    pub fn of_list(list: &Arc<WordList>) -> Self {
        let first_words = list.0.keys().map(|&word| word as usize).collect();
        Self { lists: vec![Arc::clone(list)], first_words, ..Self::default() }
    }

    pub fn add(&mut self, other: &Self) {
        self.classes = self.classes.and(other.classes);
        self.words.extend(&other.words);
        self.lists.extend(other.lists.iter().cloned());
        self.first_words.union_with(&other.first_words);
    }

    pub fn may_start_with(&self, token: &Token) -> bool {
        self.classes.overlaps(token.classes) || token.word.is_some_and(|word| self.first_words.contains(word as usize))
    }

    /// How many tokens it takes at the start of `tokens`.
    pub fn length(&self, tokens: &[Token]) -> Option<usize> {
        let first = tokens.first().filter(|first| self.may_start_with(first))?;
        let is_one = self.classes.overlaps(first.classes) || first.word.is_some_and(|word| self.words.contains(&word));
        self.lists.iter().flat_map(|list| list.lengths(tokens)).max().or(is_one.then_some(1))
    }
}

/// By an entry's first word, the rest of each entry that starts with it.
#[derive(Default)]
pub(super) struct WordList(pub FxHashMap<WordId, Vec<Box<[WordId]>>>);

impl WordList {
    /// The length of each entry that `tokens` starts with.
    pub fn lengths<'a>(&'a self, tokens: &'a [Token]) -> impl Iterator<Item = usize> + 'a {
        let rests = tokens.first().and_then(|first| self.0.get(&first.word?)).into_iter().flatten();
        let follows = |rest: &[WordId]| {
            rest.len() < tokens.len() && rest.iter().zip(&tokens[1..]).all(|(&word, token)| token.word == Some(word))
        };
        rests.filter(move |rest| follows(rest)).map(|rest| rest.len() + 1)
    }
}
