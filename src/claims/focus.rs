//! The code that someone has to read with a need: its scope, with each whole file narrowed to the part that is meant.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::evidence::Site;
use super::prose::Prose;
use super::scope::symbols_of;
use super::terms::Terms;
use super::{ClaimReader, Examination, loss};
use crate::code::{FactKind, Relation, Symbol};
use crate::needs::Need;
use crate::text::words;

/// A function is meant too if it fits the need's words at least this well, as a share of the best fit.
const NEAR_FIT: f64 = 0.7;
/// With more functions than this that fit about equally well, the words single out none.
const MAX_FITTING: usize = 6;
/// Bounds what the focus uses, directly or through others.
const MAX_USED: usize = 300;
/// A word in a function's name says more than one in its body.
const WEIGHT_OF_NAME: f64 = 2.0;

#[derive(Default)]
pub struct Focus {
    /// What counts with all that it holds.
    pub whole: Vec<Symbol>,
    /// A type among these counts without its methods.
    pub symbols: Vec<Symbol>,
}

/// The words of a function's name, and of its body with the comments.
pub(super) type FunctionTerms = Arc<(Terms, Terms)>;

impl ClaimReader<'_> {
    pub fn focus(&self, need: &Need, examination: &Examination) -> Focus {
        let marked = need.markers.iter().filter(|marker| marker.relation == Relation::Implements);
        let marked = marked.map(|marker| marker.source.symbol_marked_at(marker.place.span.start));
        let tied = Vec::from_iter(need.ties().flat_map(|tie| symbols_of(tie, &self.linker)).chain(marked));
        let roots = IndexSet::<_>::from_iter(tied.iter().filter(|it| !it.is_file()).chain(&examination.roots));
        // A type that is only the subject of a sentence is as wide as a file.
        let is_wide = |it: &Symbol| it.is_file() || it.is(FactKind::Type) && !tied.contains(it);
        let mut wide = Vec::from_iter(roots.iter().copied().filter(|it| is_wide(it)).cloned());
        let is_in_wide_type =
            |it: &Symbol| !tied.contains(it) && wide.iter().any(|of| !of.is_file() && of.name() == it.owner());
        let mut whole = Vec::from_iter(roots.into_iter().filter(|it| !is_wide(it) && !is_in_wide_type(it)).cloned());
        if whole.is_empty() && wide.is_empty() {
            wide = tied;
        }

        let holder = |site: &Site| self.linker.source(site.place.path()).holder_at(site.place.span.start);
        let holders = |claim| Vec::from_iter(loss::anchors(claim).iter().take(loss::MAX_ANCHORS).filter_map(holder));
        let evidence = Vec::from_iter(examination.claims.iter().map(holders));
        let mut guessed = IndexSet::new();
        if !wide.is_empty() {
            let text = format!("{} {}", need.title, Prose::of(need, self.prose_options).text);
            let fits = self.fits(&text, self.functions_in(&wide, &examination.roots));
            guessed.extend(self.named_in(&text, &wide));
            guessed.extend(evidence.iter().flat_map(|holders| fits.best_among(holders)));
            guessed.extend(Vec::from_iter(guessed.iter().flat_map(|it| fits.best_among(&fits.users_of(it)))));
            match fits.fitting() {
                Some(fitting) => guessed.extend(fitting),
                None if whole.is_empty() && !guessed.iter().any(|it| it.is(FactKind::Function)) => whole = wide,
                None => {}
            }
        }
        let mut symbols = self.with_what_they_use(&whole, &guessed);
        symbols.extend(evidence.into_iter().filter_map(|holders| holders.into_iter().next()));
        Focus { symbols: symbols.into_iter().collect(), whole }
    }

    fn with_what_they_use(&self, whole: &[Symbol], guessed: &IndexSet<Symbol>) -> IndexSet<Symbol> {
        // A type that is only guessed stands for its fields, and not for all its methods.
        let code = whole.iter().chain(guessed.iter().filter(|it| !it.is(FactKind::Type)));
        let mut all = IndexSet::<_>::from_iter(code.flat_map(|it| self.linker.with_parts(it)));
        let (roots, mut next) = (all.len(), 0);
        while let Some(user) = all.get_index(next).filter(|_| all.len() < roots + MAX_USED).cloned() {
            let uses = self.linker.uses(&user);
            let is_meant = |it: &Symbol| it.is(FactKind::Function) && *it != user && guessed.contains(it);
            // A function that hands the work to another which fits the words too is a dispatcher. Its other
            // callees do other work.
            let dispatches =
                guessed.contains(&user) && !whole.contains(&user) && uses.iter().any(|(it, _)| is_meant(it));
            for (used, is_certain) in uses {
                let is_near = is_certain || Arc::ptr_eq(&used.source, &user.source);
                if is_near && !(dispatches && used.is(FactKind::Function)) {
                    all.insert(used);
                }
            }
            next += 1;
        }
        all.extend(guessed.iter().cloned());
        all
    }

    fn functions_in(&self, wide: &[Symbol], roots: &[Symbol]) -> Vec<Symbol> {
        let inside =
            |it: &Symbol| Vec::from_iter(it.facts(FactKind::Function).map(|(at, _)| Symbol::new(&it.source, at)));
        // The methods of a type may stand outside it, and are then roots of their own.
        let all = IndexSet::<_>::from_iter(wide.iter().flat_map(inside).chain(roots.iter().cloned()));
        let is_test = |it: &Symbol| it.source.slice(it.extent()).starts_with("#[test]");
        let has_body = |it: &Symbol| it.is(FactKind::Function) && it.fact().is_some_and(|fact| !fact.is_declaration);
        all.into_iter().filter(|it| has_body(it) && !is_test(it)).collect()
    }

    /// The definitions whose names stand in the text, and could be no ordinary word.
    fn named_in(&self, text: &str, wide: &[Symbol]) -> Vec<Symbol> {
        let is_name = |&(at, word): &(usize, &str)| {
            word.contains('_')
                || word.chars().skip(1).any(char::is_uppercase)
                || text[at + word.len()..].starts_with('(')
        };
        let names = IndexSet::<_>::from_iter(words(text).filter(is_name).map(|(_, word)| word));
        wide.iter().flat_map(|it| names.iter().flat_map(|name| it.source.definitions(name))).collect()
    }

    /// How well each function fits the text. A shared word counts the more, the fewer of them have it.
    fn fits(&self, text: &str, functions: Vec<Symbol>) -> Fits {
        let wanted = Terms::of_prose(text, self.wordings());
        let terms = Vec::from_iter(functions.iter().map(|function| self.terms_of(function)));
        let mut scores = vec![0.0; functions.len()];
        for stem in wanted.stems() {
            let weight = |it: &FunctionTerms| match it.0.has_stem(stem) {
                true => WEIGHT_OF_NAME,
                false => f64::from(u8::from(it.1.has_stem(stem))),
            };
            let weights = Vec::from_iter(terms.iter().map(weight));
            let holders = weights.iter().filter(|&&weight| weight > 0.0).count().max(1);
            let rarity = (1.0 + functions.len() as f64 / holders as f64).ln();
            scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight * rarity);
        }
        Fits(functions.into_iter().zip(scores).collect())
    }

    fn terms_of(&self, function: &Symbol) -> FunctionTerms {
        self.function_terms.get(function.clone(), || {
            let (source, extent) = (&function.source, function.extent());
            // The comments above it are blank in the code.
            let start = source.code()[..extent.start as usize].trim_end().len();
            let name = function.qualified_name().unwrap_or_default();
            let body = &source.text()[start..extent.end as usize];
            Arc::new((Terms::of_code(&name, self.wordings()), Terms::of_code(body, self.wordings())))
        })
    }
}

