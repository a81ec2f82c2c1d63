//! All that some functions, types or files use, directly or through others.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::linker::Usage;
use super::symbol::CONSTRUCTORS;
use super::{FactKind, Linker, Symbol};
use crate::text::is_constant_name;

/// Bounds the symbols that are reached for certain, and again those that may be.
const MAX_SYMBOLS: usize = 300;

type Symbols = IndexSet<Symbol, FxBuildHasher>;

#[derive(Debug, Default)]
pub struct Reach {
    /// The roots, then what they use, the nearest first.
    pub certain: Box<[Symbol]>,
    /// How many of `certain` are roots.
    pub roots: usize,
    /// What is reached only through a name that has several meanings, or lies in a file that is not parsed.
    pub possible: Box<[Symbol]>,
    pub gap: Option<Gap>,
}

/// Why what a reach lacks may happen all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Gap {
    #[error("it reaches more than {MAX_SYMBOLS} definitions")]
    CutShort,
    #[error("it is part of a call cycle")]
    Cycle,
}

#[derive(Clone)]
pub(super) struct Dependency {
    target: Symbol,
    is_certain: bool,
}

impl Symbol {
    /// The names of the parameters and local variables inside it.
    pub(super) fn locals(&self) -> impl Iterator<Item = &str> {
        let variables = self.facts(FactKind::Variable).filter(|(_, it)| it.scope.is_some());
        variables.chain(self.facts(FactKind::Parameter)).map(|(_, it)| self.source.slice(it.name))
    }

    /// Whether it is a C++ namespace or a module of Rust or TypeScript, which has the fact of a variable.
    pub fn is_namespace(&self) -> bool {
        let keywords = |fact: &super::Fact| {
            let before = self.source.text().get(fact.extent.start as usize..fact.name.start as usize);
            crate::text::words(before.unwrap_or_default())
                .any(|(_, word)| matches!(word, "namespace" | "mod" | "module"))
        };
        self.is(FactKind::Variable) && self.fact().is_some_and(keywords)
    }

    /// Whether it is a value that does not change: by its spelling, its keyword, or its place outside any function.
    pub fn is_constant(&self) -> bool {
        self.fact().is_some_and(|fact| {
            let line = self.source.text()[..fact.name.start as usize].rsplit(['\n', '\r', ';', '(']).next();
            let is_declared =
                line.unwrap_or_default().split(' ').any(|it| matches!(it, "const" | "constexpr" | "final"));
            let is_global = fact.scope.is_none() && fact.parent.is_empty() && !fact.public;
            fact.kind == FactKind::Value && (is_constant_name(self.name()) || is_declared || is_global)
        })
    }
}

