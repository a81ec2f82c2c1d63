//! The definitions of a file by their names, each with its fingerprint.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::fingerprint::{CodeStyle, CodeToken, Fingerprint, Locals, with_factors_sorted, without_layout};
use crate::code::{FactKind, Linker, Source, Sources, Symbol};
use crate::text::{Memo, Place, Span, one_line};

/// The name of what a file holds besides its definitions and imports.
pub const REST_OF_FILE: &str = "(file)";

/// Tokens take some fifty times the memory of their text, so more than this is only split at white space.
const MAX_BYTES_IN_TOKENS: usize = 2 << 20;

/// How much other code may be shown with a definition, for sharing its lines.
const MAX_BYTES_BESIDE: usize = 200;

/// Makes the outline of each file once.
pub struct Outlines<'a> {
    pub sources: &'a Sources,
    pub linker: Linker<'a>,
    outlines: Memo<Symbol, Arc<FileOutline>>,
    blobs: Memo<Symbol, Option<Arc<str>>>,
}

impl<'a> Outlines<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, linker: Linker::new(sources), outlines: Memo::default(), blobs: Memo::default() }
    }

    pub fn of(&self, source: &Arc<Source>) -> Arc<FileOutline> {
        self.outlines.get(Symbol::file(source), || Arc::new(FileOutline::new(source)))
    }

    /// The ID that git gives the file's text, with plain line feeds. Absent for a file that cannot be read.
    pub fn blob(&self, source: &Arc<Source>) -> Option<Arc<str>> {
        self.blobs.get(Symbol::file(source), || {
            let text = source.file().ok()?.text.replace("\r\n", "\n");
            Some(sha1_smol::Sha1::from(format!("blob {}\0{text}", text.len())).digest().to_string().into())
        })
    }
}

pub struct FileOutline {
    pub source: Arc<Source>,
    /// By qualified name. Overloads, and a constant with a value for each platform, share one.
    entries: BTreeMap<String, Namesakes>,
    /// The stretches under a condition of the preprocessor, each with that condition.
    conditions: Vec<(Span, String)>,
}

#[derive(Default)]
struct Namesakes {
    symbols: Vec<Symbol>,
    fingerprint: OnceLock<Fingerprint>,
}

pub fn name_of(symbol: &Symbol) -> String {
    symbol.qualified_name().unwrap_or_else(|| REST_OF_FILE.to_owned())
}

impl FileOutline {
    pub fn new(source: &Arc<Source>) -> Self {
        let mut entries = BTreeMap::<_, Namesakes>::new();
        let whole = source.file().is_ok().then(|| Symbol::file(source));
        for symbol in source.all_definitions().filter(|it| !it.is_namespace()).chain(whole) {
            entries.entry(name_of(&symbol)).or_default().symbols.push(symbol);
        }
        let conditions = if CodeStyle::of(source) == CodeStyle::C { conditions(source.code()) } else { Vec::new() };
        Self { source: Arc::clone(source), entries, conditions }
    }

    pub fn symbols(&self, name: &str) -> &[Symbol] {
        self.entries.get(name).map_or(&[], |entry| &entry.symbols)
    }

    /// Whether more than a prototype has this name.
    pub fn defines(&self, name: &str) -> bool {
        self.symbols(name).iter().any(|symbol| !is_prototype(symbol))
    }

    /// A type's leaves out its methods, and a file's its definitions, so that those can move.
    pub fn fingerprint(&self, name: &str) -> Option<&Fingerprint> {
        let entry = self.entries.get(name)?;
        Some(entry.fingerprint.get_or_init(|| {
            let counts = |symbol: &&Symbol| !is_prototype(symbol) || !self.defines(name);
            let mut all = Vec::from_iter(entry.symbols.iter().filter(counts).map(|it| self.fingerprint_of(it)));
            // The order of overloads means nothing, but that of assignments does.
            if entry.symbols.iter().all(|symbol| !symbol.is(FactKind::Value)) {
                all.sort_by(|a, b| a.renamed().cmp(b.renamed()));
            }
            Fingerprint::of_group(all)
        }))
    }

