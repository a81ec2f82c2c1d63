//! Which directives are needs.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::document::{Document, NodeId, NodeKind, Tree, is_known_directive};
use crate::needs::Inputs;
use crate::needs::conventions::Conventions;
use crate::needs::metamodel::SOURCE_DOC;

/// Where a project's types are not all known, a directive with one of these options is a need.
pub const IDENTIFYING_OPTIONS: [&str; 2] = ["id", SOURCE_DOC];

/// Marks the needs in freshly parsed documents. `inputs` has the project's other documents.
pub fn recognise(parsed: &mut [Document], inputs: &Inputs) {
    let implied =
        if inputs.sphinx.needs.types.is_known() { FxHashSet::default() } else { implied_types(parsed, inputs) };
    let is_need = |tree: &Tree, directive: NodeId| {
        tree.node(directive).is_custom || !implied.is_empty() && implied.contains(&tree.name(directive).to_lowercase())
    };
    parsed.par_iter_mut().for_each(|document| document.tree.settle(is_need));
}

/// The types of the needs that have an identifying option, and those of the catalogue. Other directives of these types
/// are needs too. A name that a standard directive has as well, such as `module`, says nothing about its other uses.
fn implied_types(parsed: &[Document], inputs: &Inputs) -> FxHashSet<String> {
    let trees = parsed.iter().chain(inputs.documents.iter().map(AsRef::as_ref)).map(|document| &document.tree);
    let in_use: FxHashSet<&str> = trees
        .flat_map(|tree| tree.custom_directives().chain(tree.of_kind(NodeKind::Need)).map(|need| tree.name(need)))
        .collect();
    let catalog = Conventions::read(inputs, &mut Vec::new()).catalog;
    let names = in_use.into_iter().chain(catalog.keys().map(String::as_str));
    names.map(str::to_lowercase).filter(|name| !is_known_directive(name)).collect()
}
