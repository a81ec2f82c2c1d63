//! The parsed document: nodes in reading order, each followed by its descendants.

use std::mem::take;
use std::path::Path;
use std::sync::Arc;

use super::IncludeFault;
use super::scratch::Scratch;
use crate::diagnostic::Problem;
use crate::files::paths;
use crate::text::{Place, Span, TextFile, View, named_enum};

pub type NodeId = u32;

const LONG_LIST_OF_NODES: usize = 1 << 18;

named_enum! {
    /// What a node is written in.
    pub enum MarkupKind {
        Rst = "rst",
        Markdown = "markdown",
    }
}

named_enum! {
    /// What a node is.
    pub enum NodeKind {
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
        /// An item of a bullet, enumerated or option list; `name` is its marker.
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
        /// A list of command-line options. Holds list items.
        OptionList = "option_list",
        /// Lines that start with `|`. Holds a paragraph for each.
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
        /// `.. name::`, other than a need: `target` is its argument, `text` its body. Holds its argument, its options, then its body.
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
        /// A hyperlink reference: `text` is the content, `target` the name or address that it points at, `name` the target that has to exist, if any.
        Hyperlink = "hyperlink",
        /// An image in Markdown: `text` is its description, `target` its address.
        Image = "image",
        /// `[name]_`.
        FootnoteReference = "footnote_reference",
        /// `|name|`.
        SubstitutionReference = "substitution_reference",
        /// A fault that only the parser can see: `name` says which, `text` is the text at fault.
        Problem = "problem",
    }
}

named_enum! {
    /// The `name` of a problem node.
    pub enum MarkupFault {
        /// An underline is shorter than its title. `target` is one that fits.
        ShortUnderline = "short_underline",
        /// The lines above and below a title are shorter than it. `target` is one that fits.
        ShortOverline = "short_overline",
        /// An overline has no underline like it.
        MismatchedOverline = "mismatched_overline",
        /// A title's style skips a level. `target` says from which to which.
        SkippedTitleLevel = "skipped_title_level",
        /// A title or transition inside a list, quote or table. `target` says which.
        MisplacedTitle = "misplaced_title",
        /// An indented line directly below a paragraph of several lines.
        UnexpectedIndentation = "unexpected_indentation",
        /// The line directly below a block that has to end with a blank line. `target` names that block.
        MissingBlankLine = "missing_blank_line",
        /// `::` with no literal block after it.
        MissingLiteralBlock = "missing_literal_block",
        /// The opening delimiter of inline markup that never ends.
        UnclosedMarkup = "unclosed_markup",
        /// A stretch of text with a backtick or a role's name outside any literal, named role or link. Not always a mistake.
        LooseMarkup = "loose_markup",
        /// `target` says what is wrong with the table.
        MalformedTable = "malformed_table",
        /// A comment that starts like a hyperlink target or a substitution definition. `target` says which.
        MalformedDefinition = "malformed_definition",
        /// Text at the margin directly below the options of a directive or need.
        InvalidOptionBlock = "invalid_option_block",
        /// An option that a standard directive does not have. `target` is the nearest that it has.
        UnknownOption = "unknown_option",
        /// An option that a standard directive is given twice.
        RepeatedOption = "repeated_option",
        /// `target` says what the option of a standard directive takes.
        BadOptionValue = "bad_option_value",
        /// `target` says what is wrong with the argument or content of a standard directive.
        MalformedDirective = "malformed_directive",
    }
}

/// Spans of [`Tree::pool`], which are empty where a kind has none. Most nodes have neither, so these are kept apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Naming {
    pub name: Span,
    pub target: Span,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub markup: MarkupKind,
    /// The whole node in its file, markers included.
    pub span: Span,
    /// The dedented content in [`Tree::pool`], with `\n` between lines. An inline node's lies inside its parent's.
    pub text: Span,
    /// Its position among the tree's namings. The first is the empty one.
    pub naming: u32,
    pub parent: NodeId,
    /// One past the last descendant.
    pub end: NodeId,
    /// In the body of an unknown directive, which may not be markup at all, or in `rst_prolog` or `rst_epilog`.
    pub tentative: bool,
    /// For a directive, whether the project itself defines it.
    pub is_custom: bool,
}

