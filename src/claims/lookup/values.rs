//! The constants, fields and defaults that a number in a requirement is about.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Found, Lookup};
use crate::claims::Claim;
use crate::claims::evidence::Gauge;
use crate::claims::terms::Terms;
use crate::code::{Amount, FactKind, Source, Symbol, literal_key};
use crate::text::{is_constant_name, name_parts, words};

/// How many words on each side of a number can name what it is the value of.
const NEAR_WORDS: usize = 7;

/// A limit that is changed seldom grows or shrinks by more than this factor.
const MAX_RATIO: f64 = 20.0;

/// Code seldom has a number of this size by chance.
const RARE_FROM: f64 = 100.0;

/// The score of shared words from which a smaller number is no coincidence: in the focus, and in what it reaches.
const SHARED_IN_FOCUS: usize = 3;
const SHARED_IN_REACH: usize = 6;

/// In a function that reaches no more definitions than this, any number is close enough.
const MAX_COMPACT_SCOPE: usize = 8;

/// How well a sentence names a value of the code. More is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The words of the name that the sentence has, less those that it lacks.
    balance: isize,
    /// How many of them stand near the number.
    near: usize,
    /// How many words such as "default" and "max" agree.
    cues: usize,
}

/// The words with which a file starts its names whatever they mean.
pub struct Prefixes {
    /// Its words, run together.
    file_name: String,
    common_words: Vec<String>,
}

impl Prefixes {
    fn of(source: &Source) -> Self {
        const SAMPLED_VALUES: usize = 100;
        const COMMON_FROM: usize = 4;
        let mut counts = FxHashMap::<String, usize>::default();
        for value in source.facts_of(FactKind::Value).iter().filter(|it| it.scope.is_none()).take(SAMPLED_VALUES) {
            let mut first_words = name_parts(source.slice(value.name));
            first_words.truncate(2);
            first_words.dedup();
            first_words.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
        }
        let common_words =
            counts.into_iter().filter(|(_, count)| *count >= COMMON_FROM).map(|(word, _)| word).collect();
        Self { file_name: name_parts(source.stem()).concat(), common_words }
    }
}

