//! From a name in the code to its definitions, by name and import and with no compiler.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::imports::Modules;
use super::reach::{Dependency, Reach};
use super::{Amount, Fact, FactKind, Source, Sources, Symbol};
use crate::text::{Memo, Span, is_word_character, last_segment};

/// How many imports, aliases, base classes or constants are followed in a row.
const MAX_HOPS: usize = 6;

/// What a method calls its own object or type.
const OWN_OBJECT: [&str; 5] = ["self", "this", "cls", "Self", "super"];

/// Resolves names across the files of a project, and remembers the answers for one run.
pub struct Linker<'a> {
    sources: &'a Sources,
    modules: OnceLock<Modules<'a>>,
    visible: Memo<Symbol, Arc<[Arc<Source>]>>,
    /// By the address of the file, the expression and the name that it is given.
    amounts: Memo<(usize, Span, Span), Option<Amount>>,
    pub(super) edges: Memo<Symbol, Arc<[Dependency]>>,
    pub(super) reaches_of_files: Memo<Vec<Symbol>, Arc<Reach>>,
}

/// A name as the code uses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Usage<'a> {
    pub name: &'a str,
    /// What precedes its dot. Empty if that is no plain name, as in `make().stop()`.
    pub qualifier: Option<&'a str>,
    /// The type whose code uses it. Empty outside any.
    pub owner: &'a str,
}

impl<'a> Usage<'a> {
    /// `path` is a name such as `Pump::stop`.
    pub fn of_path(path: &'a str, owner: &'a str) -> Self {
        let name = last_segment(path);
        Self { name, qualifier: qualifier_before(&path[..path.len() - name.len()]), owner }
    }

    pub(super) fn at(source: &'a Source, name: Span, owner: &'a str) -> Self {
        let before = source.text().get(..name.start as usize).unwrap_or_default();
        Self { name: source.slice(name), qualifier: qualifier_before(before), owner }
    }
}

fn qualifier_before(before: &str) -> Option<&str> {
    let before = before.trim_end_matches('#');
    let rest = ["::", "->", "."].iter().find_map(|dot| before.strip_suffix(dot)).filter(|it| !it.ends_with('.'))?;
    Some(&rest[rest.trim_end_matches(is_word_character).len()..])
}

/// The definitions that a name may refer to.
#[derive(Default)]
pub struct Resolution {
    pub symbols: Vec<Symbol>,
    /// Only the types, which we do not know, would tell whether it is one of these, and which.
    pub is_ambiguous: bool,
}

