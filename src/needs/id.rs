//! What an ID and a reference are. Everything that reads one asks this module.

use std::borrow::Cow;

use pest::Parser;
use rayon::iter::Either;

use crate::config::python_regex;
use crate::config::settings::ids::{IdPreset, IdSettings};
use crate::text::{Span, is_word_character};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/id.pest"]
struct IdGrammar;

/// The pieces of `[qualifier#]ID[.part][[condition]]`, as spans of its text. An absent piece is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Address {
    /// Not empty only in a regular address; the qualifier is what stands before it.
    pub id: Span,
    pub part: Span,
    pub condition: Span,
    /// Where the brackets of the condition start, else the length.
    pub end: u32,
    pub broken_condition: bool,
}

impl Address {
    pub fn parse(text: &str) -> Self {
        Self::of_usual(text).unwrap_or_else(|| Self::by_grammar(text))
    }

    /// Nearly every reference is `ID` or `ID[condition]`, and needs no call of the grammar.
    fn of_usual(text: &str) -> Option<Self> {
        let rest = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | '-'));
        let id = Some(Span::new(0, text.len() - rest.len())).filter(|id| !id.is_empty())?;
        let condition = match rest {
            "" => Span::default(),
            _ => Span::of_slice(text, rest.strip_prefix('[')?.strip_suffix(']').filter(|it| !it.contains(['[', ']']))?),
        };
        Some(Self { id, condition, end: id.end, ..Self::default() })
    }

    fn by_grammar(text: &str) -> Self {
        let mut address = Self::default();
        for pair in IdGrammar::parse(Rule::reference, text).into_iter().flatten() {
            let span = Span::new(pair.as_span().start(), pair.as_span().end());
            match pair.as_rule() {
                Rule::id => (address.id, address.end) = (span, span.end),
                Rule::part => (address.part, address.end) = (span, span.end),
                Rule::irregular => address.end = span.end,
                Rule::in_one | Rule::in_two | Rule::in_three => address.condition = span,
                Rule::broken_condition => address.broken_condition = true,
                _ => {}
            }
        }
        address
    }

    pub fn is_regular(self) -> bool {
        !self.id.is_empty() && !self.broken_condition
    }

    pub fn is_qualified(self) -> bool {
        self.id.start > 0
    }
}

/// The items of a link option or of any other list, trimmed.
pub fn split(value: &str) -> impl Iterator<Item = &str> {
    // Where nothing can be computed, commas alone decide, and the grammar is not called.
    let is_usual = !value.contains([';', '|', '{', '<']) && !value.contains("[[");
    match is_usual {
        true => Either::Left(value.split(',').map(str::trim).filter(|item| !item.is_empty())),
        false => Either::Right(split_by_grammar(value)),
    }
}

fn split_by_grammar(value: &str) -> impl Iterator<Item = &str> {
    let pairs = IdGrammar::parse(Rule::list, value).into_iter().flatten();
    pairs.map(|pair| pair.as_str().trim_end()).filter(|item| !item.is_empty())
}

/// Whether Sphinx computes the text: it holds a dynamic function, a variant or Jinja.
pub fn is_computed(text: &str) -> bool {
    memchr::memchr3_iter(b'[', b'<', b'{', text.as_bytes()).any(|at| match text.as_bytes()[at..] {
        [b'{', b'{' | b'%', ..] => true,
        [b'[', b'[', ..] | [b'<', b'<' | b'{', ..] => !ends_in_word(&text[..at]),
        _ => false,
    })
}

fn ends_in_word(text: &str) -> bool {
    text.strip_suffix('[').unwrap_or(text).ends_with(is_word_character)
}

/// The start that IDs of one kind share: up to and including the first run of `_` or `-`.
pub fn family(id: &str) -> Option<&str> {
    let first = id.bytes().position(|byte| matches!(byte, b'_' | b'-'))?;
    match id.as_bytes().windows(2).position(|pair| pair == b"__") {
        Some(at) if at > 0 => Some(&id[..at + 2]),
        _ => (first > 0).then(|| &id[..=first]),
    }
}

