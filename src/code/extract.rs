//! One pass over a file's nodes, which turns the matches of its language's patterns into facts.

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::amount::Amount;
use super::bindings::Bindings;
use super::damage::damaged_stretches;
use super::fact::{Fact, FactKind, Facts, Operand};
use super::language::Language;
use super::pattern::{Budget, Captures, SyntaxMatcher, SyntaxSlot};
use super::syntax::{Syntax, SyntaxNode, SyntaxNodeId};
use super::table::{Effect, Table};
use crate::text::Span;

/// How many macros deep tokens are parsed again as code.
const MAX_MACRO_DEPTH: u32 = 8;
/// How many of the enclosing definitions a qualified name mentions.
const MAX_QUALIFIERS: usize = 16;

pub fn extract(language: &Language, text: &str) -> Facts {
    let (table, mut parser) = (language.table(), tree_sitter::Parser::new());
    let code = masked(table, text);
    let parsed = parser.set_language(&language.grammar()).ok().and_then(|()| Syntax::parse(&mut parser, &code, 0));
    let Some(syntax) = parsed else {
        return Facts::unparsed(text);
    };
    let mut extractor = Extractor {
        table,
        parser,
        text,
        code: &code,
        facts: Facts::default(),
        frame: OpenNode::default(),
        outer: Vec::new(),
        bindings: Bindings::default(),
        leading: Vec::new(),
        preamble_start: None,
        preamble_end: 0,
        given_up_to: 0,
    };
    extractor.walk(&syntax, 0);
    let Extractor { mut facts, bindings, .. } = extractor;
    bindings.resolve(text, &mut facts);
    let damage = damaged_stretches(&syntax, text);
    facts.all.extend(damage.into_iter().map(|span| Fact::new(FactKind::SyntaxError, span)));
    facts.all.sort_unstable();
    // Two patterns can find one fact from different nodes.
    facts.all.dedup_by(|next, kept| Fact { extent: kept.extent, ..*next } == *kept);
    keep_whole_numbers(&mut facts, text);
    facts.identifiers.sort_unstable();
    facts.identifiers.dedup();
    // A copy has no spare capacity, whereas the allocator ignores a request to shrink by less than half.
    Facts::new(facts.all.clone(), facts.scopes, facts.identifiers.clone())
}

/// Drops the candidates for a number that are no constant, or are part of a larger constant or of a named value.
fn keep_whole_numbers(facts: &mut Facts, text: &str) {
    let is_constant = |span: &Span| text.get(span.range()).and_then(Amount::of_literal).is_some();
    let of_kind = |kind| facts.all.iter().filter(move |fact| fact.kind == kind);
    let values = of_kind(FactKind::Value).filter_map(Fact::value);
    let numbers = of_kind(FactKind::Number).map(|fact| fact.span);
    let mut constants: Vec<(Span, bool)> =
        values.map(|span| (span, true)).chain(numbers.map(|span| (span, false))).collect();
    constants.sort_unstable_by_key(|&(span, is_named)| (span.start, Reverse(span.end), !is_named));
    let (mut whole, mut covered_to) = (FxHashSet::default(), 0);
    for (span, is_named) in constants {
        if span.start >= covered_to && is_constant(&span) {
            covered_to = span.end;
            whole.extend((!is_named).then_some(span));
        }
    }
    facts.all.retain(|fact| fact.kind != FactKind::Number || whole.contains(&fact.span));
}

/// The text with blanks in place of what the grammar would stumble over.
fn masked<'t>(table: &Table, text: &'t str) -> Cow<'t, [u8]> {
    let mut code = Cow::Borrowed(text.as_bytes());
    // The grammars know no line that ends in a lone carriage return.
    for at in memchr::memchr_iter(b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n")) {
        code.to_mut()[at] = b'\n';
    }
    for mask in &table.masks {
        let groups = mask.get().captures_iter(&code).filter_map(|groups| Some(groups.get(1)?.range()));
        for group in groups.collect::<Vec<_>>() {
            code.to_mut()[group].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
    }
    code
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Container {
    #[default]
    File,
    Namespace,
    Type,
    Function,
}

/// The definition that the walk is in.
#[derive(Clone, Copy, Default)]
struct OpenNode {
    container: Container,
    name: Span,
    end: u32,
    /// The innermost type, which `self.x = 1` adds a member to.
    owner: Span,
    scope: Option<u32>,
    hidden: bool,
}

struct Extractor<'a> {
    table: &'a Table,
    parser: tree_sitter::Parser,
    text: &'a str,
    code: &'a [u8],
    facts: Facts,
    frame: OpenNode,
    outer: Vec<OpenNode>,
    bindings: Bindings<'a>,
    /// The comments and properties that belong to a function, if one comes next.
    leading: Vec<usize>,
    preamble_start: Option<u32>,
    preamble_end: u32,
    given_up_to: u32,
}

