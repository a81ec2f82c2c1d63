//! The tree under construction, as the Markdown parser adds to it.

use super::MystSettings;
use crate::document::{MarkdownSlip, NodeId, NodeKind};
use crate::rst::Builder;
use crate::text::Span;

/// Spans are those of the tree's pool.
pub(super) struct Reader<'r, 'b> {
    pub builder: &'r mut Builder<'b>,
    pub settings: &'r MystSettings,
    /// The text being read is the value of a substitution.
    pub is_substituted: bool,
}

impl<'r, 'b> Reader<'r, 'b> {
    pub fn new(builder: &'r mut Builder<'b>, settings: &'r MystSettings) -> Self {
        Self { builder, settings, is_substituted: false }
    }

    pub fn text(&self, span: Span) -> &str {
        self.builder.text(span)
    }

    /// Where a slice of [`Self::text`] lies in the pool.
    pub fn span_of(&self, slice: &str) -> Span {
        Span::of_slice(self.builder.tree.pool.text(), slice)
    }

    /// Without white space at either end.
    pub fn trimmed(&self, span: Span) -> Span {
        self.span_of(self.text(span).trim())
    }

    /// Each line with its line end.
    pub fn lines(&self, span: Span) -> impl Iterator<Item = &str> {
        self.text(span).split_inclusive('\n')
    }

    /// Adds a node with a name and no children yet.
    pub fn named(&mut self, kind: NodeKind, whole: Span, text: Span, name: Span) -> NodeId {
        let id = self.builder.leaf(kind, whole, text);
        self.builder.naming(id).name = name;
        id
    }

    /// The nodes that `fill` adds become children of `parent`.
    pub fn inside<T>(&mut self, parent: NodeId, fill: impl FnOnce(&mut Reader<'_, 'b>) -> T) -> T {
        let (settings, is_substituted) = (self.settings, self.is_substituted);
        self.builder.inside(parent, |builder| fill(&mut Reader { builder, settings, is_substituted }))
    }

    /// Runs `read` one level deeper, unless that is too deep.
    pub fn deeper(&mut self, at: Span, read: impl FnOnce(&mut Reader<'_, 'b>)) {
        let (settings, is_substituted) = (self.settings, self.is_substituted);
        self.builder.deeper(at, |builder| read(&mut Reader { builder, settings, is_substituted }));
    }

    /// Puts a text into the pool that is written otherwise at `at`.
    pub fn stand_in(&mut self, text: &str, at: Span) -> Span {
        let pool = &mut self.builder.tree.pool;
        let start = pool.len();
        pool.stand_in(text, pool.origin(at));
        Span::new(start, pool.len())
    }

    /// Pieces in rising order as one text. They are copied only if something lies between them.
    pub fn joined(&mut self, pieces: &[Span]) -> Span {
        match pieces {
            [] => Span::default(),
            [first, .., last] | [first @ last] if pieces.windows(2).all(|pair| pair[0].end == pair[1].start) => {
                Span { start: first.start, end: last.end }
            }
            _ => self.builder.join(pieces),
        }
    }

    /// Adds a problem node.
    pub fn slip(&mut self, slip: MarkdownSlip, at: Span, detail: Span) -> NodeId {
        let name = self.stand_in(slip.name(), at);
        let id = self.named(NodeKind::Problem, at, at, name);
        self.builder.naming(id).target = detail;
        id
    }
}
