//! The places in the code that a verdict rests on, and how close each is to the requirement's words.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::ClaimRef;
use super::terms::Terms;
use super::wordings::Wordings;
use crate::code::{FactKind, Role, Source, Symbol};
use crate::text::{Place, Span, is_constant_name, one_line, words};

/// A claim keeps no more places than this.
pub const MAX_SITES: usize = 64;

/// How much of a statement, or of what a condition guards, is looked at.
const MAX_STATEMENT_BYTES: usize = 300;

#[derive(Clone, Debug)]
pub struct Site {
    pub place: Place,
    /// The function, constant or type around it. Empty outside any.
    pub holder: String,
    /// How much the code around it has of the requirement's words. Only the order matters.
    pub closeness: usize,
    /// Of the words of its statement and of the condition on that. Layout, comments and its position do not change it.
    pub fingerprint: u64,
    /// For a comparison, its operator. The fingerprint leaves that out.
    pub operator: String,
    /// For a named value, the name and the expression.
    pub value: Option<(String, String)>,
}

/// Measures places against one claim.
pub struct Gauge<'a> {
    wordings: &'a Wordings,
    sentence: Terms,
    need: &'a Terms,
    claim: ClaimRef<'a>,
}

impl<'a> Gauge<'a> {
    pub fn new(claim: ClaimRef<'a>, wordings: &'a Wordings) -> Self {
        let need = claim.reading.terms(wordings);
        Self { wordings, sentence: Terms::of_prose(claim.sentence(), wordings), need, claim }
    }

    /// A score for the words that the code around `span` shares with the need. Those of the claim's sentence count most.
    pub fn shared_words(&self, source: &Arc<Source>, span: Span) -> usize {
        let code = Terms::of_code(&surrounding_code(source, span), self.wordings);
        let holder = Terms::of_code(&holder_name(source, span), self.wordings);
        2 * self.sentence.shared_with(&code)
            + self.need.shared_with(&code)
            + self.sentence.shared_with(&holder)
            + self.need.shared_with(&holder)
    }

    pub fn site(&self, source: &Arc<Source>, place: Place) -> Site {
        let span = place.span;
        let is_in_root = |root: &Symbol| Arc::ptr_eq(&root.source, source) && root.extent().contains(span);
        let closeness =
            self.shared_words(source, span) + 2 * usize::from(self.claim.scope().roots().iter().any(is_in_root));
        let exactly = |kind| source.facts_within(kind, span).map(|(_, fact)| fact).find(|fact| fact.span == span);
        let is_named = source.slice(span) == self.claim.name();
        let value = exactly(FactKind::Value).filter(|_| !is_named);
        Site {
            holder: holder_name(source, span),
            // To import or define a constant is not yet to do anything with it.
            closeness: match source.role_of(span) {
                Role::Import => 0,
                Role::Definition if is_named && is_constant_name(source.slice(span)) => 1,
                _ => closeness + 2,
            },
            fingerprint: fingerprint(source, span),
            operator: exactly(FactKind::Bound).and_then(|fact| source.operator_of(fact)).unwrap_or_default().to_owned(),
            value: value
                .and_then(|fact| Some((source.slice(fact.name).to_owned(), one_line(source.slice(fact.value()?))))),
            place,
        }
    }
}

fn holder_name(source: &Arc<Source>, span: Span) -> String {
    source.holder_at(span.start).and_then(|holder| holder.qualified_name()).unwrap_or_default()
}

pub(super) fn fingerprint(source: &Source, span: Span) -> u64 {
    FxBuildHasher.hash_one(Vec::from_iter(words(&surrounding_code(source, span)).map(|(_, word)| word)))
}

/// The statement at `span` with the condition on it or, for a part of a condition, that with what it guards.
fn surrounding_code(source: &Source, span: Span) -> String {
    let code = |span: Span| {
        let text = source.code().get(span.range()).unwrap_or_default().trim_start();
        &text[..text.floor_char_boundary(MAX_STATEMENT_BYTES)]
    };
    match source.fact_around(FactKind::Guard, span.start).and_then(|(_, guard)| Some((guard.name, guard.value()?))) {
        Some((condition, consequence)) if condition.contains(span) => {
            let first =
                Span::of_slice(source.code(), code(consequence).trim_start_matches(['{', ' ', '\t', '\r', '\n']));
            format!("{} {}", code(condition), code(statement(source.code(), Span { end: first.start, ..first })))
        }
        Some((condition, consequence)) if consequence.contains(span) => {
            format!("{} {}", code(condition), code(statement(source.code(), span)))
        }
        _ => code(statement(source.code(), span)).to_owned(),
    }
}

/// The line of `span`, with the lines around it that go on with the same brackets.
pub(super) fn statement(code: &str, span: Span) -> Span {
    let (from, to) = (span.start as usize, span.end as usize);
    let earliest = code.floor_char_boundary(from.saturating_sub(MAX_STATEMENT_BYTES));
    let line_start =
        |at: usize| code[earliest..at].rfind(['\n', '\r']).map_or(earliest, |offset| earliest + offset + 1);
    let mut start = line_start(from);
    if code[earliest..start].trim_end().ends_with(['(', '=', '+']) {
        start = line_start(earliest + code[earliest..start].trim_end().len());
    }
    let mut depth = 0;
    let ends = |&(offset, character): &(usize, char)| {
        depth += i32::from(matches!(character, '(' | '[')) - i32::from(matches!(character, ')' | ']'));
        start + offset >= to
            && (matches!(character, '\n' | '\r') && depth <= 0 || start + offset > to + MAX_STATEMENT_BYTES)
    };
    Span::new(start, code[start..].char_indices().find(ends).map_or(code.len(), |(offset, _)| start + offset))
}
