//! A parsed Python file, whose nodes are asked for their kind and fields by name.

use crate::code::MAX_PARSED_BYTES;
use crate::code::syntax::{Syntax, SyntaxNodeId};
use crate::text::Span;

pub struct PythonTree<'a> {
    text: &'a str,
    syntax: Syntax,
    grammar: tree_sitter::Language,
}

#[derive(Clone, Copy)]
pub struct PythonNode<'a> {
    tree: &'a PythonTree<'a>,
    id: SyntaxNodeId,
}

impl<'a> PythonTree<'a> {
    /// `None` if the text is too large, or the parser gave up.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (mut parser, grammar) = (tree_sitter::Parser::new(), tree_sitter_python::LANGUAGE.into());
        parser.set_language(&grammar).ok().filter(|()| text.len() <= MAX_PARSED_BYTES)?;
        Some(Self { text, syntax: Syntax::parse(&mut parser, text.as_bytes(), 0)?, grammar })
    }

    pub fn root(&self) -> PythonNode<'_> {
        PythonNode { tree: self, id: 0 }
    }

    pub fn first_error(&self) -> Option<Span> {
        self.syntax.nodes.iter().find(|it| it.error || it.missing).map(|it| it.span)
    }
}

impl<'a> PythonNode<'a> {
    pub fn kind(self) -> &'a str {
        self.tree.grammar.node_kind_for_id(self.tree.syntax.node(self.id).kind).unwrap_or_default()
    }

    pub fn span(self) -> Span {
        self.tree.syntax.node(self.id).span
    }

    pub fn text(self) -> &'a str {
        self.tree.text.get(self.span().range()).unwrap_or_default()
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self { id: self.tree.syntax.node(self.id).parent?, ..self })
    }

    /// Without punctuation and comments.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.named(self.tree.syntax.children_from(self.id, self.id + 1))
    }

    /// The node itself, and then all that it holds.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.named(self.id..self.tree.syntax.node(self.id).end)
    }

    pub fn field(self, name: &str) -> Option<Self> {
        let wanted = self.tree.grammar.field_id_for_name(name)?;
        self.children().find(|child| self.tree.syntax.node(child.id).field == Some(wanted))
    }

    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }

    /// What stands between the quotes of each string in the node.
    pub fn strings(self) -> impl Iterator<Item = &'a str> {
        self.descendants().filter(|it| it.kind() == "string_content").map(Self::text)
    }

    fn named(self, ids: impl Iterator<Item = SyntaxNodeId>) -> impl Iterator<Item = Self> {
        let syntax = &self.tree.syntax;
        ids.filter(|&id| syntax.node(id).named && !syntax.node(id).extra).map(move |id| Self { id, ..self })
    }
}