    /// The definitions that the fingerprint of a file or a type leaves out.
    pub fn members(&self, name: &str) -> Vec<Symbol> {
        let is_its_method = |it: &Symbol, of: &Symbol| it.is(FactKind::Function) && it.owner() == of.name();
        let all = self.entries.values().flat_map(|entry| &entry.symbols).filter(|it| !it.is_file());
        let is_member = |it: &&Symbol| self.symbols(name).iter().any(|of| of.is_file() || is_its_method(it, of));
        let mut members = Vec::from_iter(all.filter(is_member).cloned());
        members.sort_by_key(|it| (it.extent().start, std::cmp::Reverse(it.extent().end)));
        // What lies inside a function or a value is part of that, and a field is part of its type.
        let (mut covered_to, mut type_end) = (0, 0);
        members.retain(|it| {
            let Span { start, end } = it.extent();
            let is_own = start >= covered_to && (start >= type_end || it.is(FactKind::Function));
            if is_own {
                *if it.is(FactKind::Type) { &mut type_end } else { &mut covered_to } = end;
            }
            is_own
        });
        members
    }

    /// Where to point at a definition.
    pub fn place(&self, name: &str) -> Option<Place> {
        let symbols = self.symbols(name);
        let symbol = symbols.iter().find(|it| !is_prototype(it)).or(symbols.first())?;
        Some(Place::new(self.source.file().ok()?, symbol.fact().map_or(Span::default(), |fact| fact.name)))
    }

    /// The whole lines of a definition or, in minified code, no more than itself.
    pub fn lines(&self, name: &str) -> Option<Place> {
        let (file, symbols) = (self.source.file().ok()?, self.symbols(name));
        let extents = symbols.iter().filter(|it| !is_prototype(it) || !self.defines(name)).map(Symbol::extent);
        let (start, end) = (extents.clone().map(|it| it.start).min()?, extents.map(|it| it.end).max()?);
        let line = |offset| file.line_span(file.line(offset));
        let lines = Span { start: line(start).start, end: line(end.saturating_sub(1).max(start)).end };
        let own = Span { start, end };
        Some(Place::new(file, if lines.len() > own.len() + MAX_BYTES_BESIDE { own } else { lines }))
    }

    fn fingerprint_of(&self, symbol: &Symbol) -> Fingerprint {
        if symbol.extent().len() > MAX_BYTES_IN_TOKENS {
            return Fingerprint::of_pieces(self.source.code()[symbol.extent().range()].split_whitespace());
        }
        if symbol.is_file() || symbol.is(FactKind::Type) {
            return Fingerprint::of_pieces(self.tokens_between_members(symbol).iter().map(|token| &*token.text));
        }
        let span = statement_of(symbol);
        let around = self.conditions.iter().filter(|(stretch, _)| stretch.contains(symbol.extent()));
        let context = String::from_iter(around.map(|(_, condition)| condition.as_str())) + &self.head_around(symbol);
        // A nested function uses the locals of those around it.
        let name = name_of(symbol);
        let outer = name.match_indices('.').flat_map(|(end, _)| self.symbols(&name[..end]));
        let function = outer.chain([symbol]).find(|it| it.is(FactKind::Function) && it.contains(symbol));
        let locals = function.map(|it| Locals::within(&self.source, it.extent())).unwrap_or_default();
        let mut tokens = without_layout(&self.source, span);
        if symbol.is(FactKind::Value) {
            tokens = with_factors_sorted(tokens);
        }
        Fingerprint::of_definition(tokens, CodeStyle::of(&self.source), &locals, &context)
    }

    /// The decorators, name and bases of the type that a method stands in, since they bear on what it does.
    fn head_around(&self, method: &Symbol) -> String {
        let holds_it = |it: &&Symbol| it.is(FactKind::Type) && it.contains(method) && method.is(FactKind::Function);
        let Some(owner) = self.symbols(method.owner()).iter().find(holds_it) else { return String::new() };
        let opener = if CodeStyle::of(&self.source) == CodeStyle::Python { ':' } else { '{' };
        let whole = owner.extent();
        let name_end = owner.fact().map_or(whole.start, |fact| fact.name.end);
        let bases = self.source.code()[name_end as usize..whole.end as usize].find(opener).unwrap_or(0);
        let head = Span { end: name_end + bases as u32, ..whole };
        Fingerprint::of_definition(without_layout(&self.source, head), CodeStyle::Other, &Locals::default(), "")
            .renamed()
            .to_owned()
    }

