//! Which directives are needs.

use rustc_hash::FxHashSet;

use crate::document::{NodeId, NodeKind, Tree, is_known_directive};
use crate::needs::Inputs;
use crate::needs::conventions::Conventions;
use crate::needs::metamodel::SOURCE_DOC;

/// Where a project's types are not all known, a directive with one of these options is a need.
pub const IDENTIFYING_OPTIONS: [&str; 2] = ["id", SOURCE_DOC];

/// Tells the directives of a project that are needs.
pub struct NeedTypes {
    /// Empty where the project's types are all known.
    implied: FxHashSet<String>,
}

impl NeedTypes {
    /// `inputs` has the project's other documents.
    pub fn new<'a>(trees: impl Iterator<Item = &'a Tree>, inputs: &Inputs<'a>) -> Self {
        let are_known = inputs.sphinx.needs.types.is_known();
        Self { implied: if are_known { FxHashSet::default() } else { implied_types(trees, inputs) } }
    }

    pub fn is_need(&self, tree: &Tree, directive: NodeId) -> bool {
        tree.node(directive).is_custom
            || !self.implied.is_empty() && self.implied.contains(&tree.name(directive).to_lowercase())
    }
}

/// The types of the needs that have an identifying option, and those of the catalogue. Other directives of these types
/// are needs too. A name that a standard directive has as well, such as `module`, says nothing about its other uses.
fn implied_types<'a>(trees: impl Iterator<Item = &'a Tree>, inputs: &Inputs<'a>) -> FxHashSet<String> {
    let identified = |tree: &'a Tree| {
        let directives = tree.of_kind(NodeKind::Directive).chain(tree.of_kind(NodeKind::Need));
        directives.filter(|&it| tree.node(it).is_custom).map(|need| tree.name(need))
    };
    let trees = trees.chain(inputs.documents.iter().map(|document| &document.tree));
    let in_use: FxHashSet<&str> = trees.flat_map(identified).collect();
    let catalog = Conventions::read(inputs, &mut Vec::new()).catalog;
    let names = in_use.into_iter().chain(catalog.keys().map(String::as_str));
    names.map(str::to_lowercase).filter(|name| !is_known_directive(name)).collect()
}
