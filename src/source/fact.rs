//! What is kept of a source file once its syntax tree is dropped.

use std::ops::Range;

use crate::text::{Span, vocabulary};

vocabulary! {
    /// The kinds of fact that rules can ask for.
    pub enum FactKind {
        /// A function or method. `scope` is its own qualified name.
        Function = "function",
        /// A class, struct, enum, trait, interface or type alias.
        Type = "type",
        /// A method, field or variant; `owner` is its type.
        Member = "member",
        /// A variable, constant or macro.
        Variable = "variable",
        /// A call, by the last part of the name.
        Call = "call",
        /// A raised, thrown or returned error; one fact for each name that it goes by.
        Raise = "raise",
        /// A comparison of the field `name` with the literal `value` by `op`, `==` or `!=`.
        Compare = "compare",
        /// An imported `name`, from `module`.
        Import = "import",
        /// A base class or an implemented trait or interface.
        Inherit = "inherit",
        /// A decorator, annotation or derive, by its dotted name as written.
        Decorator = "decorator",
        /// A further path through the function in `scope`.
        Branch = "branch",
        /// A stretch that did not parse; `text` is all of it.
        SyntaxError = "syntax_error",
        /// A comment. `scope` is the function that it stands in or directly above.
        Comment = "comment",
        /// A string that documents a module, class or function.
        Docstring = "docstring",
        /// A string `value` given under the key `name`: a keyword argument, a test's property.
        Property = "property",
    }
}

/// The spans point into the file's text; an empty `name` or `parent` is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub kind: FactKind,
    pub span: Span,
    pub name: Span,
    /// What the name belongs to: a member's owner, a call's qualifier, an import's module.
    pub parent: Span,
    pub operand: Operand,
    /// A position in [`Facts::scopes`].
    pub scope: Option<u32>,
    /// A comparison by `!=`.
    pub negated: bool,
    pub public: bool,
    /// A function without a body.
    pub is_declaration: bool,
}

/// The other side of a comparison, or a property's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operand {
    /// Without its quotes.
    Literal(Span),
    /// A name whose value is not in this file.
    Symbol(Span),
    Unknown,
}

impl Fact {
    pub fn new(kind: FactKind, span: Span) -> Self {
        let (name, parent) = (Span::default(), Span::default());
        Self {
            kind,
            span,
            name,
            parent,
            operand: Operand::Unknown,
            scope: None,
            negated: false,
            public: false,
            is_declaration: false,
        }
    }

    pub fn value(&self) -> Option<Span> {
        match self.operand {
            Operand::Literal(value) => Some(value),
            Operand::Symbol(_) | Operand::Unknown => None,
        }
    }
}

#[derive(Debug, Default)]
pub struct Facts {
    /// Sorted by kind, then position.
    pub all: Vec<Fact>,
    /// The qualified names of the functions.
    pub scopes: Vec<Box<str>>,
}

impl Facts {
    /// For a text of which nothing is known.
    pub fn unparsed(text: &str) -> Self {
        Self { all: vec![Fact::new(FactKind::SyntaxError, Span::new(0, text.len()))], scopes: Vec::new() }
    }

    pub fn range_of(&self, kind: u8) -> Range<usize> {
        let first_after = |kind| self.all.partition_point(|fact| (fact.kind as u8) < kind);
        first_after(kind)..first_after(kind + 1)
    }

    pub fn scope_of(&self, fact: &Fact) -> Option<&str> {
        Some(&self.scopes[fact.scope? as usize])
    }
}
