//! The filters of tables, charts and counts.

use super::document::{DocumentReader, argument};
use crate::document::{NodeId, Tree};
use crate::text::{Place, Span};

/// Directives that show the needs which their `:filter:` selects.
pub const VIEWS: [&str; 9] = [
    "needtable",
    "needlist",
    "needflow",
    "needpie",
    "needbar",
    "needgantt",
    "needsequence",
    "needextract",
    "needfilter",
];

pub struct WrittenFilter {
    pub text: String,
    pub place: Place,
}

impl DocumentReader<'_> {
    /// `pieces` are slices of the text of the node.
    pub fn add_filters<'t>(&mut self, tree: &'t Tree, id: NodeId, pieces: impl Iterator<Item = &'t str>) {
        for text in pieces.map(str::trim).filter(|text| !text.is_empty() && !tree.node(id).tentative) {
            let place = tree.locate(id, tree.node(id).text.slice(Span::of_slice(tree.text(id), text)));
            self.reading.filters.push(WrittenFilter { text: text.to_owned(), place });
        }
    }

    pub fn view(&mut self, tree: &Tree, id: NodeId, name: &str) {
        let selector = argument(tree, id).filter(|&it| name == "needextract" && tree.text(it).contains(['=', ' ']));
        for node in ["filter", "milestone_filter"].into_iter().filter_map(|it| tree.option(id, it)).chain(selector) {
            self.add_filters(tree, node, [tree.text(node)].into_iter());
        }
        // Each line of a pie, and each cell of a bar chart, is a number or a filter, unless it is a label.
        let has_labels = ["xlabels", "ylabels"]
            .iter()
            .filter_map(|it| tree.option(id, it))
            .any(|it| tree.text(it).contains("FROM_DATA"));
        let separator = tree.option(id, "separator").map_or(",", |it| tree.text(it).trim());
        match name {
            "needpie" => self.add_filters(tree, id, tree.text(id).lines()),
            "needbar" if !separator.is_empty() => {
                let cells = tree.text(id).lines().flat_map(|line| line.split(separator));
                self.add_filters(tree, id, cells.filter(|cell| !has_labels || cell.contains(['=', '\'', '"'])));
            }
            _ => {}
        }
    }
}