/// The blocks of an included file are the children of its `include` directive.
#[derive(Debug)]
pub struct Tree {
    /// The document's own file, then those that it includes.
    pub files: Vec<Arc<TextFile>>,
    /// The texts of all nodes, which map back to the file of their node.
    pub pool: View,
    pub nodes: Vec<Node>,
    namings: Vec<Naming>,
    pub problems: Vec<Problem>,
    /// The `include` and `csv-table` directives that could not bring in their file.
    pub include_faults: Vec<(NodeId, IncludeFault)>,
    /// The positions in `files` of those that are reStructuredText from start to end.
    pub whole_files: Vec<u32>,
    /// The same for Markdown.
    pub whole_markdown_files: Vec<u32>,
    /// The bytes of memory that text from other files takes, or was about to when the parser left it out.
    pub included_size: usize,
    pub(super) is_settled: bool,
    /// The first node of each run of nodes that come from one file, with that file's position in `files`.
    pub(super) file_runs: Vec<(NodeId, u32)>,
    /// The kind of each node once more, as bytes that can be searched quickly.
    kinds: Box<[u8]>,
    /// Whether any node is in each markup.
    markups: [bool; MarkupKind::ALL.len()],
}

impl Tree {
    pub const ROOT: NodeId = 0;

    pub fn empty(file: &Arc<TextFile>) -> Self {
        let root = Node {
            kind: NodeKind::Document,
            markup: MarkupKind::Rst,
            span: file.whole(),
            text: Span::default(),
            naming: 0,
            parent: 0,
            end: 1,
            tentative: false,
            is_custom: false,
        };
        let Scratch { pool, mut nodes, mut namings } = Scratch::take();
        nodes.push(root);
        namings.push(Naming::default());
        Self {
            files: vec![Arc::clone(file)],
            pool,
            nodes,
            namings,
            problems: Vec::new(),
            include_faults: Vec::new(),
            whole_files: vec![0],
            whole_markdown_files: Vec::new(),
            included_size: 0,
            is_settled: false,
            file_runs: vec![(Self::ROOT, 0)],
            kinds: Box::default(),
            markups: Default::default(),
        }
    }

    /// Closes the root and indexes the nodes.
    pub fn finish(mut self) -> Self {
        self.nodes[0].end = self.nodes.len() as NodeId;
        let end = self.files[0].whole().end;
        let crosses_end = |span: &Span| span.start < end && end < span.end;
        let named = self.namings.iter().flat_map(|it| [&it.name, &it.target]);
        let can_share = !self.nodes.iter().map(|node| &node.text).chain(named).any(crosses_end);
        let mut scratch =
            Scratch { pool: take(&mut self.pool), nodes: take(&mut self.nodes), namings: take(&mut self.namings) };
        self.pool = scratch.pool.finished(self.files.first().filter(|_| can_share));
        // The spare pages of a long list were never touched, and so cost less than a copy.
        (self.nodes, self.namings) = match scratch.nodes.len() < LONG_LIST_OF_NODES {
            true => (scratch.nodes.clone(), scratch.namings.clone()),
            false => (take(&mut scratch.nodes), take(&mut scratch.namings)),
        };
        scratch.give_back();
        self.index();
        self
    }

    pub(super) fn index(&mut self) {
        self.kinds = self.nodes.iter().map(|node| node.kind as u8).collect();
        for markup in MarkupKind::ALL {
            self.markups[*markup as usize] |= self.nodes.iter().any(|node| node.markup == *markup);
        }
    }

