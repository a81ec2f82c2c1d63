//! A need's body as running text: wrapped lines joined, markup removed, one block a line.

use std::sync::{Arc, OnceLock};

use crate::document::{Document, NodeId, NodeKind, Tree};
use crate::text::{Place, Span, View};

/// Stands for each byte that a view hides. It is no part of a word and ends no sentence.
const MASK: &str = "#";

/// Roles whose content is the author's own words.
const PROSE_ROLES: &[&str] = &["np", "need_part", "emphasis", "strong", "abbr", "dfn"];

/// Roles that point at a document, a term or a need, and so name nothing in the code.
const POINTER_ROLES: &[&str] =
    &["ref", "numref", "doc", "download", "term", "need", "need_incoming", "need_outgoing", "need_count", "ndf"];

#[derive(Debug)]
pub struct Body {
    pub document: Arc<Document>,
    /// The node whose child blocks are the body.
    pub node: NodeId,
    views: OnceLock<Box<Views>>,
}

#[derive(Clone, Debug, Default)]
struct Views {
    /// Maps to the tree's pool.
    text: View,
    /// The same with code masked, byte for byte.
    prose: String,
    /// Where each block starts in the text.
    blocks: Vec<(u32, NodeId)>,
    /// Where each literal and role stands in the text.
    code: Vec<(Span, NodeId)>,
}

impl Body {
    pub fn new(document: &Arc<Document>, node: NodeId) -> Self {
        Self { document: Arc::clone(document), node, views: OnceLock::new() }
    }

    pub fn is_markdown(&self) -> bool {
        self.document.tree.is_markdown(self.node)
    }

    pub fn text(&self) -> &str {
        self.views().text.text()
    }

    /// The text with literals and the targets of roles masked.
    pub fn prose(&self) -> &str {
        &self.views().prose
    }