impl<'a> Linker<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let (modules, visible, amounts, edges, reaches_of_files) = Default::default();
        Self { sources, modules, visible, amounts, edges, reaches_of_files }
    }

    /// The file with its header or implementation.
    pub fn unit_of(&self, source: &Arc<Source>) -> Vec<Arc<Source>> {
        let has_counterparts = source.language().is_some_and(|language| language.shares_names);
        let counterparts = if has_counterparts { self.modules().counterparts(source) } else { Vec::new() };
        std::iter::once(Arc::clone(source)).chain(counterparts).collect()
    }

    /// The paths of those of `starts`, among others, whose reach may take in one of `paths`. It parses nothing.
    pub fn files_leading_to(&self, starts: Vec<Symbol>, paths: &FxHashSet<String>) -> FxHashSet<String> {
        self.modules().leading_to(starts, paths)
    }

    pub fn source(&self, path: &str) -> Arc<Source> {
        self.sources.get(path)
    }

    /// For a caller that only borrows the file.
    pub fn shared(&self, source: &Source) -> Arc<Source> {
        self.sources.get(&source.path)
    }

    pub fn resolve(&self, from: &Arc<Source>, usage: Usage) -> Resolution {
        let in_unit = self.unit_of(from).iter().flat_map(|file| self.definitions_in(file, usage.name)).collect();
        let own = choose(in_unit, from, usage);
        let is_named_owner =
            |symbol: &Symbol| usage.qualifier.is_none_or(|it| OWN_OBJECT.contains(&it) || it == symbol.owner());
        if own.symbols.iter().any(|symbol| is_named_owner(symbol) && symbol.fact().is_some_and(|it| !it.is_declaration))
        {
            return own;
        }
        let mut all = own.symbols;
        all.extend(self.imported(from, usage, MAX_HOPS));
        choose(all, from, usage)
    }

    /// What code in `from` would mean by a name such as `Pump.stop`.
    pub fn resolve_path(&self, from: &Arc<Source>, path: &str) -> Vec<Symbol> {
        self.resolve(from, Usage::of_path(path, "")).symbols
    }

    /// What a requirement or a citation calls `path`, in these files or else in those that they import.
    pub fn find(&self, files: &[Arc<Source>], path: &str) -> Resolution {
        let usage = Usage::of_path(path, "");
        let units: Vec<_> = files.iter().flat_map(|file| self.unit_of(file)).collect();
        let mut symbols: Vec<Symbol> = units.iter().flat_map(|file| self.definitions_in(file, usage.name)).collect();
        if symbols.is_empty() {
            symbols.extend(files.iter().flat_map(|file| self.imported(file, usage, MAX_HOPS)));
        }
        narrow(&mut symbols, |it| Some(it.owner()) == usage.qualifier);
        // A constructor has the name of its type, and a field can have that of a method.
        narrow(&mut symbols, |it| it.is(FactKind::Type) && it.owner() != usage.name);
        narrow(&mut symbols, |it| it.is(FactKind::Function));
        narrow(&mut symbols, |it| it.owner().is_empty());
        let is_ambiguous = symbols.iter().any(|it| it.owner() != symbols[0].owner());
        Resolution { symbols, is_ambiguous }
    }

    /// The amount of the expression at `span`, with the constants in it looked up.
    pub fn amount(&self, source: &Source, span: Span) -> Option<Amount> {
        self.named_amount(source, span, Span::default())
    }

    /// The amount of a `number` or a `value` fact.
    pub fn amount_of(&self, source: &Source, fact: &Fact) -> Option<Amount> {
        match fact.kind {
            FactKind::Value => self.named_amount(source, fact.value()?, fact.name),
            _ => self.amount(source, fact.span),
        }
    }

    /// A name, what it is an alias of, and its base classes. Code that raises it raises each of them.
    pub fn lineage(&self, source: &Source, name: &str) -> Vec<String> {
        let mut found = vec![(self.shared(source), name.to_owned())];
        let mut next = 0;
        while let Some((source, name)) = found.get(next).filter(|_| next < MAX_HOPS).cloned() {
            for symbol in self.resolve(&source, Usage::of_path(&name, "")).symbols {
                let bases = symbol.facts(FactKind::Inherit).map(|(_, base)| base.name);
                let is_path =
                    |it: &Span| symbol.source.slice(*it).chars().all(|c| is_word_character(c) || ".:".contains(c));
                for span in bases.chain(symbol.fact().and_then(Fact::value).filter(is_path)) {
                    let parent = last_segment(symbol.source.slice(span));
                    if found.iter().all(|(_, known)| known != parent) {
                        found.push((Arc::clone(&symbol.source), parent.to_owned()));
                    }
                }
            }
            next += 1;
        }
        found.into_iter().map(|(_, name)| name).collect()
    }

    fn named_amount(&self, source: &Source, span: Span, name: Span) -> Option<Amount> {
        let work_out = || Some(self.amount_within(source, span, MAX_HOPS)?.named(source.slice(name)));
        self.amounts.get((std::ptr::from_ref(source).addr(), span, name), work_out)
    }

    fn amount_within(&self, source: &Source, span: Span, hops: usize) -> Option<Amount> {
        Amount::of(source.slice(span), &|path| {
            let hops = hops.checked_sub(1)?;
            let values = self.values_named(source, span.start, path);
            let mut amounts = values.iter().map(|symbol| {
                let amount = self.amount_within(&symbol.source, symbol.fact()?.value()?, hops)?;
                Some(amount.named(symbol.name()))
            });
            let first = amounts.next()??;
            // A name that is given several values, or has too many to follow, is no constant.
            (values.len() <= 2 && amounts.all(|other| other == Some(first))).then_some(first)
        })
    }

    /// A local constant of the function at `offset`, or else a definition outside it.
    fn values_named(&self, source: &Source, offset: u32, path: &str) -> Vec<Symbol> {
        let source = &self.shared(source);
        let function = source.holder_at(offset).filter(|it| it.is(FactKind::Function));
        let is_local = function.iter().flat_map(Symbol::locals).any(|local| local == path);
        let mut symbols = match &function {
            Some(function) if is_local => {
                let values = function.facts(FactKind::Value).filter(|(_, it)| source.slice(it.name) == path);
                values.map(|(position, _)| Symbol::new(source, position)).collect()
            }
            _ => self.resolve(source, Usage::of_path(path, function.as_ref().map_or("", Symbol::owner))).symbols,
        };
        symbols.retain(Symbol::is_constant);
        symbols
    }

    fn imported(&self, from: &Arc<Source>, usage: Usage, hops: usize) -> Vec<Symbol> {
        let Some(language) = from.language().filter(|_| hops > 0) else { return Vec::new() };
        let imports = from.facts_of(FactKind::Import);
        let brings_it_in = |it: &Fact| from.slice(it.name) == usage.name || from.slice(it.extent).contains('*');
        let is_inherited = usage.qualifier.is_some() && !imports.is_empty();
        let has_the_name = |file: &&Arc<Source>| file.has_word(usage.name);
        let mut files = Vec::new();
        if language.shares_names || is_inherited || imports.iter().any(brings_it_in) {
            let visible = self.visible.get(Symbol::file(from), || self.modules().visible_from(from).into());
            files.extend(visible.iter().filter(has_the_name).cloned());
        }
        if let Some(module) = usage.qualifier.filter(|_| language.name == "Rust") {
            files.extend(self.modules().qualified_by(from, module).iter().filter(has_the_name).cloned());
        }
        let defined: Vec<Symbol> = files.iter().flat_map(|file| self.definitions_in(file, usage.name)).collect();
        if !defined.is_empty() || language.shares_names {
            return defined;
        }
        // A module can pass on a name that it imports itself.
        let passes_it_on =
            |file: &&Arc<Source>| file.facts_of(FactKind::Import).iter().any(|it| file.slice(it.name) == usage.name);
        files.iter().find(passes_it_on).map(|file| self.imported(file, usage, hops - 1)).unwrap_or_default()
    }

    /// A file that is too large to parse may define any of its words, so it stands for them as a whole.
    fn definitions_in(&self, source: &Arc<Source>, name: &str) -> Vec<Symbol> {
        match source.is_too_large() {
            true => Vec::from_iter(source.has_word(name).then(|| Symbol::file(source))),
            false => source.definitions(name).collect(),
        }
    }

    fn modules(&self) -> &Modules<'a> {
        self.modules.get_or_init(|| Modules::new(self.sources))
    }
}