/// What Sphinx-Needs cuts generated IDs from.
pub fn digest(text: &str) -> String {
    sha1_smol::Sha1::from(text).digest().to_string().to_uppercase()
}

/// A regular expression that IDs must match.
#[derive(Debug)]
pub struct IdPattern {
    pub written: String,
    /// The setting or file that it comes from.
    pub source: String,
    regex: fancy_regex::Regex,
}

impl IdPattern {
    pub fn new(written: &str, source: &str) -> Result<Self, String> {
        let regex = python_regex::compile(written).map_err(|error| error.to_string())?;
        Ok(Self { written: written.to_owned(), source: source.to_owned(), regex })
    }

    /// The same pattern, which must also reach the end.
    fn whole(&self) -> Option<Self> {
        // Python allows global flags only at the very start.
        let flags = self.written.strip_prefix("(?").and_then(|rest| rest.split_once(')'));
        let (flags, rest) = match flags.filter(|(flags, _)| flags.bytes().all(|flag| flag.is_ascii_lowercase())) {
            Some((flags, rest)) => (format!("(?{flags})"), rest),
            None => (String::new(), self.written.as_str()),
        };
        let regex = python_regex::compile(&format!("{flags}(?:{rest})$")).ok()?;
        Some(Self { written: self.written.clone(), source: format!("{}, as a whole", self.source), regex })
    }

    /// Why an ID does not pass Python's `re.match`. A pattern that gives up has not let it pass.
    pub fn complaint(&self, id: &str) -> Option<String> {
        let Self { written, source, regex } = self;
        match regex.find(id) {
            Ok(Some(found)) if found.start() == 0 => None,
            Ok(_) => Some(format!("it does not match {written} ({source})")),
            Err(_) => Some(format!("{written} ({source}) backtracks too much on it, and gave up")),
        }
    }
}

/// How one project narrows the grammar.
#[derive(Debug, Default)]
pub struct IdScheme {
    preset: Option<IdPreset>,
    /// Sphinx-Needs' own pattern: it drops a need that fails it.
    pub enforced: Option<IdPattern>,
    conventions: Vec<IdPattern>,
}

impl IdScheme {
    pub fn new(settings: &IdSettings, enforced: Option<IdPattern>, convention: Option<IdPattern>) -> Self {
        let conventions = match settings.full_match {
            true => enforced.iter().chain(&convention).filter_map(IdPattern::whole).collect(),
            false => convention.into_iter().collect(),
        };
        Self { preset: settings.preset, enforced, conventions }
    }

    /// The spelling under which two IDs are the same.
    pub fn canonical<'a>(&self, id: &'a str) -> Cow<'a, str> {
        match self.preset_kind(id) {
            Some(kind) if kind.contains(char::is_lowercase) => (kind.to_uppercase() + &id[kind.len()..]).into(),
            _ => id.into(),
        }
    }

    /// The kind that the preset gives a well-formed ID, as written.
    pub fn preset_kind<'a>(&self, id: &'a str) -> Option<&'a str> {
        match self.preset? {
            IdPreset::SpecKitty => Some(IdGrammar::parse(Rule::spec_kitty, id).ok()?.next()?.as_str()),
        }
    }

    pub fn has_preset(&self) -> bool {
        self.preset.is_some()
    }

    /// Why the text cannot be the ID of one of the project's own needs.
    pub fn complaint(&self, id: &str) -> Option<String> {
        // A dot is left to the caller: Sphinx-Needs takes such an ID, but cannot link to it.
        let address = Address::parse(id);
        let stem = id.split('.').next().unwrap_or(id);
        let regular = address.id == Span::new(0, id.len())
            || stem.len() < id.len()
                && !id.contains(char::is_whitespace)
                && Address::parse(stem).id.len() == stem.len();
        if !regular || stem.is_empty() {
            return Some(irregularity(id).to_owned());
        }
        let canonical = self.canonical(id);
        let mut patterns = self.enforced.iter().chain(&self.conventions);
        self.preset_complaint(id).or_else(|| patterns.find_map(|it| it.complaint(&canonical)))
    }

    pub fn preset_complaint(&self, id: &str) -> Option<String> {
        let shape = match self.preset? {
            IdPreset::SpecKitty => "FR, NFR, SC or C, a hyphen, digits and at most one lower-case letter",
        };
        self.preset_kind(id).is_none().then(|| format!("an ID is {shape}"))
    }
}

