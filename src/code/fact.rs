//! What is kept of a source file once its syntax tree is dropped.

use std::ops::Range;

use crate::text::{Span, named_enum};

named_enum! {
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
        /// A parameter of a function.
        Parameter = "parameter",
        /// A `name` that is given the expression `value`: a constant, a field, a default, a key or an alias.
        Value = "value",
        /// A number that is given to no name. Arithmetic on literals, such as `60 * 1000`, is one number.
        Number = "number",
        /// A string literal, whose content is `value`.
        String = "string",
        /// A comparison of the expressions `name` and `value`, by size or for equality.
        Bound = "bound",
        /// An expression that a function returns.
        Return = "return",
        /// A list, set or table of literals, the variants of an enum, or alternatives in a pattern.
        Collection = "collection",
        /// An `if`, whose condition is `name` and whose consequence is `value`.
        Guard = "guard",
        /// The errors that a handler catches, or that a signature declares.
        Handler = "handler",
        /// A local name that a loop, a pattern or a handler binds.
        Binding = "binding",
        /// Preview. A test that is a call, such as Jest's `it`. `name` is its title as written.
        Test = "test",
        /// Preview. A block that may group tests and is no type: a `describe`, or a module of Rust.
        Suite = "suite",
    }
}

/// The spans point into the file's text; an empty `name` or `parent` is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub kind: FactKind,
    pub span: Span,
    /// The whole piece of syntax that gave the fact: for a definition, from its decorators to the end of its body.
    pub extent: Span,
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
            extent: span,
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
    /// Every identifier, in the order of the text.
    pub identifiers: Vec<Span>,
    /// Where each kind starts in `all`, and then where the last one ends.
    kind_starts: [u32; FactKind::ALL.len() + 1],
}

impl Facts {
    pub fn new(all: Vec<Fact>, scopes: Vec<Box<str>>, identifiers: Vec<Span>) -> Self {
        let kind_starts = std::array::from_fn(|kind| all.partition_point(|fact| (fact.kind as usize) < kind) as u32);
        Self { all, scopes, identifiers, kind_starts }
    }

    /// For a text of which nothing is known.
    pub fn unparsed(text: &str) -> Self {
        Self::new(vec![Fact::new(FactKind::SyntaxError, Span::new(0, text.len()))], Vec::new(), Vec::new())
    }

    pub fn range_of(&self, kind: u8) -> Range<usize> {
        self.kind_starts[usize::from(kind)] as usize..self.kind_starts[usize::from(kind) + 1] as usize
    }

    /// The positions of the facts of one kind that start inside `span`.
    pub fn range_within(&self, kind: u8, span: Span) -> Range<usize> {
        let of_kind = self.range_of(kind);
        let first_from =
            |offset| of_kind.start + self.all[of_kind.clone()].partition_point(|it| it.span.start < offset);
        first_from(span.start)..first_from(span.end)
    }

    pub fn identifiers_within(&self, span: Span) -> &[Span] {
        let first_from = |offset| self.identifiers.partition_point(|it| it.start < offset);
        &self.identifiers[first_from(span.start)..first_from(span.end)]
    }

    pub fn scope_of(&self, fact: &Fact) -> Option<&str> {
        Some(&self.scopes[fact.scope? as usize])
    }
}