/// Keeps the symbols that pass the test, if any does.
fn narrow(symbols: &mut Vec<Symbol>, is_better: impl Fn(&Symbol) -> bool) -> bool {
    let any = symbols.iter().any(&is_better);
    symbols.retain(|symbol| !any || is_better(symbol));
    any
}

/// Of the definitions that have the right name, those that the usage can mean.
fn choose(mut symbols: Vec<Symbol>, from: &Source, usage: Usage) -> Resolution {
    let language = from.language().map_or("", |language| language.name);
    let is_method = |it: &Symbol| it.is(FactKind::Function) && !it.owner().is_empty();
    let is_of_own_type = |it: &Symbol| !usage.owner.is_empty() && it.owner() == usage.owner;
    let is_module =
        |qualifier: &str, it: &Symbol| it.source.stem() == qualifier || it.source.folder().ends_with(qualifier);
    let is_settled = match usage.qualifier {
        None => {
            // Only there can a method be called without its object.
            symbols.retain(|it| !is_method(it) || matches!(language, "C++" | "Java"));
            narrow(&mut symbols, is_of_own_type)
                || narrow(&mut symbols, |it| it.owner().is_empty() || it.is(FactKind::Type))
        }
        Some(qualifier) if OWN_OBJECT.contains(&qualifier) => {
            symbols.retain(|it| !it.owner().is_empty() || !it.is(FactKind::Function));
            narrow(&mut symbols, is_of_own_type)
        }
        Some(qualifier) => {
            let is_imported = from.facts_of(FactKind::Import).iter().any(|it| from.slice(it.name) == qualifier);
            let is_in_module =
                |it: &Symbol| it.owner().is_empty() && (is_imported || language == "C++" || is_module(qualifier, it));
            let is_named = !qualifier.is_empty()
                && (narrow(&mut symbols, |it| it.owner() == qualifier) || narrow(&mut symbols, is_in_module));
            symbols.retain(|it| {
                is_named
                    || it.is_file()
                    || !it.owner().is_empty()
                    || it.fact().is_some_and(|it| it.public && it.kind == FactKind::Value)
            });
            // `self.items.clear()` is seldom the `clear` of the same type. In Go, a receiver can have any name.
            if !is_named && language != "Go" && symbols.iter().any(|it| is_method(it) && is_of_own_type(it)) {
                return Resolution { symbols, is_ambiguous: true };
            }
            is_named
        }
    };
    let mut functions =
        symbols.iter().filter(|it| it.is(FactKind::Function) && it.fact().is_some_and(|it| !it.is_declaration));
    let first = functions.next();
    let is_ambiguous = !is_settled && functions.any(|other| first.is_some_and(|first| first.owner() != other.owner()));
    Resolution { symbols, is_ambiguous }
}
