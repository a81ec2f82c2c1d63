//! The code that someone has to read with a need: its scope, with each whole file narrowed to the part that is meant.

use std::sync::Arc;

use indexmap::IndexSet;

use super::evidence::Site;
use super::fits::Fits;
use super::prose::Prose;
use super::scope::symbols_of;
use super::{ClaimReader, Examination, loss};
use crate::code::{FactKind, Language, Relation, Symbol};
use crate::needs::{Need, Tie};
use crate::text::words;

/// Bounds what the focus uses, directly or through others.
const MAX_USED: usize = 300;
/// A function that calls this many of its neighbours hands out work, and only some of that is the need's.
const CALLEES_OF_DISPATCHER: usize = 4;

#[derive(Default)]
pub struct Focus {
    /// What counts with all that it holds.
    pub whole: Vec<Symbol>,
    /// A type among these counts without its methods.
    pub symbols: Vec<Symbol>,
}

impl ClaimReader<'_> {
    pub fn focus(&self, need: &Need, examination: &Examination) -> Focus {
        let (mut whole, wide) = self.exact_and_wide_roots(need, examination);
        let holder = |site: &Site| self.linker.source(site.place.path()).holder_at(site.place.span.start);
        let holders = |claim| Vec::from_iter(loss::anchors(claim).iter().take(loss::MAX_ANCHORS).filter_map(holder));
        let evidence = Vec::from_iter(examination.claims.iter().map(holders));
        let (mut guessed, mut fits, mut constants) = (IndexSet::new(), Fits::default(), Vec::new());
        if !wide.is_empty() {
            let text = format!("{} {}", need.title, Prose::of(need, self.prose_options).text);
            // A path says where the code is, and not what it does.
            let text = Vec::from_iter(text.split_whitespace().filter(|word| !is_path(word))).join(" ");
            fits = self.fits(&text, self.functions_in(&wide, &examination.roots));
            constants = self.fitting_constants(&text, &wide);
            guessed.extend(self.named_in(&text, &wide));
            guessed.extend(fits.best_among(&fits.spelt_out).into_iter().filter(|it| !fits.is_poor(it)));
            guessed.extend(evidence.iter().flat_map(|holders| fits.best_among(holders)).filter(|it| !fits.is_poor(it)));
            // A constant does nothing by itself.
            guessed.extend(Vec::from_iter(guessed.iter().flat_map(|it| fits.best_among(&fits.users_of(it)))));
            match fits.fitting() {
                Some(fitting) => guessed.extend(fitting),
                None if whole.is_empty() && !guessed.iter().any(|it| it.is(FactKind::Function)) => whole = wide,
                None => {}
            }
        }
        let mut symbols = self.with_what_they_use(&whole, &guessed, &fits);
        symbols.extend(constants);
        symbols.extend(evidence.into_iter().filter_map(|holders| holders.into_iter().next()));
        Focus { symbols: symbols.into_iter().collect(), whole }
    }

    /// What is cited, marked or named as a function, and what has to be narrowed.
    fn exact_and_wide_roots(&self, need: &Need, examination: &Examination) -> (Vec<Symbol>, Vec<Symbol>) {
        let marked = need.markers.iter().filter(|marker| marker.relation == Relation::Implements);
        let marked = marked.map(|marker| marker.source.symbol_marked_at(marker.place.span.start));
        let tied = Vec::from_iter(need.ties().flat_map(|tie| symbols_of(tie, &self.linker)).chain(marked));
        let roots = IndexSet::<_>::from_iter(tied.iter().filter(|it| !it.is_file()).chain(&examination.roots));
        if roots.is_empty() {
            return (Vec::new(), tied);
        }
        // A type that is only the subject of a sentence is as wide as a file.
        let is_wide = |it: &Symbol| it.is_file() || it.is(FactKind::Type) && !tied.contains(it);
        let (mut wide, mut exact): (Vec<_>, Vec<_>) = roots.into_iter().cloned().partition(is_wide);
        exact.retain(|it| tied.contains(it) || !wide.iter().any(|of| !of.is_file() && of.name() == it.owner()));
        // Few projects mark every function that takes part, so a file that is tied beside markers still counts.
        if wide.is_empty() && need.ties().any(Tie::is_in_code) {
            wide.extend(tied.into_iter().filter(Symbol::is_file));
        }
        (exact, wide)
    }

    fn with_what_they_use(&self, whole: &[Symbol], guessed: &IndexSet<Symbol>, fits: &Fits) -> IndexSet<Symbol> {
        // A type that is only guessed stands for its fields, and not for all its methods.
        let code = whole.iter().chain(guessed.iter().filter(|it| !it.is(FactKind::Type)));
        let mut all = IndexSet::<_>::from_iter(code.flat_map(|it| self.linker.with_parts(it)));
        let (roots, mut next) = (all.len(), 0);
        while let Some(user) = all.get_index(next).filter(|_| all.len() < roots + MAX_USED).cloned() {
            let uses = self.linker.uses(&user);
            let dispatches =
                whole.is_empty() && uses.iter().filter(|(it, _)| fits.has(it)).count() >= CALLEES_OF_DISPATCHER;
            for (used, is_certain) in uses {
                let is_near = Arc::ptr_eq(&used.source, &user.source) || is_certain && knows_type_of(&user, &used);
                if is_near && !(dispatches && fits.is_poor(&used)) {
                    all.extend(self.linker.with_parts(&used));
                }
            }
            next += 1;
        }
        let types = Vec::from_iter(all.iter().flat_map(|user| self.linker.plain_types_in(user)));
        all.extend(types.into_iter().chain(guessed.iter().cloned()));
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
}

/// Where types need an import, a method of one that the file never names is only a namesake, such as another `get`.
fn knows_type_of(user: &Symbol, used: &Symbol) -> bool {
    user.source.language().is_some_and(|language| language.shares_names) || user.source.text().contains(used.owner())
}

fn is_path(word: &str) -> bool {
    Language::of_path(word.trim_end_matches(|it: char| !it.is_alphanumeric())).is_some()
}