impl<'a> Lookup<'a> {
    /// The constant or default that the claim names outright, as in "``MAX_RETRIES`` shall be 3".
    pub fn stated_values(self) -> Vec<Found<'a>> {
        let about = self.claim.about();
        let is_default = &*self.claim.claim.reads.form == "default";
        let is_stated = |found: &Found| {
            let is_constant = self.symbol(*found).is_constant();
            let is_initial = found.fact.scope.is_none()
                || found.fact.public && !found.source.slice(found.fact.extent).contains('=')
                || found.source.facts_within(FactKind::Parameter, found.fact.name).next().is_some();
            let is_of_its_sort = match self.claim.claim.quantity {
                Some(_) => self.linker.amount_of(found.source, found.fact).is_some(),
                None => {
                    found.fact.value().and_then(|it| literal_key(found.source.slice(it))).is_some_and(|it| it != "null")
                }
            };
            (is_constant || is_default && is_initial) && is_of_its_sort
        };
        let named = self
            .facts(FactKind::Value)
            .filter(|found| !about.is_empty() && found.source.slice(found.fact.name) == about);
        named.filter(is_stated).collect()
    }

    /// The values whose names the sentence spells out best in its own words: "a backlog timeout of 60 seconds".
    pub fn described_values(self) -> Vec<Found<'a>> {
        let (sentence, near) = (self.need_terms(), self.plain_terms(self.near_text()));
        let others = self.other_amounts();
        let mut fits = Vec::new();
        for found in self.facts(FactKind::Value).filter(|found| self.is_setting(found)) {
            let Some(fit) = self.fit(found, &sentence, &near) else { continue };
            let Some(amount) = self.linker.amount_of(found.source, found.fact) else { continue };
            // A value that the need states elsewhere is not the one that this number is about.
            let is_taken = amount.keys().iter().any(|key| others.contains(key))
                && !self.agrees(found)
                && found.source.slice(found.fact.name) != self.claim.about();
            // A zero or a one that is only the number of some enum's member agrees by chance.
            let is_chance =
                self.is_common() && !found.fact.value().is_some_and(|it| has_number(found.source.slice(it)));
            if !is_taken
                && !is_chance
                && self.is_of_same_dimension(found, amount.unit.is_some())
                && (self.agrees(found) || self.is_rival(found, amount))
            {
                fits.push((fit, found));
            }
        }
        let best = fits.iter().map(|(fit, _)| *fit).max();
        fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, found)| found).collect()
    }

    /// Those of them that are constants, and whose whole name stands near the number.
    pub fn spelt_out_values(self) -> Vec<Found<'a>> {
        let (near, sentence) = (format!(" {} ", name_parts(self.near_text()).join(" ")), self.need_terms());
        let is_spelt_out = |found: &Found| {
            let name = found.source.slice(found.fact.name);
            let parts = name_parts(name);
            let is_left_out = |part: &String| {
                !sentence.has(part) && (part == "k" || part == "default" || self.is_prefix(*found, part))
            };
            let is_said_apart = |part: &String| self.wordings.lists("unit_in_name", part) || part == "default";
            let core =
                Vec::from_iter(parts.iter().skip_while(|it| is_left_out(it)).filter(|it| !is_said_apart(it)).cloned());
            core.len() > 1 && near.contains(&format!(" {} ", core.join(" "))) && self.symbol(*found).is_constant()
        };
        self.described_values().into_iter().filter(is_spelt_out).collect()
    }

    fn symbol(self, found: Found) -> Symbol {
        Symbol::new(&self.linker.shared(found.source), found.position)
    }

    /// The claim's number where that is no coincidence.
    pub fn numbers(self) -> Vec<Found<'a>> {
        let (amounts, gauge) = (self.amounts(), Gauge::new(self.claim, self.wordings));
        let has_amount = |found: &Found| {
            self.linker
                .amount_of(found.source, found.fact)
                .is_some_and(|it| it.keys().iter().any(|key| amounts.contains(key)))
        };
        let is_rare = self.claim.claim.quantity.is_some_and(|it| it.number.abs() >= RARE_FROM);
        let is_time = self.claim.claim.quantity.is_some_and(|it| self.wordings.is_time(it));
        let is_compact = self.claim.scope().is_focused() && self.claim.scope().reach.certain.len() <= MAX_COMPACT_SCOPE;
        let is_meant = |found: &Found| {
            let source = self.linker.shared(found.source);
            let root = self
                .claim
                .scope()
                .roots()
                .iter()
                .find(|it| it.source.path == source.path && it.extent().contains(found.fact.span));
            let amount = self.linker.amount_of(&source, found.fact);
            let shared = || gauge.shared_words(&source, found.fact.span);
            match root {
                _ if self.is_common() || amount.is_some_and(|it| it.unit.is_some()) && !is_time => false,
                _ if is_rare || amount.is_some_and(|it| it.unit.is_some() || it.number >= RARE_FROM) => true,
                Some(root) => root.is(FactKind::Function) || shared() >= SHARED_IN_FOCUS,
                None => is_compact || shared() >= SHARED_IN_REACH,
            }
        };
        // Where a value only passes on a constant, that constant's own definition is the evidence.
        let is_written_out = |found: &Found| found.fact.value().is_some_and(|it| has_number(found.source.slice(it)));
        self.facts(FactKind::Value)
            .filter(is_written_out)
            .chain(self.facts(FactKind::Number))
            .filter(has_amount)
            .filter(is_meant)
            .collect()
    }

    fn agrees(self, found: Found) -> bool {
        let keys = self.linker.amount_of(found.source, found.fact).map(|amount| amount.keys()).unwrap_or_default();
        self.amounts().iter().any(|amount| keys.contains(amount))
    }

    /// Whether a value that differs can be the claim's after a change: a plain number of about the same size.
    /// Zero only clears a field, and the number of an enum's member is no setting.
    fn is_rival(self, found: Found, amount: Amount) -> bool {
        let (source, name) = (found.source, found.source.slice(found.fact.name));
        let is_member = source.fact_around(FactKind::Collection, found.fact.span.start).is_some()
            && source.slice(found.fact.extent).contains('=');
        let number = amount.number * amount.unit.unwrap_or(1.0);
        let is_comparable = |key: &String| key.ends_with(" s") == amount.unit.is_some();
        let claimed = self
            .amounts()
            .into_iter()
            .filter(is_comparable)
            .filter_map(|key| key.split(' ').next()?.parse::<f64>().ok());
        let is_alike = claimed.into_iter().any(|claimed| (1.0 / MAX_RATIO..=MAX_RATIO).contains(&(number / claimed)))
            || self.claim.claim.quantity.is_some_and(|it| it.number == amount.number);
        let is_written_out = found.fact.value().is_some_and(|it| has_number(source.slice(it)));
        is_written_out
            && (self.is_named(name) || is_alike && !is_member && number != 0.0 && self.claim.about().is_empty())
    }

    /// Without the words inside other identifiers, which speak of those and not of this value.
    fn plain_terms(self, text: &str) -> Terms {
        Terms::of_prose(&Vec::from_iter(text.split(' ').filter(|word| !word.contains('_'))).join(" "), self.wordings)
    }

    /// A local variable such as a counter starts from some number too, but no requirement is about that.
    fn is_setting(self, found: &Found) -> bool {
        found.fact.scope.is_none()
            || found.fact.public
            || found.source.slice(found.fact.name) == self.claim.about()
            || self.symbol(*found).is_constant()
    }

    fn fit(self, found: Found, sentence: &Terms, near: &Terms) -> Option<Fit> {
        let name = found.source.slice(found.fact.name);
        let parts = name_parts(name);
        // A project's prefix, as in `ISO_TP_BLOCK_SIZE`, says nothing of the value.
        let prefix = parts.iter().take_while(|part| !sentence.has(part) && self.is_prefix(found, part)).count();
        let (cues, specific): (Vec<&String>, Vec<&String>) = (parts[prefix..].iter())
            .filter(|part| {
                part.len() > 1 && !self.wordings.lists("filler", part) && !self.wordings.lists("unit_in_name", part)
            })
            .partition(|part| self.wordings.lists("cue", part));
        let count = |parts: &[&String], terms: &Terms| parts.iter().filter(|part| terms.has(part)).count();
        let (said, near_count) = (count(&specific, sentence), count(&specific, near));
        let is_opposed = |own: &str, opposite: &str| {
            cues.iter().any(|cue| cue.starts_with(own)) && near.has(opposite) && !near.has(own)
        };
        let fit = Fit {
            balance: 2 * said as isize - specific.len() as isize,
            near: near_count,
            cues: count(&cues, sentence),
        };
        // One word is enough only where it stands near the number, or where "default" or "max" agrees too.
        let is_enough = said > 1 || cues.len() - fit.cues < 2 && (fit.cues > 0 || near_count > 0);
        if self.is_named(name) {
            return Some(Fit { balance: isize::MAX, ..fit });
        }
        let is_described = fit.balance > 0
            && (near_count > 0 || count(&specific, &self.plain_terms(self.claim.sentence())) == specific.len())
            && is_enough;
        (is_described && !is_opposed("max", "min") && !is_opposed("min", "max")).then_some(fit)
    }

    /// Whether the claim gives this name, or is the one number of a sentence that has this constant near it.
    fn is_named(self, name: &str) -> bool {
        let claim = self.claim.claim;
        let is_another_number =
            |other: &&Claim| other.sentence == claim.sentence && other.quantity.is_some() && other.value != claim.value;
        let is_near =
            || is_constant_name(name) && name.contains('_') && words(self.near_text()).any(|(_, word)| word == name);
        name == self.claim.about() || is_near() && !self.claim.reading.claims.iter().any(|it| is_another_number(&it))
    }

    fn is_prefix(self, found: Found, part: &str) -> bool {
        let prefixes =
            self.prefixes.get(std::ptr::from_ref(found.source).addr(), || Arc::new(Prefixes::of(found.source)));
        prefixes.file_name.contains(part) || prefixes.common_words.iter().any(|word| word == part)
    }

    /// A time is no count, and a count is no time.
    fn is_of_same_dimension(self, found: Found, has_time_unit: bool) -> bool {
        let parts = name_parts(found.source.slice(found.fact.name));
        let is_time = has_time_unit || parts.iter().any(|part| self.wordings.lists("time_in_name", part));
        self.claim.claim.quantity.is_some_and(|quantity| self.wordings.is_time(quantity) == is_time)
    }

    fn other_amounts(self) -> Vec<String> {
        let others = self.claim.reading.claims.iter().filter(|other| other.value != self.claim.claim.value);
        others.filter_map(|other| other.quantity).flat_map(|quantity| self.wordings.amounts(quantity)).collect()
    }

    fn need_terms(self) -> Terms {
        self.plain_terms(&format!("{} {}", self.claim.reading.title, self.claim.sentence()))
    }

    fn near_text(self) -> &'a str {
        let (sentence, claim) = (self.claim.sentence(), self.claim.claim);
        let (from, to) =
            ((claim.text.start - claim.sentence.start) as usize, (claim.text.end - claim.sentence.start) as usize);
        let before = Vec::from_iter(words(&sentence[..from]).map(|(at, _)| at));
        let start = before.get(before.len().saturating_sub(NEAR_WORDS)).copied().unwrap_or(from);
        &sentence[start..words(&sentence[to..]).nth(NEAR_WORDS / 2).map_or(sentence.len(), |(at, _)| to + at)]
    }
}

/// Whether an expression has a number of its own, and not only names.
fn has_number(expression: &str) -> bool {
    words(expression).any(|(_, word)| word.starts_with(char::is_numeric)) || Amount::of_literal(expression).is_some()
}
