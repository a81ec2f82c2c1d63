//! Parses with tree-sitter, into a flat list of nodes that is quick to search and needs no recursion.

use std::num::NonZeroU16;
use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

use crate::text::Span;

/// A position in [`Syntax::nodes`].
pub type SyntaxNodeId = u32;

#[derive(Clone, Copy)]
pub struct SyntaxNode {
    pub span: Span,
    pub kind: u16,
    /// The name under which its parent holds it.
    pub field: Option<NonZeroU16>,
    pub parent: Option<SyntaxNodeId>,
    /// The first node that is not inside this one.
    pub end: SyntaxNodeId,
    pub named: bool,
    /// A comment, or something else that may stand between any two tokens.
    pub extra: bool,
    pub error: bool,
    /// A token that the parser made up in order to go on.
    pub missing: bool,
}

/// The nodes in the order of the text, each before its children.
pub struct Syntax {
    pub nodes: Vec<SyntaxNode>,
}

/// The parser reports progress every hundred steps. Ordinary code takes under one step a byte, so this
/// only ends error recovery that has run away. Counting, unlike timing, gives the same result everywhere.
fn progress_budget(length: usize) -> usize {
    2_000 + length / 10
}

impl Syntax {
    /// Parses `code`, which stands in its file at `offset`. `None` if the parser gave up.
    pub fn parse(parser: &mut Parser, code: &[u8], offset: u32) -> Option<Self> {
        let mut budget = progress_budget(code.len());
        let mut spend = |_: &ParseState| {
            budget = budget.saturating_sub(1);
            if budget == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut spend);
        parser.reset();
        let tree = parser.parse_with_options(&mut |at, _| code.get(at..).unwrap_or_default(), None, Some(options))?;
        Some(Self::flatten(&tree, offset))
    }

    fn flatten(tree: &Tree, offset: u32) -> Self {
        let mut nodes: Vec<SyntaxNode> = Vec::with_capacity(tree.root_node().descendant_count());
        let (mut cursor, mut parent) = (tree.walk(), None);
        loop {
            let (node, id) = (cursor.node(), nodes.len() as SyntaxNodeId);
            nodes.push(SyntaxNode {
                span: Span { start: offset, end: offset }.slice(node.byte_range().into()),
                kind: node.kind_id(),
                field: cursor.field_id(),
                parent,
                end: id + 1,
                named: node.is_named(),
                extra: node.is_extra(),
                error: node.is_error(),
                missing: node.is_missing(),
            });
            if cursor.goto_first_child() {
                parent = Some(id);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(finished) = parent else { return Self { nodes } };
                cursor.goto_parent();
                nodes[finished as usize].end = nodes.len() as SyntaxNodeId;
                parent = nodes[finished as usize].parent;
            }
        }
    }

    pub fn node(&self, id: SyntaxNodeId) -> &SyntaxNode {
        &self.nodes[id as usize]
    }

    /// The children of `parent`, from its child `first` on.
    pub fn children_from(&self, parent: SyntaxNodeId, first: SyntaxNodeId) -> impl Iterator<Item = SyntaxNodeId> {
        let end = self.node(parent).end;
        let inside = move |id: SyntaxNodeId| (id < end).then_some(id);
        std::iter::successors(inside(first), move |&id| inside(self.node(id).end))
    }
}