/// Why the grammar does not take a text.
pub fn irregularity(text: &str) -> &'static str {
    let address = Address::parse(text);
    match &text[..address.end as usize] {
        _ if address.broken_condition => "the brackets of its condition do not close at its end",
        "" => "it has no ID",
        name if name.contains(char::is_whitespace) => "an ID has no white space",
        name if name.ends_with('.') => "a dot starts the name of a part, and none follows",
        name if name.matches('.').count() > 1 => "a dot starts the name of a part, which has no further dot",
        _ => "an ID starts with a letter, a digit or an underscore, and has none of # [ ] , ; |",
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_grammar_agrees_on_the_usual_references_and_lists(text in "([aA1_é., \n#\\[\\]-]|a\\[|a\\]){0,6}") {
            prop_assert_eq!(Address::parse(&text), Address::by_grammar(&text));
            prop_assert!(split(&text).eq(split_by_grammar(&text)));
        }
    }

    fn pieces(text: &str) -> [&str; 3] {
        let address = Address::parse(text);
        [address.id, address.part, address.condition].map(|span| &text[span.range()])
    }

    #[test]
    fn a_reference_comes_apart() {
        assert_eq!(pieces("other-mission#FR-001.a[v==2]"), ["FR-001", "a", "v==2"]);
        assert_eq!(pieces("Ü_1[[x in ['a'] ]]"), ["Ü_1", "", "x in ['a'] "]);
        assert!(Address::parse("other#A").is_qualified());
        for text in ["", "A B", "A.", "A.b.c", "#A", "A[x", "A[x] y", "A[[x in ['a']]]", "A [x]"] {
            assert!(!Address::parse(text).is_regular(), "{text}");
        }
    }

    #[test]
    fn lists_split_everywhere_but_in_computed_items() {
        let items: Vec<&str> = split("A; B |C\nD,, [[copy('a', 'b')]], E[x in (1, 2)],").collect();
        assert_eq!(items, ["A", "B", "C\nD", "[[copy('a', 'b')]]", "E[x in (1", "2)]"]);
        assert!(is_computed("see [[copy('id')]]") && is_computed("R_{{ n }}") && !is_computed("A[[[x]]]"));
    }

    #[test]
    fn the_preset_knows_its_kinds_in_any_case() {
        let settings = IdSettings { preset: Some(IdPreset::SpecKitty), ..IdSettings::default() };
        let scheme = IdScheme::new(&settings, None, None);
        assert_eq!(scheme.canonical("nfr-006a"), "NFR-006a");
        assert_eq!(scheme.complaint("c-1"), None);
        for id in ["FR-00N", "FR_001", "C-style", "FR-1ab", "XX-1"] {
            assert!(scheme.complaint(id).is_some(), "{id}");
        }
    }

    #[test]
    fn a_pattern_is_anchored_at_the_end_only_on_request() {
        let scheme = |full_match| {
            let settings = IdSettings { full_match, ..IdSettings::default() };
            IdScheme::new(&settings, IdPattern::new("(?i)R_1|R_12", "test").ok(), None)
        };
        assert_eq!(scheme(false).complaint("R_1x"), None);
        assert!(scheme(false).complaint("XR_1").is_some());
        assert!(scheme(true).complaint("R_1x").is_some());
        assert_eq!(scheme(true).complaint("r_12"), None);
    }
}