    /// The body's own nodes: not the title, the options or what nested needs hold.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let tree = &self.document.tree;
        let is_opaque = |id| {
            matches!(
                tree.node(id).kind,
                NodeKind::Need | NodeKind::Option | NodeKind::Argument | NodeKind::LiteralBlock
            )
        };
        let is_header = |&id: &NodeId| {
            tree.node(id).parent == self.node && matches!(tree.node(id).kind, NodeKind::Option | NodeKind::Argument)
        };
        let inside = |id: NodeId| (id < tree.node(self.node).end).then_some(id);
        let next = move |&id: &NodeId| inside(if is_opaque(id) { tree.node(id).end } else { id + 1 });
        std::iter::successors(inside(self.node + 1), next).filter(move |id| !is_header(id))
    }

    /// The inline literals and `:file:` roles, each with its place. This does not build the running text.
    pub fn literals(&self) -> impl Iterator<Item = (&str, Place)> {
        let tree = &self.document.tree;
        let is_literal = |&id: &NodeId| match tree.node(id).kind {
            NodeKind::Role => matches!(tree.name(id), "" | "file" | "code" | "literal"),
            kind => kind == NodeKind::Literal,
        };
        self.nodes().filter(is_literal).map(|id| (tree.text(id), tree.locate(id, tree.node(id).text)))
    }

    /// Where the text holds a literal or a role, with the role's name.
    pub fn code_spans(&self) -> impl Iterator<Item = (Span, Option<&str>)> {
        let tree = &self.document.tree;
        let role = |id| (tree.node(id).kind != NodeKind::Literal).then(|| tree.name(id));
        self.views().code.iter().map(move |&(span, id)| (span, role(id)))
    }

    /// Where each item of a list starts in the text.
    pub fn item_starts(&self) -> impl Iterator<Item = u32> {
        let tree = &self.document.tree;
        let starts_item = |block: NodeId| {
            let parent = tree.node(block).parent;
            tree.node(block).kind == NodeKind::Term
                || tree.node(parent).kind == NodeKind::ListItem && parent + 1 == block
        };
        self.views().blocks.iter().filter(move |&&(_, block)| starts_item(block)).map(|&(start, _)| start)
    }

    /// Where a span of the text stands in its file.
    pub fn locate(&self, span: Span) -> Option<Place> {
        let block = self.block_at(span.start)?;
        let mut place = self.document.tree.locate(block, self.views().text.origin(span));
        // A span that runs on into another block may end in another file.
        place.span.end = place.span.end.min(self.document.tree.node(block).span.end).max(place.span.start);
        Some(place)
    }

    /// The kind of the block after the one that holds `offset`, or that directive's name.
    pub fn block_after(&self, offset: u32) -> Option<&str> {
        let tree = &self.document.tree;
        let block = tree.node(self.block_at(offset)?);
        let mut next = Some(block.end).filter(|&next| next < tree.node(block.parent).end)?;
        // People indent a list under the sentence that introduces it.
        while tree.node(next).kind == NodeKind::BlockQuote {
            next = tree.children(next).next()?;
        }
        Some(match tree.node(next).kind {
            NodeKind::Directive => tree.name(next),
            kind => kind.name(),
        })
    }

    pub fn block_at(&self, offset: u32) -> Option<NodeId> {
        let blocks = &self.views().blocks;
        Some(blocks[blocks.partition_point(|&(start, _)| start <= offset).checked_sub(1)?].1)
    }

    fn views(&self) -> &Views {
        self.views.get_or_init(|| {
            let mut views = Views::default();
            self.nodes().for_each(|node| views.add(&self.document.tree, node));
            // A copy has no spare capacity, which would be half of it.
            Box::new(views.clone())
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BodyReader {
    /// In both views, with backslash escapes resolved.
    Prose,
    /// In the text, and masked in the prose.
    Code,
    /// Masked in both.
    Hidden,
}

impl Views {
    fn add(&mut self, tree: &Tree, id: NodeId) {
        let node = tree.node(id);
        let (reading, span) = match node.kind {
            NodeKind::Text | NodeKind::Emphasis | NodeKind::Strong => (BodyReader::Prose, node.text),
            NodeKind::Literal => (BodyReader::Code, node.text),
            NodeKind::SubstitutionReference => (BodyReader::Hidden, node.text),
            NodeKind::Hyperlink => (BodyReader::Prose, title(tree, node.text).unwrap_or(node.text)),
            NodeKind::Role => role(tree, id),
            _ => return,
        };
        if self.blocks.last().is_none_or(|&(_, block)| block != node.parent) {
            if !self.blocks.is_empty() {
                self.stand_in("\n", Span { start: span.start, end: span.start });
            }
            self.blocks.push((self.text.len() as u32, node.parent));
        }
        let (mut rest, mut at, start) = (tree.slice(span), span.start, self.text.len());
        while !rest.is_empty() {
            let plain = plain_length(rest, reading);
            self.copy(&rest[..plain], at, reading);
            (rest, at) = (&rest[plain..], at + plain as u32);
            let skipped = match rest.strip_prefix('\\') {
                Some(escaped) => {
                    let character = escaped.chars().next().map_or("", |first| &escaped[..first.len_utf8()]);
                    self.copy(character.trim(), at + 1, reading);
                    1 + character.len()
                }
                None if rest.is_empty() => 0,
                None => {
                    let blank = rest.len() - rest.trim_start().len();
                    self.stand_in(" ", Span { start: at, end: at + blank as u32 });
                    blank
                }
            };
            (rest, at) = (&rest[skipped..], at + skipped as u32);
        }
        if reading != BodyReader::Prose {
            self.code.push((Span::new(start, self.text.len()), id));
        }
    }

    fn copy(&mut self, text: &str, origin: u32, reading: BodyReader) {
        match reading {
            BodyReader::Hidden => self.text.copy(&MASK.repeat(text.len()), origin),
            _ => self.text.copy(text, origin),
        }
        match reading {
            BodyReader::Prose => self.prose.push_str(text),
            _ => self.prose.extend(std::iter::repeat_n(MASK, text.len())),
        }
    }

    fn stand_in(&mut self, text: &str, origin: Span) {
        self.text.stand_in(text, origin);
        self.prose.push_str(text);
    }
}

/// How far the text needs no change: up to an escape, or white space other than one space.
fn plain_length(text: &str, reading: BodyReader) -> usize {
    let needs_change = |&(at, character): &(usize, char)| match character {
        '\\' => reading == BodyReader::Prose,
        ' ' => text[at + 1..].starts_with(char::is_whitespace),
        other => other.is_whitespace(),
    };
    text.char_indices().find(needs_change).map_or(text.len(), |(at, _)| at)
}

/// The `title` of `title <target>`.
fn title(tree: &Tree, content: Span) -> Option<Span> {
    let (title, _) = tree.slice(content).strip_suffix('>')?.rsplit_once('<')?;
    let length = title.trim_end().len();
    (length > 0 && length < title.len()).then(|| content.slice(Span::new(0, length)))
}

fn role(tree: &Tree, id: NodeId) -> (BodyReader, Span) {
    let (name, content) = (tree.name(id), tree.node(id).text);
    match title(tree, content) {
        _ if PROSE_ROLES.contains(&name) => (BodyReader::Prose, content),
        Some(title) => (BodyReader::Prose, title),
        None if POINTER_ROLES.contains(&name) => (BodyReader::Hidden, content),
        None => {
            let name = tree.slice(content).trim_start_matches(['~', '!', '.']);
            (BodyReader::Code, Span { start: content.end - name.len() as u32, ..content })
        }
    }
}