impl Extractor<'_> {
    fn walk(&mut self, syntax: &Syntax, macro_depth: u32) {
        let budget = Budget::new(syntax);
        let matcher = SyntaxMatcher::new(syntax, self.code, &self.table.definitions, &budget);
        let mut matches = Vec::new();
        for (id, node) in syntax.nodes.iter().enumerate().skip(1).filter(|(_, node)| node.named) {
            self.leave_frames_before(node.span.start);
            if node.end == id as SyntaxNodeId + 1 && self.table.is_identifier(node.kind) && !node.span.is_empty() {
                self.facts.identifiers.push(node.span);
            }
            for production in self.table.productions_for(node.kind) {
                let mut found = |captures: &Captures| matches.push((production.effect, *captures));
                matcher.search(&production.pattern, id as SyntaxNodeId, &Captures::default(), &mut found);
            }
            if budget.renew() {
                self.give_up_on(node.span);
            }
            let (mut entered, mut interrupts) = (None, true);
            for (effect, captures) in matches.drain(..) {
                interrupts &= !matches!(effect, Effect::Wrapper | Effect::Fact(FactKind::Comment));
                entered = entered.or(self.apply(effect, &captures, node, macro_depth));
            }
            if interrupts && !node.extra && node.span.start >= self.preamble_end {
                self.leading.clear();
                self.preamble_start = None;
            }
            if let Some(frame) = entered {
                self.outer.push(std::mem::replace(&mut self.frame, frame));
            }
        }
    }

    /// Marks a stretch as not understood, so that no claim fails for a fact that is missing there.
    fn give_up_on(&mut self, span: Span) {
        if span.end > self.given_up_to {
            self.given_up_to = span.end;
            self.facts.all.push(Fact::new(FactKind::SyntaxError, span));
        }
    }

    fn leave_frames_before(&mut self, offset: u32) {
        while self.frame.end <= offset
            && let Some(outer) = self.outer.pop()
        {
            self.frame = outer;
        }
    }

    /// Returns the frame that the node opens.
    fn apply(&mut self, effect: Effect, captures: &Captures, node: &SyntaxNode, macro_depth: u32) -> Option<OpenNode> {
        let name = captures.get(SyntaxSlot::Name).unwrap_or_default();
        let symbol = captures.get(SyntaxSlot::Symbol).unwrap_or_default();
        let inner = OpenNode { name, end: node.span.end, ..self.frame };
        match effect {
            Effect::Fact(kind) => return self.record(kind, captures, node),
            Effect::Extension => return Some(OpenNode { container: Container::Type, owner: name, ..inner }),
            Effect::Namespace => return Some(OpenNode { container: Container::Namespace, ..inner }),
            Effect::Hide => self.frame.hidden = true,
            Effect::Show => self.frame.hidden = self.outer.last().is_some_and(|outer| outer.hidden),
            Effect::Export => self.bindings.add_export(self.text.get(symbol.range())?),
            Effect::Constant => {
                let value = captures.get(SyntaxSlot::Value)?;
                self.bindings.add_constant(self.frame.scope, self.text.get(symbol.range())?, symbol, value);
            }
            Effect::Error => self.bindings.add_error(self.frame.scope, self.text.get(symbol.range())?, name),
            Effect::Code if macro_depth < MAX_MACRO_DEPTH => {
                self.walk_tokens(captures.get(SyntaxSlot::At).unwrap_or(node.span), symbol, macro_depth + 1);
            }
            Effect::Preamble => {
                self.preamble_start.get_or_insert(node.span.start);
                self.preamble_end = self.preamble_end.max(node.span.end);
            }
            Effect::Code | Effect::Wrapper => {}
        }
        None
    }

    /// Takes the facts from a macro's tokens, as far as they read as a statement.
    fn walk_tokens(&mut self, tokens: Span, left_out: Span, macro_depth: u32) {
        let kept = |(at, &byte): (u32, &u8)| if (left_out.start..left_out.end).contains(&at) { b' ' } else { byte };
        let bytes = self.code.get(tokens.range()).unwrap_or_default();
        let statement: Vec<u8> = (tokens.start..).zip(bytes).map(kept).chain(*b"\n;").collect();
        if let Some(mut syntax) = Syntax::parse(&mut self.parser, &statement, tokens.start) {
            for SyntaxNode { span, .. } in &mut syntax.nodes {
                *span = Span { start: span.start.min(tokens.end), end: span.end.min(tokens.end) };
            }
            let (frame, depth) = (self.frame, self.outer.len());
            self.walk(&syntax, macro_depth);
            self.outer.truncate(depth);
            self.frame = frame;
        }
    }

    fn record(&mut self, kind: FactKind, captures: &Captures, node: &SyntaxNode) -> Option<OpenNode> {
        let name = captures.get(SyntaxSlot::Name);
        let symbol = captures.get(SyntaxSlot::Symbol).map(Operand::Symbol);
        let mut fact = Fact {
            name: name.unwrap_or_default(),
            parent: captures.get(SyntaxSlot::Parent).unwrap_or_default(),
            operand: captures.get(SyntaxSlot::Value).map(Operand::Literal).or(symbol).unwrap_or(Operand::Unknown),
            scope: self.frame.scope,
            negated: captures.get(SyntaxSlot::Not).is_some(),
            public: captures.get(SyntaxSlot::Public).is_some() && (!self.frame.hidden || kind == FactKind::Value),
            extent: node.span,
            is_declaration: captures.get(SyntaxSlot::Declaration).is_some(),
            ..Fact::new(kind, captures.get(SyntaxSlot::At).or(name).unwrap_or(node.span))
        };
        let mut entered = None;
        match kind {
            FactKind::Function | FactKind::Type | FactKind::Variable => entered = self.define(&mut fact, node),
            FactKind::Member if fact.parent.is_empty() => fact.parent = self.frame.owner,
            FactKind::Value if self.frame.container == Container::Type => fact.parent = self.frame.name,
            FactKind::Branch => fact.span = self.first_line(fact.span),
            FactKind::Comment if self.starts_line(node.span.start) => self.leading.push(self.facts.all.len()),
            FactKind::Property if node.span.start < self.preamble_end => self.leading.push(self.facts.all.len()),
            _ => {}
        }
        self.facts.all.push(fact);
        entered
    }

    /// Gives a definition its owner and scope. Returns the frame that it opens.
    fn define(&mut self, fact: &mut Fact, node: &SyntaxNode) -> Option<OpenNode> {
        let (frame, written_owner) = (self.frame, fact.parent);
        fact.extent.start = self.preamble_start.unwrap_or(fact.extent.start).min(fact.extent.start);
        let holder = matches!(frame.container, Container::Type | Container::Namespace).then_some(frame.name);
        if let Some(owner) = Some(written_owner).filter(|it| !it.is_empty()).or(holder).filter(|it| !it.is_empty()) {
            self.facts.all.push(Fact { kind: FactKind::Member, parent: owner, public: false, ..*fact });
        }
        if written_owner.is_empty() && frame.container == Container::Type {
            fact.parent = frame.name;
        }
        let inner = OpenNode { name: fact.name, end: node.span.end, ..frame };
        match fact.kind {
            FactKind::Type => Some(OpenNode { container: Container::Type, owner: fact.name, ..inner }),
            FactKind::Function => {
                fact.scope = Some(self.facts.scopes.len() as u32);
                self.facts.scopes.push(self.qualified_name(written_owner, fact.name));
                self.leading.drain(..).for_each(|index| self.facts.all[index].scope = fact.scope);
                let owner = if written_owner.is_empty() { frame.owner } else { written_owner };
                Some(OpenNode { container: Container::Function, scope: fact.scope, owner, hidden: true, ..inner })
            }
            _ => None,
        }
    }

    fn qualified_name(&self, owner: Span, name: Span) -> Box<str> {
        let frames = self.outer[self.outer.len().saturating_sub(MAX_QUALIFIERS)..].iter().chain([&self.frame]);
        let around = frames.filter(|frame| frame.container != Container::Namespace).map(|frame| frame.name);
        let parts = around.chain([owner, name]).filter_map(|span| self.text.get(span.range()));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".").into()
    }

    /// At most a line's worth from the start of `span`.
    fn first_line(&self, span: Span) -> Span {
        let text = self.text.get(span.range()).unwrap_or_default();
        let characters = text.chars().take(120).take_while(|character| !matches!(character, '\n' | '\r'));
        span.slice(Span::new(0, characters.map(char::len_utf8).sum()))
    }

    fn starts_line(&self, offset: u32) -> bool {
        let before = self.text.get(..offset as usize).unwrap_or_default().trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }
}
