//! How well each function of a file fits a need's words.

use std::sync::Arc;

use indexmap::IndexMap;

use super::ClaimReader;
use super::terms::Terms;
use crate::code::{FactKind, Symbol};

/// A function is as good as the best with this share of its score.
const NEAR_FIT: f64 = 0.8;
/// Among all the functions of a file it takes this share, where the best has at least half of the need's words.
const NEAR_CLEAR_FIT: f64 = 0.9;
/// Where it has fewer, the best may well be the wrong one.
const NEAR_WEAK_FIT: f64 = 0.7;
/// Below this share, a function is about something else.
const POOR_FIT: f64 = 0.4;
/// With more functions than this that fit about equally well, the words single out none.
const MAX_FITTING: usize = 6;
/// A word in a function's name says more than one in its body.
const WEIGHT_OF_NAME: f64 = 2.0;

pub(super) struct FunctionTerms {
    /// With that of its type.
    name: Terms,
    own_name: Terms,
    /// With its comments, which often say in words what it does.
    body: Terms,
}

#[derive(Default)]
pub(super) struct Fits {
    scores: IndexMap<Symbol, f64>,
    best: f64,
    /// Whether the best one has at least half of the need's words.
    is_clear: bool,
    /// Those whose names have several words, all of which the text has, as "deserialize a boolean" has `deserialize_bool`.
    pub spelt_out: Vec<Symbol>,
}

impl ClaimReader<'_> {
    /// A shared word counts the more, the fewer of the functions have it.
    pub(super) fn fits(&self, text: &str, functions: Vec<Symbol>) -> Fits {
        let terms = Vec::from_iter(functions.iter().map(|function| self.terms_of(function)));
        let mut scores = vec![0.0; functions.len()];
        let wanted = Terms::of_prose(text, self.wordings());
        for stem in wanted.stems() {
            let weight = |it: &Arc<FunctionTerms>| match it.name.has_stem(stem) {
                true => WEIGHT_OF_NAME,
                false => f64::from(u8::from(it.body.has_stem(stem))),
            };
            let weights = Vec::from_iter(terms.iter().map(weight));
            let holders = weights.iter().filter(|&&weight| weight > 0.0).count().max(1);
            let rarity = (1.0 + (functions.len() as f64 + 0.5) / holders as f64).ln();
            scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight * rarity);
        }
        let is_spelt_out = |name: &Terms| name.stems().count() > 1 && name.stems().all(|stem| wanted.has_stem(stem));
        let spelt_out = functions.iter().zip(&terms).filter(|(_, terms)| is_spelt_out(&terms.own_name));
        let best = scores.iter().copied().fold(0.0, f64::max);
        let has_half = |it: &FunctionTerms| {
            2 * wanted.stems().filter(|stem| it.name.has_stem(stem) || it.body.has_stem(stem)).count()
                >= wanted.stems().count()
        };
        Fits {
            is_clear: scores.iter().zip(&terms).any(|(score, terms)| *score == best && has_half(terms)),
            spelt_out: spelt_out.map(|(function, _)| function.clone()).collect(),
            best,
            scores: functions.into_iter().zip(scores).collect(),
        }
    }

    /// The constants in some files or types that have at least half of the words of their names in the text.
    pub(super) fn fitting_constants(&self, text: &str, containers: &[Symbol]) -> Vec<Symbol> {
        let wanted = Terms::of_prose(text, self.wordings());
        let fits = |constant: &Symbol| {
            let name = Terms::of_code(constant.name(), self.wordings());
            2 * wanted.shared_with(&name) >= name.stems().count().max(1)
        };
        let values =
            containers.iter().flat_map(|it| it.facts(FactKind::Value).map(|(at, _)| Symbol::new(&it.source, at)));
        values.filter(|it| it.fact().is_some_and(|it| it.scope.is_none()) && it.is_constant() && fits(it)).collect()
    }

    fn terms_of(&self, function: &Symbol) -> Arc<FunctionTerms> {
        self.function_terms.get(function.clone(), || {
            let (source, extent) = (&function.source, function.extent());
            // The comments above it are blank in the code.
            let start = source.code()[..extent.start as usize].trim_end().len();
            Arc::new(FunctionTerms {
                name: Terms::of_code(&function.qualified_name().unwrap_or_default(), self.wordings()),
                own_name: Terms::of_code(function.name(), self.wordings()),
                body: Terms::of_code(&source.text()[start..extent.end as usize], self.wordings()),
            })
        })
    }
}

impl Fits {
    pub fn has(&self, symbol: &Symbol) -> bool {
        self.scores.contains_key(symbol)
    }

    pub fn is_poor(&self, symbol: &Symbol) -> bool {
        self.scores.get(symbol).is_some_and(|score| *score < POOR_FIT * self.best)
    }

    /// The best ones, unless the words single out none.
    pub fn fitting(&self) -> Option<Vec<Symbol>> {
        let least = self.best * if self.is_clear { NEAR_CLEAR_FIT } else { NEAR_WEAK_FIT };
        let mut near = Vec::from_iter(self.scores.iter().filter(|(_, score)| **score >= least));
        near.sort_by(|a, b| b.1.total_cmp(a.1));
        let are_too_many = near.get(MAX_FITTING).is_some_and(|(_, score)| **score >= NEAR_FIT * self.best);
        (self.best > 0.0 && !are_too_many)
            .then(|| near.into_iter().take(MAX_FITTING).map(|(it, _)| it.clone()).collect())
    }

    /// What has no score is kept.
    pub fn best_among(&self, symbols: &[Symbol]) -> Vec<Symbol> {
        let best = symbols.iter().filter_map(|it| self.scores.get(it)).copied().fold(0.0, f64::max);
        let is_near = |it: &&Symbol| self.scores.get(*it).is_none_or(|score| *score >= NEAR_FIT * best);
        symbols.iter().filter(is_near).cloned().collect()
    }

    /// Empty for anything but a constant.
    pub fn users_of(&self, constant: &Symbol) -> Vec<Symbol> {
        let uses_it = |function: &&Symbol| {
            let names = function.source.parsed().identifiers_within(function.extent());
            names.iter().any(|&name| function.source.slice(name) == constant.name())
        };
        self.scores.keys().filter(|_| constant.is(FactKind::Value)).filter(uses_it).cloned().collect()
    }
}