    fn tokens_between_members(&self, container: &Symbol) -> Vec<CodeToken<'_>> {
        let (source, whole, dialect) = (&*self.source, container.extent(), CodeStyle::of(&self.source));
        let members = self.members(&name_of(container));
        let imports = container.facts(FactKind::Import).map(|(_, import)| import.extent);
        let mut left_out = Vec::from_iter(members.iter().map(statement_of).chain(imports));
        left_out.retain(|span| whole.contains(*span));
        left_out.sort_unstable();
        let (mut tokens, mut from) = (Vec::new(), whole.start);
        for span in left_out.into_iter().chain([Span { start: whole.end, ..whole }]) {
            if from < span.start {
                tokens.extend(without_layout(source, Span { start: from, end: span.start }));
            }
            from = from.max(span.end);
        }
        let runs_in_order = matches!(dialect, CodeStyle::Python | CodeStyle::JavaScript | CodeStyle::Other);
        let keeps_blocks = runs_in_order && container.is_file();
        tokens.retain(|token| !token.is_any(&[";", ","]) && (keeps_blocks || !token.is_any(&["{", "}"])));
        // In the other languages, what is left are the heads of blocks and of declarations, in any order.
        if container.is_file() && !runs_in_order {
            tokens.retain(|token| !token.is_any(&["(", ")", "import", "const", "var", "type"]));
            tokens.sort_by(|a, b| a.text.cmp(&b.text));
        }
        tokens
    }
}

/// A declaration that says nothing which its definition does not. That of a method, or with a default, says more.
fn is_prototype(symbol: &Symbol) -> bool {
    symbol.fact().is_some_and(|fact| fact.is_declaration && fact.parent.is_empty())
        && CodeStyle::of(&symbol.source) == CodeStyle::C
        && !symbol.source.code()[symbol.extent().range()].contains('=')
}

/// A definition with the words before it that its fact leaves out, such as a constant's type.
fn statement_of(symbol: &Symbol) -> Span {
    let (source, extent) = (&symbol.source, symbol.extent());
    let is_data = symbol.is(FactKind::Value) || symbol.is(FactKind::Variable);
    let before = &source.code()[..extent.start as usize];
    let lead = match CodeStyle::of(source) {
        CodeStyle::JavaScript => before.rsplit([';', '{', '}', '(', ')', ',', '\n', '\r']).next(),
        CodeStyle::C | CodeStyle::Java if is_data && !source.slice(extent).starts_with('#') => {
            // A variant of an enum takes its number from those before it.
            let variants = source.fact_around(FactKind::Collection, extent.start);
            match variants.filter(|_| symbol.is(FactKind::Variable) && CodeStyle::of(source) == CodeStyle::C) {
                Some((_, variants)) => before.get(variants.extent.start as usize..),
                None => Some(type_before(before)),
            }
        }
        _ => None,
    };
    Span::new(before.len() - lead.map_or(0, str::len), extent.end as usize)
}

/// The end of `before` that belongs to a declaration in C, C++ or Java.
fn type_before(before: &str) -> &str {
    let lead = before.rsplit([';', '{', '}', '(', ')']).next().unwrap_or_default();
    let lead = if lead.contains('>') { lead } else { lead.rsplit(',').next().unwrap_or_default() };
    let is_foreign = |line: &&str| line.trim_start().starts_with('#') || line.trim_end().ends_with([':', '\\']);
    let own = lead.split_inclusive('\n').rev().take_while(|line| !is_foreign(line)).map(str::len).sum::<usize>();
    &lead[lead.len() - own..]
}

/// An include guard is no condition, so that code can move between a header and its implementation.
fn conditions(code: &str) -> Vec<(Span, String)> {
    let lines = code.lines().filter(|line| line.trim_start().starts_with('#'));
    let directives = Vec::from_iter(lines.map(|line| (Span::of_slice(code, line).start, one_line(&line.trim()[1..]))));
    let (mut open, mut closed) = (Vec::<(u32, String)>::new(), Vec::new());
    for (position, (at, directive)) in directives.iter().enumerate() {
        if directive.starts_with("if") {
            let next = directives.get(position + 1).map(|(_, next)| next.strip_prefix("define "));
            let is_guard = directive.strip_prefix("ifndef ").is_some_and(|name| next == Some(Some(name)));
            open.push((*at, if is_guard { String::new() } else { directive.clone() }));
        } else if (directive.starts_with("el") || directive.starts_with("endif"))
            && let Some((start, condition)) = open.pop()
        {
            open.extend(directive.starts_with("el").then(|| (*at, format!("{condition} {directive}"))));
            closed.push((Span { start, end: *at }, condition));
        }
    }
    closed
}
