//! The fixed text that a simple regex asks for. Rules try such regexes on every paragraph and role, nearly always in
//! vain. To look for that text first is several times cheaper, and most runs then never compile the regex.

use memchr::memmem::Finder;
use regex_syntax::hir::literal::{ExtractKind, Extractor};
use regex_syntax::hir::{HirKind, Look};

pub(super) enum FixedText {
    StartsWithOneOf(Vec<Vec<u8>>),
    EndsWithOneOf(Vec<Vec<u8>>),
    Contains(Box<Finder<'static>>),
}

impl FixedText {
    /// `source` is in the syntax of the `regex` crate.
    pub fn of(source: &str) -> Option<Self> {
        let regex = regex_syntax::parse(source).ok()?;
        let ends = |kind| {
            let found = Extractor::new().kind(kind).extract(&regex);
            Some(found.literals()?.iter().map(|it| it.as_bytes().to_vec()).collect())
        };
        let properties = regex.properties();
        match regex.kind() {
            HirKind::Literal(text) => Some(Self::Contains(Box::new(Finder::new(&text.0).into_owned()))),
            _ if properties.look_set_prefix().contains(Look::Start) => {
                ends(ExtractKind::Prefix).map(Self::StartsWithOneOf)
            }
            _ if properties.look_set_suffix().contains(Look::End) => ends(ExtractKind::Suffix).map(Self::EndsWithOneOf),
            _ => None,
        }
    }

    pub fn is_in(&self, text: &str) -> bool {
        let text = text.as_bytes();
        match self {
            Self::StartsWithOneOf(starts) => starts.iter().any(|start| text.starts_with(start)),
            Self::EndsWithOneOf(ends) => ends.iter().any(|end| text.ends_with(end)),
            Self::Contains(finder) => finder.find(text).is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_text_without_it_is_ruled_out() {
        for (source, text) in [("^(?:!~|~!)\\w", "a!~b"), ("a+-\\z", "a-b"), ("\\n\\.", "a. b")] {
            assert!(!FixedText::of(source).unwrap().is_in(text), "{source}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_text_that_matches_has_it(
            source in r"(\(\?[im]\))?\^?(a|é|\[ab\]|a\*|b\?|\(a\|bb\)|\||\^|\$){0,3}\$?",
            texts in prop::collection::vec("[abAé\n]{0,4}", 20),
        ) {
            if let Some(fixed) = FixedText::of(&source) {
                let regex = regex::Regex::new(&source).unwrap();
                prop_assert!(texts.iter().all(|text| fixed.is_in(text) || !regex.is_match(text)));
            }
        }
    }
}
