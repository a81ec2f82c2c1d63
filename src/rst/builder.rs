//! The tree under construction, and the limits on its growth.

use super::allowance::Allowance;
use super::include::Includes;
use super::lines::{TYPICAL_LINE, normalise};
use super::titles::Outline;
use super::{Dialect, OpenInclude};
use crate::diagnostic::{Problem, ProblemKind};
use crate::document::{MarkupFault, MarkupKind, Naming, Node, NodeId, NodeKind, Tree};
use crate::text::{Place, Span};

const MAX_DEPTH: usize = 64;
const MAX_NODES: usize = 4_000_000;
/// For reserving memory. A list item of one line has this many: the item, its paragraph and its text.
const NODES_OF_A_DENSE_LINE: usize = 3;
/// Nested text is copied once a level, so a small file could otherwise take much memory.
const MAX_POOL_MIB: usize = 256;
/// What it costs to map one copied line back to its file.
const BYTES_A_LINE: usize = 32;
/// For what the grammars read in one call: a paragraph, or the options of a directive.
pub const MAX_RUN_MIB: usize = 1;
/// How many bytes away Jinja may be and still be the cause of a fault.
const JINJA_REACH: usize = 200;

/// What the blocks being read lie in.
#[derive(Clone, Copy)]
pub struct Nesting {
    pub markup: MarkupKind,
    pub parent: NodeId,
    pub file: u32,
    pub depth: usize,
    pub tentative: bool,
    /// Whether titles here are those of the document's own sections.
    pub top_level: bool,
}

pub struct Builder<'a> {
    pub tree: Tree,
    pub dialect: &'a Dialect,
    pub open_include: OpenInclude<'a>,
    pub context: Nesting,
    pub outline: Outline,
    pub includes: Includes,
    pub allowance: Allowance,
    /// The bytes that nested blocks have added to the pool.
    pub copied: usize,
    cursor: usize,
    exhausted: bool,
}

impl<'a> Builder<'a> {
    pub fn new(tree: Tree, dialect: &'a Dialect, open_include: OpenInclude<'a>) -> Self {
        let context = Nesting {
            markup: MarkupKind::Rst,
            parent: Tree::ROOT,
            file: 0,
            depth: 0,
            tentative: false,
            top_level: true,
        };
        let (outline, includes) = Default::default();
        let allowance = Allowance::new(usize::MAX);
        Self {
            tree,
            dialect,
            open_include,
            context,
            outline,
            includes,
            allowance,
            cursor: 0,
            copied: 0,
            exhausted: false,
        }
    }

    pub fn text(&self, span: Span) -> &str {
        self.tree.slice(span)
    }

    /// Puts the text of one of the tree's files into the pool.
    pub fn load(&mut self, file: u32, tab_width: usize) -> Span {
        let text = &self.tree.files[file as usize].text;
        // Nested blocks usually add as much text again.
        self.tree.pool.reserve(2 * text.len(), text.len() / TYPICAL_LINE);
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1;
        self.tree.nodes.reserve((NODES_OF_A_DENSE_LINE * lines).min(MAX_NODES));
        normalise(&mut self.tree.pool, text, tab_width)
    }

    /// Adds a node with no children yet. `whole` is a span of the pool.
    pub fn leaf(&mut self, kind: NodeKind, whole: Span, text: Span) -> NodeId {
        let id = self.tree.nodes.len() as NodeId;
        let Nesting { markup, parent, file, tentative, .. } = self.context;
        let whole = if kind == NodeKind::Text { whole } else { self.trim(whole) };
        let span = self.tree.pool.origin_near(whole, &mut self.cursor);
        let node = Node { kind, markup, span, text, naming: 0, parent, end: id + 1, tentative, is_custom: false };
        self.tree.push(node, file);
        id
    }

