//! Tells whether a text has a word, mostly without looking at the text again.

use fixedbitset::FixedBitSet;

use super::is_word_character;

static IS_IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

/// One bit for each run of ASCII letters, digits and underscores in a text, chosen by its hash. There are as many
/// bits as the text has bytes, so few of them are set.
#[derive(Debug)]
pub struct WordFilter(FixedBitSet);

impl WordFilter {
    pub fn of(text: &str) -> Self {
        let mut bits = FixedBitSet::with_capacity(text.len().next_power_of_two());
        let mask = bits.len() - 1;
        each_hash(text, |hash| bits.insert(hash & mask));
        Self(bits)
    }

    /// Whether `word` is one of the [words](super::words) of `text`, which this was made of.
    pub fn has(&self, text: &str, word: &str) -> bool {
        let mut may_have = true;
        each_hash(word, |hash| may_have &= self.0.contains(hash & (self.0.len() - 1)));
        let is_whole = |at: usize| {
            !text[..at].ends_with(is_word_character) && !text[at + word.len()..].starts_with(is_word_character)
        };
        may_have
            && !word.is_empty()
            && word.chars().all(is_word_character)
            && memchr::memmem::find_iter(text.as_bytes(), word).any(is_whole)
    }
}

/// Every byte of every file near a requirement's code passes through here, hence the table.
fn each_hash(text: &str, mut visit: impl FnMut(usize)) {
    let mut hash: usize = 0;
    for &byte in text.as_bytes() {
        if IS_IN_WORD[usize::from(byte)] {
            hash = hash.wrapping_mul(33).wrapping_add(byte.into());
        } else if hash != 0 {
            visit(std::mem::take(&mut hash));
        }
    }
    if hash != 0 {
        visit(hash);
    }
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
            prop_assert_eq!(WordFilter::of(&text).has(&text, &word), words(&text).any(|(_, it)| it == word));
        }
    }
}
