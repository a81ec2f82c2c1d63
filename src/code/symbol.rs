//! Definitions with their extent, and how a file's are found by name and by position.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Fact, FactKind, Source};
use crate::text::Span;

/// What a type's constructor is called, in the languages where it does not take the type's name.
pub(super) const CONSTRUCTORS: [&str; 6] = ["__init__", "__new__", "__post_init__", "constructor", "new", "default"];

/// How many earlier facts are tried in the search for the one around a position. It keeps that search short.
const MAX_LOOK_BACK: usize = 200;

/// A function, a type, a constant, or a file as a whole.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub source: Arc<Source>,
    /// A position in the source's facts, or [`Self::WHOLE_FILE`].
    pub position: u32,
}

impl Symbol {
    pub const WHOLE_FILE: u32 = u32::MAX;

    pub fn new(source: &Arc<Source>, position: usize) -> Self {
        Self { source: Arc::clone(source), position: position as u32 }
    }

    pub fn file(source: &Arc<Source>) -> Self {
        Self { source: Arc::clone(source), position: Self::WHOLE_FILE }
    }

    pub fn is_file(&self) -> bool {
        self.position == Self::WHOLE_FILE
    }

    pub fn fact(&self) -> Option<&Fact> {
        self.source.facts().get(self.position as usize)
    }

    pub fn is(&self, kind: FactKind) -> bool {
        self.fact().is_some_and(|fact| fact.kind == kind)
    }

    pub fn extent(&self) -> Span {
        self.source.extent_of(self.position)
    }

    /// Empty for a file.
    pub fn name(&self) -> &str {
        self.fact().map_or("", |fact| self.source.slice(fact.name))
    }

    /// The type that it belongs to. Empty without one.
    pub fn owner(&self) -> &str {
        self.fact().map_or("", |fact| self.source.slice(fact.parent))
    }

    /// As in `Pump.stop`. `None` for a file.
    pub fn qualified_name(&self) -> Option<String> {
        self.source.qualified_name(self.position)
    }

    pub fn contains(&self, other: &Symbol) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.extent().contains(other.extent())
    }

    /// The facts of one kind inside it, each with its position.
    pub fn facts(&self, kind: FactKind) -> impl Iterator<Item = (usize, &Fact)> {
        self.source.facts_within(kind, self.extent())
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.position == other.position
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Arc::as_ptr(&self.source), self.position).hash(state);
    }
}

impl Source {
    /// Of the fact at `position`, or of the file for [`Symbol::WHOLE_FILE`].
    pub fn extent_of(&self, position: u32) -> Span {
        self.facts().get(position as usize).map_or(Span::new(0, self.text().len()), |fact| fact.extent)
    }

    pub fn qualified_name(&self, position: u32) -> Option<String> {
        let fact = self.facts().get(position as usize)?;
        Some(match self.parsed().scope_of(fact) {
            Some(scope) if fact.kind == FactKind::Function => scope.to_owned(),
            _ if fact.parent.is_empty() => self.slice(fact.name).to_owned(),
            _ => format!("{}.{}", self.slice(fact.parent), self.slice(fact.name)),
        })
    }

    /// What the file defines under this name, for code in other functions to use.
    pub fn definitions<'a>(self: &'a Arc<Self>, name: &'a str) -> impl Iterator<Item = Symbol> + 'a {
        let facts = self.facts();
        let name_at = |position: u32| self.slice(facts[position as usize].name);
        let sort_by_name = || {
            let kinds = [FactKind::Function, FactKind::Type, FactKind::Variable, FactKind::Value];
            let candidates = kinds.into_iter().flat_map(|kind| self.facts_of_kind(kind as u8));
            let definitions = candidates.filter(|&position| self.is_definition(&facts[position]));
            let mut named = Vec::from_iter(definitions.map(|position| (name_at(position as u32), position as u32)));
            named.sort_unstable();
            named.into_iter().map(|(_, position)| position).collect()
        };
        let by_name = self.content().map_or(&[][..], |content| content.definitions.get_or_init(sort_by_name));
        let from_name = &by_name[by_name.partition_point(|&position| name_at(position) < name)..];
        let named = from_name.iter().take_while(move |&&position| name_at(position) == name);
        named.map(|&position| Symbol::new(self, position as usize))
    }

    /// All that the file defines for code in other functions to use.
    pub fn all_definitions(self: &Arc<Self>) -> impl Iterator<Item = Symbol> {
        let facts = self.facts().iter().enumerate();
        facts.filter(|(_, fact)| self.is_definition(fact)).map(|(position, _)| Symbol::new(self, position))
    }

