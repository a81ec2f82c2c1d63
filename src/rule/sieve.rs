//! Most rules about markup look at every paragraph or role, and pass over nearly all. A sieve does that part without
//! the engine. It only ever leaves out nodes that the rule itself would reject first thing.

use std::sync::Arc;

use super::pattern::Pattern;
use super::program::{Equality, Expression, Finder, Root, Template, TemplatePart, Test};
use crate::document::{NodeId, Tree};

pub enum Sieve {
    TextMatches(Arc<Pattern>),
    NameIsOneOf(Vec<String>),
    Any(Vec<Sieve>),
}

impl Sieve {
    /// What a node has to satisfy for `test` to hold, if that is simple enough.
    pub(super) fn of_test(test: &Test) -> Option<Self> {
        match test {
            Test::Matches(field, pattern, _) if is_own_field(field, "text") => {
                Some(Self::TextMatches(Arc::clone(pattern)))
            }
            Test::Is(Equality { field, values, .. }) if is_own_field(field, "name") => {
                values.iter().map(fixed_text).collect::<Option<_>>().map(Self::NameIsOneOf)
            }
            Test::Any(tests) => tests.iter().map(Self::of_test).collect::<Option<_>>().map(Self::Any),
            Test::All(tests) => Self::of_test(tests.first()?),
            _ => None,
        }
    }

    /// Has no effect unless `finder` gives nodes as they come.
    pub(super) fn put_before(self, finder: &mut Finder) {
        if let Finder::In(_, each) = finder
            && let Finder::Nodes(_, sieve @ None) = &mut **each
        {
            *sieve = Some(self);
        }
    }

    pub fn lets_through(&self, tree: &Tree, node: NodeId) -> bool {
        match self {
            // The engine has to see a search that gives up, in order to report it.
            Self::TextMatches(pattern) => pattern.is_match(tree.text(node)).unwrap_or(true),
            Self::NameIsOneOf(names) => names.iter().any(|name| name == tree.name(node)),
            Self::Any(sieves) => sieves.iter().any(|sieve| sieve.lets_through(tree, node)),
        }
    }
}

fn is_own_field(expression: &Expression, name: &str) -> bool {
    matches!(expression.root, Root::Item)
        && expression.transforms.is_empty()
        && matches!(&expression.path[..], [only] if &*only.name == name && !only.bound)
}

fn fixed_text(template: &Template) -> Option<String> {
    match &template.0[..] {
        [TemplatePart::Text(text)] => Some(text.clone()),
        _ => None,
    }
}
