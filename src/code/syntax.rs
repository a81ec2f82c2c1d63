//! Parses with tree-sitter, into a flat list of nodes that is quick to search and needs no recursion.

use std::num::NonZeroU16;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tree_sitter::{LogType, ParseOptions, ParseState, Parser, Tree};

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

/// To recover from an error is one step, but takes as long as hundreds. A table of data that is meant to be included
/// between braces has an error at each item.
const MAX_RECOVERIES: usize = 10_000;
/// Only the parser's log tells of a recovery, and logging is slow. So it is read for one of this many reports.
const SAMPLING: usize = 32;
/// A shorter text cannot take long, and is parsed without the log.
const MIN_SAMPLED_BYTES: usize = 64 << 10;

impl Syntax {
    /// Parses `code`, which stands in its file at `offset`. `None` if the parser gave up.
    pub fn parse(parser: &mut Parser, code: &[u8], offset: u32) -> Option<Self> {
        let mut budget = progress_budget(code.len());
        let unlogged = if code.len() < MIN_SAMPLED_BYTES { budget } else { SAMPLING - 1 };
        let recoveries = Arc::new(AtomicUsize::new(0));
        parser.reset();
        while budget > 0 && recoveries.load(Relaxed) * SAMPLING <= MAX_RECOVERIES {
            let tree = parse_for(parser, code, unlogged).or_else(|| {
                parser.set_logger(Some(recovery_counter(Arc::clone(&recoveries))));
                let tree = parse_for(parser, code, 1);
                parser.set_logger(None);
                tree
            });
            if let Some(tree) = tree {
                return Some(Self::flatten(&tree, offset));
            }
            budget = budget.saturating_sub(unlogged + 1);
        }
        None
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

/// Goes on where the parser stopped, for so many reports of progress.
fn parse_for(parser: &mut Parser, code: &[u8], mut reports: usize) -> Option<Tree> {
    let mut spend = |_: &ParseState| {
        reports = reports.saturating_sub(1);
        if reports == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut spend);
    parser.parse_with_options(&mut |at, _| code.get(at..).unwrap_or_default(), None, Some(options))
}

fn recovery_counter(count: Arc<AtomicUsize>) -> Box<impl FnMut(LogType, &str)> {
    Box::new(move |_, message: &str| {
        count.fetch_add(usize::from(message.starts_with("resume version")), Relaxed);
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(code: &str) -> Option<Syntax> {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_cpp::LANGUAGE.into()).unwrap();
        Syntax::parse(&mut parser, code.as_bytes(), 0)
    }

    #[test]
    fn a_long_text_is_parsed_whole_unless_it_has_an_error_at_every_turn() {
        let items = "0x1f, ".repeat(30_000);
        let table = parse(&format!("int image[] = {{{items}}};")).unwrap();
        assert!(table.nodes.len() > 60_000 && !table.nodes.iter().any(|node| node.error || node.missing));
        assert!(parse(&items).is_none());
    }
}