    fn is_definition(&self, fact: &Fact) -> bool {
        match fact.kind {
            FactKind::Function | FactKind::Type => true,
            // `const { limit } = require(..)` defines nothing of its own.
            FactKind::Variable | FactKind::Value
                if self.facts_within(FactKind::Import, fact.span).next().is_some()
                    && self.slice(fact.extent).contains("require(") =>
            {
                false
            }
            // The `value` fact of the same name stands for it, if there is one.
            FactKind::Variable => {
                fact.scope.is_none() && self.facts_within(FactKind::Value, fact.span).next().is_none()
            }
            // What a constructor gives a field is the field's value for every method.
            FactKind::Value => self.parsed().scope_of(fact).is_none_or(|scope| fact.public && is_constructor(scope)),
            _ => false,
        }
    }

    /// The innermost fact of this kind whose extent holds `offset`, with its position.
    pub fn fact_around(&self, kind: FactKind, offset: u32) -> Option<(usize, &Fact)> {
        // A fact's place can lie after the start of its extent, so the next fact is a candidate too.
        let mut candidates = self.parsed().range_within(kind as u8, Span { start: 0, end: offset + 1 });
        candidates.end = (candidates.end + 1).min(self.facts_of_kind(kind as u8).end);
        let facts = candidates.rev().take(MAX_LOOK_BACK).map(|position| (position, &self.facts()[position]));
        facts.into_iter().find(|(_, fact)| fact.extent.start <= offset && offset < fact.extent.end)
    }

    /// The function that holds `offset` or, outside any, the constant, field or type.
    pub fn holder_at(self: &Arc<Self>, offset: u32) -> Option<Symbol> {
        self.holder_position(offset).map(|position| Symbol::new(self, position))
    }

    pub fn holder_position(&self, offset: u32) -> Option<usize> {
        let kinds = [FactKind::Function, FactKind::Value, FactKind::Type];
        kinds.into_iter().find_map(|kind| Some(self.fact_around(kind, offset)?.0))
    }

    /// What a marker at `offset` speaks for: the definition directly below it or around it, else the whole file.
    pub fn symbol_marked_at(self: &Arc<Self>, offset: u32) -> Symbol {
        let around = self.holder_at(offset);
        let is_in_docstring = self.fact_around(FactKind::Docstring, offset).is_some();
        let line_start = self.file().map_or(0, |file| file.line_span(file.line(offset)).start as usize);
        let follows_code = !self.code()[line_start..offset as usize].trim().is_empty();
        let marked = match around {
            Some(function) if function.is(FactKind::Function) => Some(function),
            _ if is_in_docstring => around,
            _ if follows_code => self.first_definition_in(Span::new(line_start, offset as usize)).or(around),
            _ => self.definition_below(offset).or(around),
        };
        marked.unwrap_or_else(|| Symbol::file(self))
    }

    /// A comment that a blank line sets apart is a heading, and belongs to no one definition.
    fn definition_below(self: &Arc<Self>, offset: u32) -> Option<Symbol> {
        let code_start = offset as usize + self.code()[offset as usize..].find(|it: char| !it.is_whitespace())?;
        let later_comments = self.facts_within(FactKind::Comment, Span::new(offset as usize, code_start));
        let is_after_blank_line = |start: usize| {
            let gap = &self.text()[self.text()[..start].trim_end().len()..start];
            gap.matches('\n').count().max(gap.matches('\r').count()) > 1
        };
        if later_comments.map(|(_, it)| it.span.start as usize).chain([code_start]).any(is_after_blank_line) {
            return None;
        }
        let below = self.first_definition_in(Span::new(code_start, self.text().len()))?;
        // Words such as `export` or `const` may precede the definition on its line.
        let lead = self.code().get(code_start..below.extent().start as usize).unwrap_or_default();
        (!lead.trim_end().contains(['\n', '\r', ';'])).then_some(below)
    }

    fn first_definition_in(self: &Arc<Self>, span: Span) -> Option<Symbol> {
        let kinds = [FactKind::Function, FactKind::Type, FactKind::Value, FactKind::Variable];
        let firsts = kinds.into_iter().filter_map(|kind| self.facts_within(kind, span).next());
        let first = firsts.min_by_key(|(_, fact)| (fact.extent.start, fact.span.start));
        first.map(|(position, _)| Symbol::new(self, position))
    }
}

/// `scope` is a function's qualified name.
fn is_constructor(scope: &str) -> bool {
    let mut parts = scope.rsplit('.');
    let name = parts.next().unwrap_or_default();
    CONSTRUCTORS.contains(&name) || parts.next() == Some(name) || name.starts_with("New")
}
