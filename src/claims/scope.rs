//! The code that a claim is judged in.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::code::{FactKind, Gap, Linker, Reach, Resolution, Source, Symbol};
use crate::needs::{Need, Tie, TieKind};

/// More actors than this in one need are judged in the need's own scope.
const MAX_SCOPES: usize = 64;

#[derive(Debug)]
pub struct ClaimScope {
    /// What is found here confirms a claim.
    pub reach: Arc<Reach>,
    /// Code that may take part too, such as the rest of a tied file around a marked function.
    loose: Option<Arc<Reach>>,
    /// A name of the requirement that fits several definitions.
    ambiguous_name: Option<Box<str>>,
}

impl ClaimScope {
    pub fn roots(&self) -> &[Symbol] {
        &self.reach.certain[..self.reach.roots]
    }

    /// What is found only here neither confirms a claim nor lets it be contradicted.
    pub fn surroundings(&self) -> impl Iterator<Item = &Symbol> {
        let loose = self.loose.iter().flat_map(|reach| reach.certain.iter().chain(&reach.possible));
        self.reach.possible.iter().chain(loose)
    }

    /// Whether it is some functions or types, and no whole file.
    pub fn is_focused(&self) -> bool {
        !self.roots().is_empty() && !self.roots().iter().any(Symbol::is_file)
    }

    /// Why it may not be the code that the sentence means.
    pub fn doubt(&self) -> Option<String> {
        self.ambiguous_name.as_ref().map(|name| format!("several definitions are called {name}"))
    }

    pub fn is_in_cycle(&self) -> bool {
        self.reach.gap == Some(Gap::Cycle)
    }

    /// Why it may use more of the project's code than it is seen to.
    pub fn gap(&self) -> Option<String> {
        let damage = |symbol: &Symbol| {
            let extent = symbol.extent();
            let mut damage = symbol.source.facts_of(FactKind::SyntaxError).iter();
            let first = damage.find(|it| it.span.start <= extent.end && extent.start <= it.span.end)?;
            Some(format!(
                "{} does not parse at line {}",
                symbol.source.path,
                symbol.source.file().ok()?.line(first.span.start)
            ))
        };
        self.reach.gap.map(|gap| gap.to_string()).or_else(|| self.reach.certain.iter().find_map(damage))
    }
}

/// Makes the scopes of one need.
pub(super) struct Scoper<'l, 'a> {
    linker: &'l Linker<'a>,
    files: Vec<Arc<Source>>,
    /// The functions and types that are cited or marked.
    focus: Vec<Symbol>,
    /// The files that `:source_doc:` cites as a whole.
    cited_files: Vec<Symbol>,
    /// By their roots. The first is the need's own.
    scopes: IndexMap<Vec<Symbol>, ClaimScope>,
}

