//! A document as far as Sphinx reads it.

use std::ops::Range;

use super::{CrossReference, RefInputs, Supplier, TargetKind, TargetStatus, names};
use crate::document::{NodeId, NodeKind, Tree};
use crate::needs::skipped_branches;

pub struct Page<'a> {
    pub docname: &'a str,
    pub tree: &'a Tree,
    /// Whether it is a document to Sphinx, and not only a file that a PATH names.
    pub is_regular: bool,
    /// The branches of Sphinx-Needs' `if` and `choose` that are not taken.
    skipped: Vec<Range<NodeId>>,
}

impl<'a> Page<'a> {
    pub fn all(project: &RefInputs<'a>) -> Vec<Self> {
        let pages = project.documents.iter().enumerate().map(|(position, document)| Self {
            docname: &document.docname,
            tree: &document.tree,
            is_regular: position < project.regular_documents,
            skipped: skipped_branches(&document.tree, project.sphinx),
        });
        pages.collect()
    }

    pub fn path(&self) -> &'a str {
        &self.tree.files[0].path
    }

    pub fn nodes(&self, kind: NodeKind) -> impl Iterator<Item = NodeId> {
        self.tree.of_kind(kind).filter(|node| {
            self.skipped.get(self.skipped.partition_point(|it| it.end <= *node)).is_none_or(|it| !it.contains(node))
        })
    }

    /// The nodes of a kind that are certainly markup. Of Markdown, those that mean the same as in reStructuredText.
    pub fn certain(&self, kind: NodeKind) -> impl Iterator<Item = NodeId> {
        let differs =
            matches!(kind, NodeKind::Hyperlink | NodeKind::SubstitutionReference | NodeKind::FootnoteReference);
        self.nodes(kind)
            .filter(move |&node| !(self.tree.node(node).tentative || differs && self.tree.is_markdown(node)))
    }

    pub fn directives(&self, name: &str) -> impl Iterator<Item = NodeId> {
        self.nodes(NodeKind::Directive).filter(move |&it| self.tree.name(it).eq_ignore_ascii_case(name))
    }

    /// The uses of some roles of the standard domain, each with the role's name.
    pub fn roles(&self, names: &'static [&'static str]) -> impl Iterator<Item = (NodeId, &'static str)> {
        self.nodes(NodeKind::Role).filter_map(move |role| {
            let name = self.tree.name(role);
            let name = if name == "math:numref" { "eq" } else { name.strip_prefix("std:").unwrap_or(name) };
            let known = names.iter().find(|it| name.eq_ignore_ascii_case(it))?;
            self.is_meant_to_resolve(role).then_some((role, *known))
        })
    }

    /// Whether a role is not disabled by `!`, a template or broken markup, and does not stand in `conf.py`.
    pub fn is_meant_to_resolve(&self, role: NodeId) -> bool {
        let tree = self.tree;
        !tree.text(role).starts_with('!')
            && !tree.text(role).contains('`')
            && !names::is_template(tree.target(role))
            && !tree.file(role).path.starts_with('<')
    }

    /// A reference that underlines the node's target.
    pub fn reference(&self, kind: TargetKind, name: &str, node: NodeId, standing: TargetStatus) -> CrossReference {
        let place = self.tree.locate(node, self.tree.naming(node).target);
        CrossReference::new(kind, name, place, self.weigh(node, name, standing))
    }

    /// The body of an unknown directive may not be markup, so nothing there is certainly missing.
    pub fn weigh(&self, node: NodeId, name: &str, standing: TargetStatus) -> TargetStatus {
        match standing {
            TargetStatus::Missing { .. } if self.tree.node(node).tentative => {
                TargetStatus::absent(name, Some(Supplier::Extension), standing.suggestion())
            }
            _ => standing,
        }
    }
}