/// A score for each function that a need may be about.
struct Fits(IndexMap<Symbol, f64>);

impl Fits {
    /// The best ones, unless the words single out none.
    fn fitting(&self) -> Option<Vec<Symbol>> {
        let best = self.best_among(&Vec::from_iter(self.0.keys().cloned()));
        Some(best).filter(|best| best.len() <= MAX_FITTING && best.iter().any(|it| self.0[it] > 0.0))
    }

    /// What is no function has no score, and is kept.
    fn best_among(&self, symbols: &[Symbol]) -> Vec<Symbol> {
        let best = symbols.iter().filter_map(|it| self.0.get(it)).copied().fold(0.0, f64::max);
        symbols.iter().filter(|it| self.0.get(*it).is_none_or(|score| *score >= NEAR_FIT * best)).cloned().collect()
    }

    /// A constant that holds evidence does nothing by itself.
    fn users_of(&self, constant: &Symbol) -> Vec<Symbol> {
        let uses_it = |function: &&Symbol| {
            let names = function.source.parsed().identifiers_within(function.extent());
            names.iter().any(|&name| function.source.slice(name) == constant.name())
        };
        let functions = self.0.keys().filter(|_| constant.is(FactKind::Value));
        functions.filter(uses_it).cloned().collect()
    }
}
