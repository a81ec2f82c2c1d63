//! Patterns over syntax trees, and the search for every way in which one fits a node.

use std::cell::Cell;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

use super::syntax::{Syntax, SyntaxNodeId};
use crate::text::Span;

/// How deep definitions may refer to each other, which bounds the stack on deeply nested code.
const MAX_DEPTH: u32 = 96;
/// Ordinary code takes a small part of this.
const STEPS_PER_NODE: usize = 300;

pub enum SyntaxPattern {
    Any,
    /// `None` is a kind that this grammar lacks, in a file that it shares with another.
    Kind(Option<u16>),
    Text(&'static str),
    Regex(LazyRegex),
    Children(Vec<Child>),
    Parent(Box<SyntaxPattern>),
    Not(Box<SyntaxPattern>),
    All(Vec<SyntaxPattern>),
    /// The matches of the first alternative that has any.
    First(Vec<SyntaxPattern>),
    /// The matches of every alternative.
    Each(Vec<SyntaxPattern>),
    Capture(SyntaxSlot),
    /// A position in [`SyntaxMatcher::definitions`].
    Reference(usize),
}

pub struct Child {
    /// 0 is a field that this grammar lacks.
    pub field: Option<u16>,
    pub pattern: SyntaxPattern,
    /// It has to follow the child before it directly.
    pub adjacent: bool,
    /// No other child may follow it.
    pub last: bool,
    pub optional: bool,
}

pub struct LazyRegex {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl LazyRegex {
    pub fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    pub fn get(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let regex = RegexBuilder::new(self.source).unicode(false).dot_matches_new_line(true).build();
            regex.expect("the facts files are embedded, and a test compiles their regexes")
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SyntaxSlot {
    Name,
    /// The fact's place, where that is not its name.
    At,
    Parent,
    Value,
    Symbol,
    Public,
    /// A function without a body.
    Declaration,
    /// A second capture undoes the first.
    Not,
}

impl SyntaxSlot {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "name" => Self::Name,
            "at" => Self::At,
            "owner" | "qualifier" | "module" => Self::Parent,
            "value" => Self::Value,
            "symbol" => Self::Symbol,
            "public" => Self::Public,
            "declaration" => Self::Declaration,
            "not" => Self::Not,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Captures([Option<Span>; SyntaxSlot::Not as usize + 1]);

impl Captures {
    pub fn get(&self, slot: SyntaxSlot) -> Option<Span> {
        self.0[slot as usize]
    }

    /// The outermost capture of a slot is the one that stays.
    fn with(mut self, slot: SyntaxSlot, span: Span) -> Self {
        let held = &mut self.0[slot as usize];
        *held = if slot == SyntaxSlot::Not { held.xor(Some(span)) } else { held.or(Some(span)) };
        self
    }
}

/// Called once for each match.
type PatternMatch<'f> = &'f mut dyn FnMut(&Captures);

/// Keeps the work in proportion to the file, whatever its shape.
pub struct Budget {
    steps: Cell<usize>,
    was_exceeded: Cell<bool>,
}

impl Budget {
    pub fn new(syntax: &Syntax) -> Self {
        Self { steps: Cell::new(STEPS_PER_NODE * syntax.nodes.len()), was_exceeded: Cell::new(false) }
    }

    /// Adds one node's share. Tells whether a search was cut short since the last call.
    pub fn renew(&self) -> bool {
        self.steps.set(self.steps.get() + STEPS_PER_NODE);
        self.was_exceeded.take()
    }

    fn spend(&self, depth: u32) -> bool {
        let left = self.steps.get().checked_sub(1).filter(|_| depth <= MAX_DEPTH);
        left.map_or_else(|| self.was_exceeded.set(true), |left| self.steps.set(left));
        left.is_some()
    }
}

#[derive(Clone, Copy)]
pub struct SyntaxMatcher<'a> {
    syntax: &'a Syntax,
    text: &'a [u8],
    definitions: &'a [SyntaxPattern],
    budget: &'a Budget,
    depth: u32,
}

impl<'a> SyntaxMatcher<'a> {
    pub fn new(syntax: &'a Syntax, text: &'a [u8], definitions: &'a [SyntaxPattern], budget: &'a Budget) -> Self {
        Self { syntax, text, definitions, budget, depth: 0 }
    }

    pub fn search(&self, pattern: &SyntaxPattern, id: SyntaxNodeId, captures: &Captures, found: PatternMatch) {
        let node = self.syntax.node(id);
        match pattern {
            _ if !self.budget.spend(self.depth) => {}
            SyntaxPattern::Any => found(captures),
            SyntaxPattern::Kind(kind) if *kind == Some(node.kind) => found(captures),
            SyntaxPattern::Text(text) if self.text_of(node.span) == text.as_bytes() => found(captures),
            SyntaxPattern::Regex(regex) => self.search_text(regex.get(), node.span, captures, found),
            SyntaxPattern::Children(children) => self.search_children(children, id, id + 1, captures, found),
            SyntaxPattern::Parent(inner) => {
                node.parent.into_iter().for_each(|up| self.search(inner, up, captures, found))
            }
            SyntaxPattern::Not(inner) if !self.search_any(inner, id, captures, &mut |_| ()) => found(captures),
            SyntaxPattern::All(all) => self.search_all(all, id, captures, found),
            SyntaxPattern::First(choices) => {
                _ = choices.iter().any(|choice| self.search_any(choice, id, captures, found))
            }
            SyntaxPattern::Each(choices) => choices.iter().for_each(|choice| self.search(choice, id, captures, found)),
            SyntaxPattern::Capture(slot) => found(&captures.with(*slot, node.span)),
            SyntaxPattern::Reference(index) => {
                Self { depth: self.depth + 1, ..*self }.search(&self.definitions[*index], id, captures, found);
            }
            SyntaxPattern::Kind(_) | SyntaxPattern::Text(_) | SyntaxPattern::Not(_) => {}
        }
    }

    fn text_of(&self, span: Span) -> &[u8] {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// Searches, and tells whether there was a match.
    fn search_any(&self, pattern: &SyntaxPattern, id: SyntaxNodeId, captures: &Captures, found: PatternMatch) -> bool {
        let mut any = false;
        self.search(pattern, id, captures, &mut |captures| {
            any = true;
            found(captures);
        });
        any
    }

    fn search_all(&self, all: &[SyntaxPattern], id: SyntaxNodeId, captures: &Captures, found: PatternMatch) {
        match all {
            [] => found(captures),
            [last] => self.search(last, id, captures, found),
            [first, rest @ ..] => self.search(first, id, captures, &mut |more| self.search_all(rest, id, more, found)),
        }
    }

    fn search_text(&self, regex: &Regex, span: Span, captures: &Captures, found: PatternMatch) {
        let text = self.text_of(span);
        if regex.capture_names().flatten().next().is_none() {
            if regex.is_match(text) {
                found(captures);
            }
        } else if let Some(groups) = regex.captures(text) {
            let named =
                regex.capture_names().flatten().filter_map(|name| SyntaxSlot::named(name).zip(groups.name(name)));
            found(&named.fold(*captures, |all, (slot, group)| all.with(slot, span.slice(group.range().into()))));
        }
    }

    /// `next` follows the child that the pattern before `wanted` took.
    fn search_children(
        &self,
        wanted: &[Child],
        parent: SyntaxNodeId,
        next: SyntaxNodeId,
        captures: &Captures,
        found: PatternMatch,
    ) {
        let Some((child, rest)) = wanted.split_first() else { return found(captures) };
        let (first, count) = if child.adjacent { (next, 1) } else { (parent + 1, usize::MAX) };
        let mut any = false;
        for id in self.syntax.children_from(parent, first).filter(|&id| !self.syntax.node(id).extra).take(count) {
            let node = self.syntax.node(id);
            let in_field = child.field.is_none() || child.field == node.field.map(u16::from);
            if in_field && (!child.last || node.end == self.syntax.node(parent).end) {
                self.search(&child.pattern, id, captures, &mut |more| {
                    any = true;
                    self.search_children(rest, parent, node.end, more, found);
                });
            }
        }
        if child.optional && !any {
            self.search_children(rest, parent, next, captures, found);
        }
    }
}
