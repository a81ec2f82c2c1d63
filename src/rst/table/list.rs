//! A `list-table` is an ordinary nested list, which has to have the shape of a table.

use crate::document::{MarkupFault, NodeId, NodeKind, Tree};
use crate::rst::builder::Builder;
use crate::text::Span;

/// With these in it, the list that docutils sees is not the one that is written.
const GENERATORS: [&str; 3] = ["{%", "{#", ".. include::"];

impl Builder<'_> {
    pub(in crate::rst) fn list_table(&mut self, directive: NodeId, body: Span) {
        let list = self.tree.nodes.len() as NodeId;
        self.blocks(body);
        let Some((at, why)) = misfit(&self.tree, directive, list) else { return };
        let is_about_blocks = |id| {
            let inline = [MarkupFault::LooseMarkup, MarkupFault::UnclosedMarkup].map(MarkupFault::name);
            self.tree.node(id).kind == NodeKind::Problem && !inline.contains(&self.tree.name(id))
        };
        let has_other_cause = (list..self.tree.nodes.len() as NodeId).any(is_about_blocks)
            || !self.tree.problems.is_empty()
            || GENERATORS.iter().any(|generator| self.text(body).contains(generator));
        if !has_other_cause {
            self.fault(MarkupFault::MalformedTable, self.tree.naming(at).name, why);
        }
    }
}

/// The node at which the last nodes of the tree, from `list` on, stop being a table, and why.
fn misfit(tree: &Tree, directive: NodeId, list: NodeId) -> Option<(NodeId, &'static str)> {
    // The number of items, if the nodes from `first` to `end` are one bullet list.
    let items = |first: NodeId, end: NodeId| {
        let is_list = first < end && tree.node(first).kind == NodeKind::BulletList && tree.node(first).end == end;
        is_list.then(|| tree.children(first).count())
    };
    if items(list, tree.nodes.len() as NodeId).is_none() {
        return Some((directive, "its content is not one bullet list"));
    }
    let cells = |row: NodeId| items(row + 1, tree.node(row).end);
    let width = cells(list + 1);
    tree.children(list).find_map(|row| match cells(row) {
        None => Some((row, "this row is not one bullet list")),
        count if count != width => Some((row, "this row has more or fewer cells than the first")),
        _ => None,
    })
}
