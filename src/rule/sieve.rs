//! Most rules about markup look at every paragraph or role, and pass over nearly all. A sieve does that part without
//! the engine. It only ever leaves out nodes that the rule itself would reject.

use std::sync::Arc;

use super::pattern::Pattern;
use super::program::{Equality, Expression, Finder, Root, Template, TemplatePart, Test};
use crate::document::{NodeId, NodeKind, Tree, is_known_directive, is_known_role};

pub enum Sieve {
    TextMatches(Arc<Pattern>),
    NameIsOneOf(Vec<String>),
    /// Only an unknown name can resemble another.
    NameIsUnknown,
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
            Test::Has(Finder::Read(field)) if is_own_field(field, "resembles") => Some(Self::NameIsUnknown),
            Test::Any(tests) => tests.iter().map(Self::of_test).collect::<Option<_>>().map(Self::Any),
            Test::All(tests) => Self::of_test(tests.first()?),
            _ => None,
        }
    }

    /// Like [`Self::put_before`], also where other tests come between.
    pub(super) fn put_before_tests(self, finder: &mut Finder) {
        match finder {
            Finder::Where(inner, _) => self.put_before_tests(inner),
            _ => self.put_before(finder),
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
            Self::NameIsUnknown if tree.node(node).kind == NodeKind::Role => !is_known_role(tree.name(node)),
            Self::NameIsUnknown => !is_known_directive(tree.name(node)),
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