    /// Adds a node that comes from the file at this position in `files`.
    pub fn push(&mut self, node: Node, file: u32) {
        if self.file_runs.last().is_none_or(|&(_, last)| last != file) {
            self.file_runs.push((self.nodes.len() as NodeId, file));
        }
        self.nodes.push(node);
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn naming(&self, id: NodeId) -> Naming {
        self.namings[self.node(id).naming as usize]
    }

    pub fn naming_mut(&mut self, id: NodeId) -> &mut Naming {
        let position = &mut self.nodes[id as usize].naming;
        if *position == 0 {
            *position = self.namings.len() as u32;
            self.namings.push(Naming::default());
        }
        &mut self.namings[*position as usize]
    }

    pub fn has_markup(&self, markup: MarkupKind) -> bool {
        self.markups[markup as usize]
    }

    pub fn is_markdown(&self, id: NodeId) -> bool {
        self.node(id).markup == MarkupKind::Markdown
    }

    /// Whether a node comes from the value of a substitution, so that its text is not in the file.
    pub fn is_substituted(&self, id: NodeId) -> bool {
        self.ancestors(id).any(|it| self.node(it).kind == NodeKind::SubstitutionReference)
    }

    pub fn file(&self, id: NodeId) -> &Arc<TextFile> {
        &self.files[self.file_position(id) as usize]
    }

    pub fn are_of_one_file(&self, one: NodeId, other: NodeId) -> bool {
        self.file_position(one) == self.file_position(other)
    }

    fn file_position(&self, id: NodeId) -> u32 {
        self.file_runs[self.file_runs.partition_point(|&(first, _)| first <= id) - 1].1
    }

    /// A path that counts from the file which holds a node, as `:file:` does, as the document itself would write it.
    pub fn beside_file_of(&self, id: NodeId, path: &str) -> String {
        let folder = |file: &Arc<TextFile>| Path::new("./").join(paths::parent(&file.path));
        let is_relative = !path.starts_with(['/', '\\']) && !self.file(id).path.starts_with('<');
        let detour = pathdiff::diff_paths(folder(self.file(id)), folder(&self.files[0])).filter(|_| is_relative);
        detour.unwrap_or_default().join(path).to_string_lossy().into_owned()
    }

    pub fn place(&self, id: NodeId) -> Place {
        Place::new(self.file(id), self.node(id).span)
    }

    /// Where a span of the pool, taken from node `id`, stands in the file.
    pub fn locate(&self, id: NodeId, in_pool: Span) -> Place {
        Place::new(self.file(id), self.pool.origin(in_pool))
    }

    /// That of the whole node, if it has no name.
    pub fn place_of_name(&self, id: NodeId) -> Place {
        let name = self.naming(id).name;
        if name == Span::default() { self.place(id) } else { self.locate(id, name) }
    }

    #[inline]
    pub fn slice(&self, in_pool: Span) -> &str {
        self.pool.slice(in_pool)
    }

    pub fn text(&self, id: NodeId) -> &str {
        self.slice(self.node(id).text)
    }

    pub fn name(&self, id: NodeId) -> &str {
        self.slice(self.naming(id).name)
    }

    pub fn target(&self, id: NodeId) -> &str {
        self.slice(self.naming(id).target)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let end = self.node(id).end;
        let inside = move |child: NodeId| (child < end).then_some(child);
        std::iter::successors(inside(id + 1), move |&child| inside(self.node(child).end))
    }

    /// The nearest first.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| (id != Self::ROOT).then(|| self.node(id).parent)).skip(1)
    }

    pub fn previous_sibling(&self, id: NodeId) -> Option<NodeId> {
        let (before, parent) = (id.checked_sub(1)?, self.node(id).parent);
        let mut candidates = std::iter::once(before).chain(self.ancestors(before)).take_while(|&it| it != parent);
        candidates.find(|&it| self.node(it).parent == parent)
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        let node = self.node(id);
        (node.end < self.node(node.parent).end).then_some(node.end)
    }

    /// Every node of one kind, in reading order.
    pub fn of_kind(&self, kind: NodeKind) -> impl Iterator<Item = NodeId> {
        memchr::memchr_iter(kind as u8, &self.kinds).map(|id| id as NodeId)
    }

    pub fn custom_directives(&self) -> impl Iterator<Item = NodeId> {
        self.of_kind(NodeKind::Directive).filter(|&directive| self.node(directive).is_custom)
    }

    /// A directive's option, whatever its letter case.
    pub fn option(&self, directive: NodeId, name: &str) -> Option<NodeId> {
        self.children(directive)
            .find(|&child| self.node(child).kind == NodeKind::Option && self.name(child).eq_ignore_ascii_case(name))
    }

    /// A directive's body as written, dedented, with `\n` between lines.
    pub fn content(&self, directive: NodeId) -> String {
        self.text(directive).to_owned()
    }
}