impl Linker<'_> {
    pub fn reach(&self, roots: &[Symbol]) -> Arc<Reach> {
        // Many requirements cite the same files, but few the same function.
        if roots.iter().all(Symbol::is_file) {
            return self.reaches_of_files.get(roots.to_vec(), || Arc::new(self.explore(roots)));
        }
        Arc::new(self.explore(roots))
    }

    /// What one definition uses directly, each with whether that is certain. A namespace is only a name, and no use.
    pub fn uses(&self, symbol: &Symbol) -> Vec<(Symbol, bool)> {
        let edges = self.edges_from(symbol, false);
        let edges = edges.iter().filter(|edge| !edge.target.is_namespace());
        edges.map(|edge| (edge.target.clone(), edge.is_certain)).collect()
    }

    /// The aliases, enums and other types without fields or methods that a definition names. Each is a kind of constant.
    pub fn plain_types_in(&self, user: &Symbol) -> Vec<Symbol> {
        let names = user.source.parsed().identifiers_within(user.extent()).iter();
        let usages =
            IndexSet::<_, FxBuildHasher>::from_iter(names.map(|&name| Usage::at(&user.source, name, user.owner())));
        let has = |it: &Symbol, kind| it.facts(kind).next().is_some();
        let is_plain = |it: &Symbol| {
            it.is(FactKind::Type)
                && !has(it, FactKind::Function)
                && (!has(it, FactKind::Variable) || has(it, FactKind::Collection))
        };
        usages.into_iter().flat_map(|usage| self.resolve(&user.source, usage).symbols).filter(is_plain).collect()
    }

    fn explore(&self, roots: &[Symbol]) -> Reach {
        let mut certain: Symbols = roots.iter().flat_map(|root| self.with_parts(root)).collect();
        let (root_count, mut possible, mut gap) = (certain.len(), Symbols::default(), None);
        let mut next = 0;
        while let Some(symbol) = certain.get_index(next).cloned() {
            for Dependency { target, is_certain } in self.edges_from(&symbol, next < root_count).iter().cloned() {
                let roots = &certain[..root_count];
                let is_back_edge =
                    next >= root_count && target.is(FactKind::Function) && target.name() != symbol.name();
                if is_certain && is_back_edge && roots.iter().any(|root| *root == target) {
                    gap = gap.or(Some(Gap::Cycle));
                } else if roots.iter().any(|root| root.contains(&target)) {
                    continue;
                } else if !is_certain {
                    possible.insert(target);
                } else if certain.len() < root_count + MAX_SYMBOLS {
                    certain.insert(target);
                } else {
                    gap = Some(Gap::CutShort);
                }
            }
            next += 1;
        }
        let mut next = 0;
        while let Some(symbol) = possible.get_index(next).filter(|_| possible.len() < MAX_SYMBOLS).cloned() {
            possible.extend(self.edges_from(&symbol, false).iter().map(|edge| edge.target.clone()));
            next += 1;
        }
        possible.retain(|symbol| !certain.contains(symbol));
        Reach {
            certain: certain.into_iter().collect(),
            roots: root_count,
            possible: possible.into_iter().collect(),
            gap,
        }
    }

    /// A file goes with its header, a declaration with its definition, and a type with its methods wherever they stand.
    pub fn with_parts(&self, root: &Symbol) -> Vec<Symbol> {
        let unit = self.unit_of(&root.source);
        let Some(fact) = root.fact() else { return unit.iter().map(Symbol::file).collect() };
        let mut parts = vec![root.clone()];
        for file in &unit {
            if fact.kind == FactKind::Type {
                let functions =
                    file.facts_of_kind(FactKind::Function as u8).map(|position| Symbol::new(file, position));
                parts.extend(functions.filter(|it| it.owner() == root.name() && !root.contains(it)));
            } else {
                let is_its_other_half = |it: &Symbol| {
                    it.owner() == root.owner() && it.fact().is_some_and(|it| it.is_declaration != fact.is_declaration)
                };
                parts.extend(file.definitions(root.name()).filter(is_its_other_half));
            }
        }
        parts
    }

    /// Those of a root are not kept, since most are needed once.
    fn edges_from(&self, symbol: &Symbol, is_root: bool) -> Arc<[Dependency]> {
        if is_root { self.edges(symbol) } else { self.edges.get(symbol.clone(), || self.edges(symbol)) }
    }

    fn edges(&self, symbol: &Symbol) -> Arc<[Dependency]> {
        let source = &symbol.source;
        let locals: FxHashSet<&str> = symbol.locals().collect();
        let owner = if symbol.is(FactKind::Type) { symbol.name() } else { symbol.owner() };
        let names = source.parsed().identifiers_within(symbol.extent()).iter();
        let names = names.filter(|&&name| symbol.fact().is_none_or(|fact| fact.name != name));
        let usages: IndexSet<Usage, FxBuildHasher> = names.map(|&name| Usage::at(source, name, owner)).collect();
        let calls = symbol.facts(FactKind::Call).map(|(_, call)| source.slice(call.name));
        let (called, mut edges) = (FxHashSet::from_iter(calls), Vec::new());
        for usage in usages.into_iter().filter(|it| it.qualifier.is_some() || !locals.contains(it.name)) {
            let resolution = self.resolve(source, usage);
            let targets =
                resolution.symbols.into_iter().flat_map(|target| self.used_parts(target, called.contains(usage.name)));
            let is_certain = |target: &Symbol| !resolution.is_ambiguous && !target.is_file();
            edges.extend(targets.map(|target| Dependency { is_certain: is_certain(&target), target }));
        }
        edges.into()
    }

    /// To name a class is not to run its methods, but to call it runs its constructor.
    fn used_parts(&self, target: Symbol, is_called: bool) -> Vec<Symbol> {
        if !target.is(FactKind::Type) {
            return vec![target];
        }
        if !is_called {
            return Vec::new();
        }
        let names = CONSTRUCTORS[..4].iter().copied().chain([target.name()]);
        let unit = self.unit_of(&target.source);
        let named = names.flat_map(|name| unit.iter().flat_map(move |file| file.definitions(name)));
        named.filter(|it| it.is(FactKind::Function) && it.owner() == target.name()).collect()
    }
}