    pub fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.tree.nodes[id as usize]
    }

    pub fn naming(&mut self, id: NodeId) -> &mut Naming {
        self.tree.naming_mut(id)
    }

    /// The nodes that `fill` adds become children of `parent`, which is the last node or an ancestor of it.
    pub fn inside<T>(&mut self, parent: NodeId, fill: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        self.context = Nesting { parent, top_level: false, ..outer };
        let result = fill(self);
        self.node(parent).end = self.tree.nodes.len() as NodeId;
        self.context = outer;
        result
    }

    /// Runs `read` one level deeper, unless that is too deep.
    pub fn deeper(&mut self, at: Span, read: impl FnOnce(&mut Self)) {
        if self.context.depth > MAX_DEPTH {
            return self.limit(at, format!("blocks are nested deeper than the limit of {MAX_DEPTH}"));
        }
        self.context.depth += 1;
        read(self);
        self.context.depth -= 1;
    }

    /// Adds a problem node, unless the text may not be what docutils will see.
    pub fn fault(&mut self, fault: MarkupFault, at: Span, detail: &str) {
        // Such a stretch is searched for mistakes, and Jinja beside it changes nothing in it.
        let reach = if fault == MarkupFault::LooseMarkup { 0 } else { JINJA_REACH };
        if self.is_templated(at, reach) {
            return;
        }
        let id = self.leaf(NodeKind::Problem, at, at);
        let (name, target) = (self.word(fault.name()), self.word(detail));
        *self.naming(id) = Naming { name, target };
    }

    /// Whether there is Jinja in `span`, or within `reach` of it with no blank line between.
    fn is_templated(&self, span: Span, reach: usize) -> bool {
        let text = self.tree.pool.text().as_bytes();
        let (start, end) = (span.start as usize, span.end as usize);
        let before = &text[start.saturating_sub(reach)..start];
        let after = &text[end..(end + reach).min(text.len())];
        let from = start - before.len() + memchr::memmem::rfind(before, b"\n\n").unwrap_or(0);
        let to = end + memchr::memmem::find(after, b"\n\n").unwrap_or(after.len());
        text[from..to].windows(2).any(|pair| matches!(pair, b"{{" | b"{%" | b"%}"))
    }

    fn word(&mut self, text: &str) -> Span {
        let start = self.tree.pool.len();
        self.tree.pool.stand_in(text, Span::default());
        Span::new(start, self.tree.pool.len())
    }

    /// Says, once a document, that something was left out.
    pub fn limit(&mut self, at: Span, detail: String) {
        if self.tree.problems.iter().all(|known| known.detail != detail) {
            // Before the document's own text is in the pool, there is no place but its start.
            let start = if at == Span::default() { at } else { self.tree.pool.origin(Span { end: at.start, ..at }) };
            let place = Place::new(&self.tree.files[self.context.file as usize], start);
            self.tree.problems.push(Problem::new(ProblemKind::Limit, place, detail));
        }
    }

    /// Whether a grammar may read `span` in one call. `what` names it in the message if not.
    pub fn fits_one_call(&mut self, span: Span, what: &str) -> bool {
        let fits = span.len() <= MAX_RUN_MIB << 20;
        if !fits {
            self.limit(span, format!("{what} is longer than the limit of {MAX_RUN_MIB} MiB"));
        }
        fits
    }

    /// Whether reading can go on at `at`.
    pub fn has_room(&mut self, at: Span) -> bool {
        if !self.exhausted && self.tree.nodes.len() > MAX_NODES {
            self.exhausted = true;
            self.limit(at, format!("the document has more than the limit of {MAX_NODES} elements"));
        }
        !self.exhausted && !self.is_past_allowance()
    }

    /// Whether `parts` may be copied within the pool.
    pub fn afford(&mut self, parts: &[Span]) -> bool {
        self.copied += parts.iter().map(|part| part.len() + BYTES_A_LINE).sum::<usize>();
        if let Some(&first) = parts.first().filter(|_| !self.exhausted && self.copied > MAX_POOL_MIB << 20) {
            self.exhausted = true;
            self.limit(first, format!("the nested blocks take more than the limit of {MAX_POOL_MIB} MiB"));
        }
        !self.exhausted && !self.is_past_allowance()
    }
}
