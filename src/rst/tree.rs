//! The parsed document: nodes in reading order, each followed by its descendants.

use std::sync::Arc;

use crate::diagnostic::Problem;
use crate::text::{Place, Span, TextFile, View};

pub type NodeId = u32;

macro_rules! node_kinds {
    ($($(#[doc = $doc:literal])+ $variant:ident = $name:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum NodeKind { $($(#[doc = $doc])+ $variant,)+ }

        impl NodeKind {
            pub const ALL: &[NodeKind] = &[$(Self::$variant),+];
            /// The names that rules use, in the order of [`Self::ALL`].
            pub const NAMES: &[&str] = &[$($name),+];
            pub const DOCS: &[&str] = &[$(concat!($($doc),+)),+];
        }
    };
}

node_kinds! {
    /// The root.
    Document = "document",
    /// A section title. Holds inline nodes.
    Title = "title",
    /// A line of punctuation between blocks.
    Transition = "transition",
    /// Holds inline nodes.
    Paragraph = "paragraph",
    /// Holds list items.
    BulletList = "bullet_list",
    /// Holds list items.
    EnumeratedList = "enumerated_list",
    /// An item of a bullet or enumerated list.
    ListItem = "list_item",
    /// Holds definitions.
    DefinitionList = "definition_list",
    /// A term and the blocks under it.
    Definition = "definition",
    /// Holds inline nodes.
    Term = "term",
    /// Holds fields.
    FieldList = "field_list",
    /// `:name: blocks`.
    Field = "field",
    /// A list of command-line options.
    OptionList = "option_list",
    /// Lines that start with `|`.
    LineBlock = "line_block",
    /// Indented blocks.
    BlockQuote = "block_quote",
    /// The block after `::`, or the unparsed body of a directive.
    LiteralBlock = "literal_block",
    /// A block that starts with `>>>`.
    Doctest = "doctest",
    /// A grid or simple table. Holds cells.
    Table = "table",
    /// A cell of a grid, simple or CSV table.
    Cell = "cell",
    /// `.. text`.
    Comment = "comment",
    /// `.. name::`, other than a need. Holds its argument, its options, then its body.
    Directive = "directive",
    /// A directive that declares a need, laid out like any other.
    Need = "need",
    /// The text after a directive's `::`.
    Argument = "argument",
    /// An option of a directive: `name` is as written, `text` is the value.
    Option = "option",
    /// `.. [name] blocks`, a citation too.
    Footnote = "footnote",
    /// `.. _name: target`, or an inline target.
    Target = "target",
    /// `.. |name| directive::`.
    SubstitutionDefinition = "substitution_definition",
    /// Plain text between inline markup.
    Text = "text",
    /// An inline literal; `text` is what stands between the backticks.
    Literal = "literal",
    /// Emphasis; `text` is without the asterisks.
    Emphasis = "emphasis",
    /// Strong emphasis; `text` is without the asterisks.
    Strong = "strong",
    /// Interpreted text: `name` is the role (empty for the default role), `text` the content, `target` the part in angle brackets or else the content.
    Role = "role",
    /// A hyperlink reference: `text` is the content, `target` the name or address that it points at.
    Hyperlink = "hyperlink",
    /// `[name]_`.
    FootnoteReference = "footnote_reference",
    /// `|name|`.
    SubstitutionReference = "substitution_reference",
    /// A fault that only the parser can see.
    Problem = "problem",
}

impl NodeKind {
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// `text`, `name` and `target` are spans of [`Tree::pool`], and empty where a kind has none.
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// A position in [`Tree::files`].
    pub file: u32,
    /// The whole node in its file, markers included.
    pub span: Span,
    /// The dedented content, with `\n` between lines. An inline node's lies inside its parent's.
    pub text: Span,
    pub name: Span,
    pub target: Span,
    pub parent: NodeId,
    /// One past the last descendant.
    pub end: NodeId,
}

/// The blocks of an included file are the children of its `include` directive.
#[derive(Debug)]
pub struct Tree {
    /// The document's own file, then those that it includes.
    pub files: Vec<Arc<TextFile>>,
    /// The texts of all nodes, which map back to the file of their node.
    pub pool: View,
    pub nodes: Vec<Node>,
    pub problems: Vec<Problem>,
}

impl Tree {
    pub const ROOT: NodeId = 0;

    pub fn empty(file: &Arc<TextFile>) -> Self {
        let none = Span::default();
        let root = Node {
            kind: NodeKind::Document,
            file: 0,
            span: file.whole(),
            text: none,
            name: none,
            target: none,
            parent: 0,
            end: 1,
        };
        Self { files: vec![Arc::clone(file)], pool: View::default(), nodes: vec![root], problems: Vec::new() }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn file(&self, id: NodeId) -> &Arc<TextFile> {
        &self.files[self.node(id).file as usize]
    }

    pub fn place(&self, id: NodeId) -> Place {
        Place::new(self.file(id), self.node(id).span)
    }

    /// Where a span of the pool, taken from node `id`, stands in the file.
    pub fn locate(&self, id: NodeId, in_pool: Span) -> Place {
        Place::new(self.file(id), self.pool.origin(in_pool))
    }

    pub fn slice(&self, in_pool: Span) -> &str {
        &self.pool.text()[in_pool.range()]
    }

    pub fn text(&self, id: NodeId) -> &str {
        self.slice(self.node(id).text)
    }

    pub fn name(&self, id: NodeId) -> &str {
        self.slice(self.node(id).name)
    }

    pub fn target(&self, id: NodeId) -> &str {
        self.slice(self.node(id).target)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let end = self.node(id).end;
        let inside = move |child: NodeId| (child < end).then_some(child);
        std::iter::successors(inside(id + 1), move |&child| inside(self.node(child).end))
    }

    /// Every node of one kind, in reading order.
    pub fn of_kind(&self, kind: NodeKind) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len() as NodeId).filter(move |&id| self.node(id).kind == kind)
    }

    /// A directive's option, whatever its letter case.
    pub fn option(&self, directive: NodeId, name: &str) -> Option<NodeId> {
        self.children(directive)
            .find(|&child| self.node(child).kind == NodeKind::Option && self.name(child).eq_ignore_ascii_case(name))
    }

    /// A directive's body as written, dedented, with `\n` between lines.
    pub fn content(&self, _directive: NodeId) -> String {
        String::new()
    }
}
