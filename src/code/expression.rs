//! What the text of a fact says: the operator and limits of a comparison, a collection's members, a returned value.

use super::{Amount, Fact, Linker, Source};
use crate::text::{Span, is_word_character, last_segment};

/// A larger collection is a table of data, which no requirement spells out.
const MAX_COLLECTION_BYTES: usize = 8 << 10;

/// Where a comparison divides the numbers. `x > 8` and its negation `x <= 8` both cut above 8.
#[derive(Clone, Copy)]
pub enum Cut {
    Above,
    Below,
    At,
}

impl Cut {
    pub fn key(self, amount: &str) -> String {
        let word = match self {
            Self::Above => "above",
            Self::Below => "below",
            Self::At => "at",
        };
        format!("{word} {amount}")
    }
}

impl Source {
    /// Of a `bound` fact.
    pub fn operator_of(&self, bound: &Fact) -> Option<&str> {
        Some(self.code().get(bound.name.end as usize..bound.value()?.start as usize)?.trim())
    }

    /// Of a `collection` fact: each string's content, each number, and each name without its value or arguments.
    pub fn members_of(&self, collection: &Fact) -> Vec<Span> {
        let code =
            self.code().get(collection.span.range()).filter(|it| it.len() <= MAX_COLLECTION_BYTES).unwrap_or_default();
        let inside = code.strip_prefix(['(', '[', '{']).unwrap_or(code.trim_start_matches("case "));
        let (mut depth, mut quote) = (0, None);
        let separates = |character: char| {
            match (quote, character) {
                (Some(open), _) => quote = (character != open).then_some(open),
                (None, '"' | '\'') => quote = Some(character),
                (None, '(' | '[' | '{') => depth += 1,
                (None, ')' | ']' | '}') => depth -= 1,
                _ => {}
            }
            quote.is_none() && depth == 0 && matches!(character, ',' | '|')
        };
        let members = inside.split(separates).map(str::trim).filter_map(|element| match element.chars().next()? {
            quote @ ('"' | '\'') => element[1..].split(quote).next(),
            _ => element
                .split(|it: char| !is_word_character(it) && !".:-".contains(it))
                .next()
                .map(|it| it.trim_end_matches(':')),
        });
        members.filter(|member| !member.is_empty()).map(|member| Span::of_slice(self.code(), member)).collect()
    }
}

impl Linker<'_> {
    /// Each side of a `bound` fact that is a number or a name, with where the comparison cuts at it.
    pub fn limits_of(&self, source: &Source, bound: &Fact) -> Vec<(Cut, String)> {
        let (right, left) = match source.operator_of(bound) {
            Some(">" | "<=") => (Cut::Above, Cut::Below),
            Some("<" | ">=") => (Cut::Below, Cut::Above),
            _ => (Cut::At, Cut::At),
        };
        let limits = |(cut, side): (Cut, Span)| {
            let name = Some(source.slice(side).trim_end_matches("()")).filter(|it| is_path(it)).map(last_segment);
            let amounts = self.amount(source, side).map(Amount::keys).unwrap_or_default();
            amounts.into_iter().chain(name.map(str::to_owned)).map(move |limit| (cut, limit))
        };
        [(right, bound.value().unwrap_or_default()), (left, bound.name)].into_iter().flat_map(limits).collect()
    }
}

pub fn is_path(expression: &str) -> bool {
    let expression = expression.replace("->", ".");
    expression.starts_with(|it: char| it.is_alphabetic() || it == '_')
        && expression.chars().all(|it| is_word_character(it) || ".:".contains(it))
}

/// The one spelling of a literal in all languages: `null`, `true`, a number, or a string in double quotes.
pub fn literal_key(expression: &str) -> Option<String> {
    let is_quoted = |quote| {
        expression.len() > 1
            && expression.starts_with(quote)
            && expression.matches(quote).count() == 2
            && expression.ends_with(quote)
    };
    match expression.to_ascii_lowercase().as_str() {
        "none" | "null" | "nil" | "nullptr" | "undefined" | "std::nullopt" => Some("null".to_owned()),
        flag @ ("true" | "false") => Some(flag.to_owned()),
        _ if is_quoted('"') || is_quoted('\'') => Some(format!("\"{}\"", &expression[1..expression.len() - 1])),
        _ => Amount::of_literal(expression).map(|amount| super::number_key(amount.number)),
    }
}

/// The spellings by which a returned expression is compared: itself, and then what it wraps in `Ok` or `Some`.
pub fn result_keys(expression: &str) -> Vec<String> {
    let expression = expression.trim().trim_end_matches(';');
    let own = literal_key(expression).unwrap_or_else(|| match is_path(expression) {
        true => last_segment(expression).to_owned(),
        false => expression.split_whitespace().collect(),
    });
    let wrapped = ["Ok(", "Some("].iter().find_map(|wrapper| expression.strip_prefix(wrapper)?.strip_suffix(')'));
    std::iter::once(own)
        .chain(wrapped.and_then(|inner| literal_key(inner).or(is_path(inner).then(|| last_segment(inner).to_owned()))))
        .collect()
}