impl<'l, 'a> Scoper<'l, 'a> {
    pub fn new<'n>(need: &Need, actors: impl Iterator<Item = &'n str>, linker: &'l Linker<'a>) -> Self {
        let ties = Vec::from_iter(need.ties().filter(|tie| tie.source.file().is_ok()));
        let files: IndexMap<&str, _> =
            ties.iter().map(|tie| (tie.source.path.as_str(), Arc::clone(&tie.source))).collect();
        let tied: Vec<(&Tie, Vec<Symbol>)> = ties.iter().map(|&tie| (tie, symbols_of(tie, linker))).collect();
        let marked = Vec::from_iter(tied.iter().filter(|(tie, _)| tie.is_in_code()).flat_map(|(_, symbols)| symbols));
        let (mut roots, mut loose) = (IndexSet::new(), IndexSet::new());
        for (tie, symbol) in tied.iter().flat_map(|(tie, symbols)| symbols.iter().map(move |symbol| (tie, symbol))) {
            // Markers say which part of a tied file is meant, but few projects mark every function that takes part.
            let is_narrowed = symbol.is_file() && marked.iter().any(|it| !it.is_file() && symbol.contains(it));
            if is_narrowed { &mut loose } else { &mut roots }.insert(symbol.clone());
            if tie.is_in_code() && !symbol.is_file() && !symbol.is(FactKind::Function) {
                loose.insert(Symbol::file(&symbol.source));
            }
        }
        let focus = Vec::from_iter(roots.iter().filter(|root| !root.is_file()).cloned());
        let cited = tied.iter().filter(|(tie, _)| tie.kind == TieKind::SourceDoc).flat_map(|(_, symbols)| symbols);
        let cited_files = cited.filter(|it| it.is_file() && roots.contains(*it)).cloned().collect();
        let mut scoper =
            Self { linker, cited_files, files: files.into_values().collect(), focus, scopes: IndexMap::new() };
        if !scoper.focus.is_empty() {
            roots
                .extend(actors.map(|actor| scoper.find(actor)).filter(|it| !it.is_ambiguous).flat_map(|it| it.symbols));
        }
        scoper.add(Vec::from_iter(roots), &Vec::from_iter(loose), None);
        scoper
    }

    /// The position of the scope of a sentence with these subjects, if one of them is a function or a type.
    pub fn of_actors<'n>(&mut self, actors: impl Iterator<Item = &'n str>) -> Option<u16> {
        let (mut roots, mut loose, mut ambiguous_name) = (IndexSet::new(), Vec::new(), None);
        for actor in actors {
            let Resolution { symbols, is_ambiguous } = self.find(actor);
            // Other code than a type's methods can keep a promise that is made of the type.
            loose.extend(symbols.iter().filter(|it| it.is(FactKind::Type)).map(|it| Symbol::file(&it.source)));
            if is_ambiguous {
                ambiguous_name = Some(actor.into());
                loose.extend(symbols);
            } else {
                roots.extend(symbols);
            }
        }
        if roots.is_empty() && ambiguous_name.is_none() || self.scopes.len() >= MAX_SCOPES {
            return None;
        }
        // The citation may name the helper that does the actor's work, or the one method of the type that is meant.
        if !roots.iter().any(|root| self.focus.contains(root)) {
            roots
                .retain(|root| !self.focus.iter().any(|cited| root.is(FactKind::Type) && cited.owner() == root.name()));
            roots.extend(self.focus.iter().cloned());
        }
        // The actor narrows its own file, and says nothing against another that is cited beside it.
        let units = Vec::from_iter(roots.iter().chain(&loose).flat_map(|root| self.linker.unit_of(&root.source)));
        let is_beside =
            |file: &&Symbol| !units.iter().any(|it| Arc::ptr_eq(it, &file.source)) && self.cited_files.len() > 1;
        roots.extend(self.cited_files.iter().filter(is_beside).cloned());
        Some(self.add(Vec::from_iter(roots), &loose, ambiguous_name))
    }

    pub fn finish(self) -> Box<[ClaimScope]> {
        self.scopes.into_values().collect()
    }

    fn add(&mut self, roots: Vec<Symbol>, loose: &[Symbol], ambiguous_name: Option<Box<str>>) -> u16 {
        let entry = self.scopes.entry([&roots[..], loose].concat());
        let position = entry.index();
        entry.or_insert_with(|| ClaimScope {
            reach: self.linker.reach(&roots),
            loose: (!loose.is_empty()).then(|| self.linker.reach(loose)),
            ambiguous_name,
        });
        position as u16
    }

    /// The function or type that a sentence names. One that is cited settles which of several is meant.
    fn find(&self, actor: &str) -> Resolution {
        let name = crate::text::last_segment(actor);
        let is_meant = |it: &&Symbol| it.name() == name && (name == actor || actor.contains(it.owner()));
        let mut found =
            Resolution { symbols: self.focus.iter().filter(is_meant).cloned().collect(), is_ambiguous: false };
        if found.symbols.is_empty() {
            found = self.linker.find(&self.files, actor);
        }
        found.symbols.retain(|it| it.is(FactKind::Function) || it.is(FactKind::Type));
        found.is_ambiguous &= !found.symbols.is_empty();
        found
    }
}

/// A cited name that is not found stands for its file. A rule reports it.
pub(super) fn symbols_of(tie: &Tie, linker: &Linker) -> Vec<Symbol> {
    let mut symbols = match &tie.function {
        _ if tie.is_in_code() => vec![tie.source.symbol_marked_at(tie.place.span.start)],
        Some(name) => linker.find(std::slice::from_ref(&tie.source), name.trim_end_matches("()")).symbols,
        None => Vec::new(),
    };
    if symbols.is_empty() {
        symbols.push(Symbol::file(&tie.source));
    }
    symbols
}
