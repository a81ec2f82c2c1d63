//! The fuzz target for phrase patterns.

use serde_json::json;

use super::{compile, examples};
use crate::text::TextFile;

const SENTENCES: [&str; 2] = [
    "The stop_pump function shall not raise ``Late``, ``Jammed`` (rare) or an OSError within 5 s when mode is \"dry\".",
    "It shall return:\n- 1 and 2\n- quickly, the MAX_SIZE",
];

/// The first line of `text` is a pattern. If that compiles, it reads some fixed sentences and the rest of `text`.
/// Returns whether it compiled.
pub fn check(text: &str) -> bool {
    let (pattern, sentence) = text.split_once('\n').unwrap_or((text, ""));
    let sentences = SENTENCES.into_iter().chain([sentence]).map(|it| (it.to_owned(), json!([])));
    let wordings = json!({
        "words": {
            "verb": ["raise", "return", "shall return"], "not": ["not"], "adverb": ["quickly"], "article": ["an", "the"],
            "separator": [",", "and", "or"], "conjunction": ["and", "or"], "clause_end": ["."], "clause": ["when"],
        },
        "units": [{"words": ["s"], "seconds": 1}],
        "claims": {"value.fuzzed": [pattern]},
        "phrases": {"fuzzed": [pattern]},
        "context": {"actor": [pattern]},
        "examples": serde_json::Map::from_iter(sentences),
    });
    let file = TextFile::new("wordings/fuzz.yaml", format!("{wordings:#}"));
    match compile::parse(&file).and_then(|written| compile::compile([&file].into_iter(), &[written])) {
        Ok(wordings) => assert!(examples::test(&wordings, &file).examples >= SENTENCES.len()),
        Err(mistake) => {
            assert!(file.text.get(mistake.place.span.range()).is_some(), "{mistake}");
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::check;

    #[rustfmt::skip]
    const ATOMS: &[&str] = &[
        "shall", "raise", "the", "<verb>", "WORD", "NAME", "NUMBER", "LITERAL", "','", "..", "...", "^", "$", "{name: NAME}",
        "{value: NUMBER | LITERAL, ...}", "{members: LITERAL | NUMBER, ...}", "{about: WORD | <verb>}",
    ];
    const MARKS: &[&str] =
        &["(", ")", "[", "]", "{", "}", "<", ">", "|", "?", "!", "'", ":", ",", ".", " ", "é", "\u{a0}"];

    fn pattern() -> impl Strategy<Value = String> {
        prop::sample::select(ATOMS).prop_map(str::to_owned).prop_recursive(4, 16, 4, |inner| {
            let wrappings = prop::sample::select(&[("(", ")"), ("(", ")?"), ("[", "]"), ("!(", ")"), ("", "")][..]);
            (prop::collection::vec(inner, 1..4), prop::sample::select(&[" ", " ", " | "][..]), wrappings)
                .prop_map(|(parts, between, (open, close))| format!("{open}{}{close}", parts.join(between)))
        })
    }

    /// A sound pattern with a stretch replaced by a mark.
    fn damaged() -> impl Strategy<Value = String> {
        (pattern(), any::<prop::sample::Index>(), 0..3usize, prop::sample::select(MARKS)).prop_map(
            |(mut text, at, length, mark)| {
                let start = at.index(text.len());
                text.replace_range(start..text.len().min(start + length), mark);
                text
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_pattern_is_run_or_refused_at_a_place(
            pattern in prop_oneof![pattern(), damaged(), "[ -~]{0,30}", ".{0,12}"],
            sentence in "((shall|raise|not|the|5|s|``A``|B_C|and|é|[,.:()]|\n-) ){0,12}",
        ) {
            check(&format!("{pattern}\n{sentence}"));
        }
    }

    #[test]
    fn the_deepest_and_the_most_ambiguous_patterns_end() {
        let nested = |open: &str, close: &str, depth| format!("{}WORD{}", open.repeat(depth), close.repeat(depth));
        let deepest = [nested("(", ")", 40), nested("[", "]", 40), nested("!(", ")", 40)];
        for pattern in deepest.into_iter().chain(["... ".repeat(100), "^".repeat(400), "^?".repeat(200)]) {
            assert!(check(&pattern), "{pattern}");
        }
        assert!(!check(&nested("(", ")", 198)));
    }

    #[test]
    fn a_mark_may_hold_no_word() {
        assert!(check("WORD [..]"));
    }
}
