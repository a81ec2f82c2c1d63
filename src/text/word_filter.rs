//! Tells whether a text has a word. Where that is asked often, it mostly does so without looking at the text again.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fixedbitset::FixedBitSet;
use rustc_hash::FxBuildHasher;

use super::is_word_character;

/// To hash the words of a text takes about as long as this many searches in it.
const SEARCHES_BEFORE_HASHING: usize = 32;

#[derive(Debug, Default)]
pub struct WordFilter {
    searches: AtomicUsize,
    /// A bit for each run of ASCII letters, digits and underscores, chosen by its hash. There are as many bits as the
    /// text has bytes, so few of them are set.
    hashes: OnceLock<FixedBitSet>,
}

impl WordFilter {
    /// Whether `word` is one of the [words](super::words) of `text`, which has to be the same at each call.
    pub fn has(&self, text: &str, word: &str) -> bool {
        let is_whole = |at: usize| {
            !text[..at].ends_with(is_word_character) && !text[at + word.len()..].starts_with(is_word_character)
        };
        self.may_have(text, word)
            && !word.is_empty()
            && word.chars().all(is_word_character)
            && memchr::memmem::find_iter(text.as_bytes(), word).any(is_whole)
    }

    fn may_have(&self, text: &str, word: &str) -> bool {
        if self.hashes.get().is_none() && self.searches.fetch_add(1, Ordering::Relaxed) < SEARCHES_BEFORE_HASHING {
            return true;
        }
        let mask = text.len().next_power_of_two() - 1;
        let hashes = self.hashes.get_or_init(|| {
            let mut hashes = FixedBitSet::with_capacity(mask + 1);
            each_hash(text, |hash| hashes.insert(hash & mask));
            hashes
        });
        let mut has_all = true;
        each_hash(word, |hash| has_all &= hashes.contains(hash & mask));
        has_all
    }
}

fn each_hash(text: &str, visit: impl FnMut(usize)) {
    let runs = text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    runs.filter(|run| !run.is_empty()).map(|run| FxBuildHasher.hash_one(run) as usize).for_each(visit);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::text::words;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_text_has_exactly_its_words(text in "[ab_é€ .]{0,12}", word in "[ab_é.]{0,3}") {
            let (filter, has_it) = (WordFilter::default(), words(&text).any(|(_, it)| it == word));
            prop_assert!((0..=SEARCHES_BEFORE_HASHING).all(|_| filter.has(&text, &word) == has_it));
        }
    }
}
