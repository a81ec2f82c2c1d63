//! Gives local variables numbers in place of their names, in the order in which they are first used.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::tokens::{CodeStyle, CodeToken, CodeTokenKind};
use crate::code::{FactKind, Source};
use crate::text::{Span, is_constant_name, words};

/// The names that a function binds for its own use.
#[derive(Default)]
pub struct Locals<'a>(FxHashSet<&'a str>);

impl<'a> Locals<'a> {
    pub fn within(source: &'a Source, function: Span) -> Self {
        let facts = |kind| source.facts_within(kind, function).map(|(_, fact)| fact);
        let bound = facts(FactKind::Variable).filter(|it| it.scope.is_some()).chain(facts(FactKind::Binding));
        let mut names = FxHashSet::from_iter(bound.map(|fact| source.slice(fact.name)));
        let parameters = facts(FactKind::Parameter).map(|fact| source.slice(fact.name));
        if CodeStyle::of(source) == CodeStyle::Python {
            // A caller can name a parameter, and a global is no local although it is assigned.
            let lines = source.code()[function.range()].lines();
            let globals = lines.filter_map(|line| line.trim_start().strip_prefix("global ")).flat_map(words);
            parameters.chain(globals.map(|(_, name)| name)).for_each(|name| _ = names.remove(name));
        } else {
            names.extend(parameters);
        }
        Self(names)
    }

    pub fn numbered<'t>(&self, tokens: &'t [CodeToken], dialect: CodeStyle) -> Vec<Cow<'t, str>> {
        let (mut numbered, mut seen, mut brackets) = (Vec::new(), IndexSet::new(), Vec::new());
        let mut number = |name: &'t str| format!("\0{}", seen.insert_full(name).0);
        for (at, token) in tokens.iter().enumerate() {
            let around = Around { tokens, at, bracket: brackets.last().copied(), dialect };
            match token.kind {
                CodeTokenKind::Word if !self.0.contains(&*token.text) || around.is_member_or_key() => {
                    numbered.push(Cow::from(&*token.text));
                }
                CodeTokenKind::Word if around.is_shorthand() => {
                    numbered.extend([Cow::from(&*token.text), ":".into(), number(&token.text).into()]);
                }
                CodeTokenKind::Word => numbered.push(number(&token.text).into()),
                CodeTokenKind::String => numbered.push(self.in_placeholders(&token.text, &mut number).into()),
                CodeTokenKind::Number | CodeTokenKind::Sign => numbered.push(Cow::from(&*token.text)),
            }
            if token.opens() {
                brackets.push(at);
            } else if token.closes() {
                brackets.pop();
            }
        }
        numbered
    }

    /// A format string uses locals between braces.
    fn in_placeholders<'t>(&self, string: &'t str, number: &mut impl FnMut(&'t str) -> String) -> String {
        let (mut numbered, mut copied_to, mut scanned_to, mut depth) = (String::new(), 0, 0, 0isize);
        for (at, word) in words(string) {
            let between = &string[scanned_to..at];
            depth += between.matches('{').count() as isize - between.matches('}').count() as isize;
            scanned_to = at;
            if depth > 0 && !between.ends_with('.') && self.0.contains(word) {
                numbered.extend([&string[copied_to..at], &number(word)]);
                copied_to = at + word.len();
            }
        }
        numbered + &string[copied_to..]
    }
}

/// The neighbours of a word that is spelt as a local is.
struct Around<'t> {
    tokens: &'t [CodeToken<'t>],
    at: usize,
    /// The position of the innermost open bracket.
    bracket: Option<usize>,
    dialect: CodeStyle,
}

impl Around<'_> {
    fn follows(&self, texts: &[&str]) -> bool {
        self.at > 0 && self.tokens[self.at - 1].is_any(texts)
    }

    fn precedes(&self, texts: &[&str]) -> bool {
        self.tokens.get(self.at + 1).is_some_and(|next| next.is_any(texts))
    }

    fn is_member_or_key(&self) -> bool {
        // The last dot of JavaScript's `...rest` is a token of its own.
        let is_spread = self.at > 1 && self.tokens[self.at - 2].is("..");
        let is_keyword_argument = self.dialect == CodeStyle::Python
            && self.bracket.is_some_and(|at| self.tokens[at].is("("))
            && self.follows(&["(", ","])
            && self.precedes(&["="]);
        self.follows(&[".", "->", "::"]) && !is_spread
            || self.precedes(&["::"])
            || is_keyword_argument
            || self.starts_field() && self.precedes(&[":"])
    }

    /// `{ size }` stands for `{ size: size }`.
    fn is_shorthand(&self) -> bool {
        self.dialect != CodeStyle::Go && self.starts_field() && self.precedes(&[",", "}"])
    }

    fn starts_field(&self) -> bool {
        let Some(brace) = self.bracket.filter(|&at| self.tokens[at].is("{")) else { return false };
        let is_type = |it: &CodeToken| it.text.starts_with(char::is_uppercase) && !is_constant_name(&it.text);
        let has_fields = match self.dialect {
            CodeStyle::JavaScript | CodeStyle::Go => true,
            CodeStyle::Rust => brace > 0 && is_type(&self.tokens[brace - 1]),
            _ => false,
        };
        // Go's `size := 1` starts a statement.
        let is_assigned = self.tokens.get(self.at + 2).is_some_and(|it| it.is("="));
        has_fields && self.follows(&["{", ","]) && !(self.precedes(&[":"]) && is_assigned)
    }
}
