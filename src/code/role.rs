//! What a word does at its place in the code.

use super::{Fact, FactKind, Operand, Source};
use crate::text::{Span, named_enum};

/// How the languages ask what sort of error they have.
const TYPE_TESTS: [&str; 5] = ["isinstance(", "issubclass(", "instanceof ", "errors.Is(", "errors.As("];

/// How much of its line is read before a word. Minified code is one line.
const MAX_BYTES_BEFORE: usize = 400;

named_enum! {
    pub enum Role {
        Comment = "comment",
        String = "string",
        /// On a line that does not parse, or in a file that is too large to.
        Unparsed = "unparsed",
        Definition = "definition",
        Import = "import",
        /// An error that is caught, or declared in a signature.
        Handler = "handler",
        /// What something is compared with, or the label of a case.
        Comparison = "comparison",
        Use = "use",
    }
}

impl Source {
    pub fn role_of(&self, word: Span) -> Role {
        let around = |kind| self.fact_around(kind, word.start).map(|(_, fact)| fact);
        let is_inside = |kind| around(kind).is_some_and(|fact| fact.span.contains(word));
        let starts = |kind| self.facts_within(kind, word).next().is_some();
        let is_operand = |fact: &Fact| fact.operand == Operand::Symbol(word);
        let is_side = |fact: &Fact| fact.name.end == word.end || fact.span.end == word.end;
        let is_identifier = !self.parsed().identifiers_within(word).is_empty();
        let earliest = self.text().floor_char_boundary((word.start as usize).saturating_sub(MAX_BYTES_BEFORE));
        let line_start = earliest + self.text()[earliest..word.start as usize].rfind(['\n', '\r']).unwrap_or(0);
        let mut compares_on_line = self.facts_within(FactKind::Compare, Span::new(line_start, word.end as usize));
        let before = &self.text()[line_start..word.start as usize];
        let is_type_test = TYPE_TESTS
            .iter()
            .any(|test| before.rsplit_once(test).is_some_and(|(_, rest)| !rest.contains([')', '{', ':'])));
        if is_inside(FactKind::Comment) || is_inside(FactKind::Docstring) {
            Role::Comment
        } else if is_inside(FactKind::String) && !is_identifier {
            Role::String
        } else if is_inside(FactKind::SyntaxError) && !starts(FactKind::Function) && !starts(FactKind::Type) {
            Role::Unparsed
        } else if around(FactKind::Import).is_some_and(|import| !self.slice(import.extent).contains("require")) {
            Role::Import
        } else if [FactKind::Function, FactKind::Type, FactKind::Variable, FactKind::Inherit].into_iter().any(starts) {
            Role::Definition
        } else if is_inside(FactKind::Handler) {
            Role::Handler
        } else if is_type_test
            || around(FactKind::Bound).is_some_and(is_side)
            || compares_on_line.any(|(_, fact)| is_operand(fact))
        {
            Role::Comparison
        } else {
            Role::Use
        }
    }
}
