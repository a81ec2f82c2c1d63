//! The branches of `if` and `choose`, of which Sphinx-Needs parses only those that are taken.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::filter::{Datum, Doubt, Filter, FilterNames};
use crate::config::sphinx::SphinxConfig;
use crate::document::{NodeId, NodeKind, Tree};

/// Judges the directives of one document, in reading order.
pub struct Branches<'a> {
    variants: &'a serde_json::Value,
    /// For each `choose`, whether one of its branches so far is taken.
    choices: FxHashMap<NodeId, Result<bool, Doubt>>,
}

impl<'a> Branches<'a> {
    pub fn new(sphinx: &'a SphinxConfig) -> Self {
        Self { variants: sphinx.raw("needs_variant_data").value, choices: FxHashMap::default() }
    }

    /// False for a branch that Sphinx-Needs skips.
    pub fn is_live(&mut self, tree: &Tree, id: NodeId) -> Result<bool, Doubt> {
        let variants = VariantNames(self.variants);
        let holds = || Filter::parse(tree.target(id))?.holds(&variants);
        match tree.name(id) {
            "if" => holds(),
            name @ ("when" | "otherwise") => {
                let own = if name == "when" { holds() } else { Ok(true) };
                let taken = self.choices.entry(tree.node(id).parent).or_insert(Ok(false));
                if *taken == Ok(true) || own == Ok(false) {
                    return Ok(false);
                }
                std::mem::replace(taken, own.clone()).and(own)
            }
            _ => Ok(true),
        }
    }
}

/// The nodes of the branches that are certainly skipped, in order.
pub fn skipped_branches(tree: &Tree, sphinx: &SphinxConfig) -> Vec<Range<NodeId>> {
    let (mut branches, mut skipped) = (Branches::new(sphinx), Vec::<Range<NodeId>>::new());
    for directive in tree.of_kind(NodeKind::Directive) {
        if skipped.last().is_none_or(|it| it.end <= directive) && branches.is_live(tree, directive) == Ok(false) {
            skipped.push(directive..tree.node(directive).end);
        }
    }
    skipped
}

struct VariantNames<'a>(&'a serde_json::Value);

impl<'a> FilterNames<'a> for VariantNames<'a> {
    fn field(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        Err(Doubt::Beyond(format!("{name} is not known")))
    }

    fn variants(&self) -> &'a serde_json::Value {
        self.0
    }
}
