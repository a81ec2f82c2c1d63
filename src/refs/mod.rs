//! What documents refer to, and whether it is there.

mod anchors;
mod documents;
mod files;
mod labels;
mod local;
mod markdown;
mod names;
mod suppliers;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::code::Sources;
use crate::config::sphinx::SphinxConfig;
use crate::document::{Document, NodeId, NodeKind, Tree};
use crate::files::Files;
use crate::text::{Place, named_enum};

use suppliers::Suppliers;
pub use suppliers::{Supplier, has_docstrings};

/// What references are resolved against: the documents of one project.
pub struct RefInputs<'a> {
    pub sphinx: &'a SphinxConfig,
    pub documents: &'a [Arc<Document>],
    /// How many of `documents`, from the start, Sphinx itself would read.
    pub regular_documents: usize,
    /// The documents in another markup, as name and path.
    pub foreign_documents: &'a [(String, String)],
    /// The names of the documents that could not be read.
    pub unread_documents: &'a [String],
    /// The project's code, whose docstrings and definitions references can point at.
    pub sources: &'a Sources,
}

named_enum! {
    /// What a reference points at.
    pub enum TargetKind {
        Label = "label",
        Document = "document",
        ToctreeEntry = "toctree_entry",
        Substitution = "substitution",
        Hyperlink = "hyperlink",
        Footnote = "footnote",
        Citation = "citation",
        Include = "include",
        /// A file that is shown or offered for download.
        File = "file",
        Image = "image",
        /// A link in Markdown.
        Link = "link",
        MarkdownSubstitution = "markdown_substitution",
        MarkdownFootnote = "markdown_footnote",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TargetStatus {
    Found,
    /// It is not in the documents, but something that we cannot see may supply it.
    Unverified(Supplier),
    Missing {
        cause: Option<MissingCause>,
        suggestion: Option<String>,
    },
}

named_enum! {
    /// Why a target that looks as if it were there is not.
    pub enum MissingCause {
        /// The file exists, but the configuration leaves it out.
        Excluded = "excluded",
        /// The name is that of a label, which only `:ref:` reaches from another document.
        LabelElsewhere = "label_elsewhere",
        /// A glob matches no document.
        NoMatch = "no_match",
        /// A link in Markdown names a need, which only a role reaches.
        Need = "need",
        /// A link in Markdown names a heading that has no anchor.
        NoAnchor = "no_anchor",
    }
}

impl TargetStatus {
    pub fn supplier(&self) -> Option<Supplier> {
        if let Self::Unverified(supplier) = self { Some(*supplier) } else { None }
    }

    /// For a target that is not there.
    fn absent(supplier: Option<Supplier>, suggest: impl FnOnce() -> Option<String>) -> Self {
        supplier.map_or_else(|| Self::Missing { cause: None, suggestion: suggest() }, Self::Unverified)
    }

    fn because(self, cause: Option<MissingCause>) -> Self {
        match self {
            Self::Missing { .. } if cause.is_some() => Self::Missing { cause, suggestion: None },
            other => other,
        }
    }
}

#[derive(Debug)]
pub struct CrossReference {
    pub kind: TargetKind,
    pub name: String,
    pub place: Place,
    pub standing: TargetStatus,
}

/// A label that `:ref:` can reach.
#[derive(Debug)]
pub struct Label {
    pub name: String,
    pub place: Place,
    pub docname: String,
    /// The position of an earlier label of the same name.
    pub earlier: Option<usize>,
}

/// Outside a Sphinx project, only includes are known.
#[derive(Debug, Default)]
pub struct References {
    pub all: Vec<CrossReference>,
    /// Why any of them is unverified.
    pub suppliers: BTreeSet<Supplier>,
    pub labels: Vec<Label>,
    /// The documents that nothing leads to, each with what may do so unseen.
    pub orphans: FxHashMap<String, Option<Supplier>>,
}

impl References {
    pub fn collect(project: &RefInputs, files: &Files) -> Self {
        let mut suppliers = Suppliers::new(project, files);
        let mut all = files::references(project, files, &mut suppliers);
        if project.sphinx.conf_path.is_none() {
            return Self { all, ..Self::default() };
        }
        let orphans = documents::add_references(project, files, &mut suppliers, &mut all);
        let labels = labels::Labels::collect(project);
        for document in project.documents {
            labels.add_references(&document.tree, &suppliers, &mut all);
        }
        // A fragment that is read on its own lacks what the documents around it define.
        for document in &project.documents[..project.regular_documents] {
            local::add_references(&document.tree, &labels, &suppliers, &mut all);
        }
        markdown::add_references(project, files, &labels, &mut suppliers, &mut all);
        for reference in all.iter_mut().filter(|it| matches!(it.standing, TargetStatus::Missing { .. })) {
            if suppliers.is_suppressed(reference.kind) {
                reference.standing = TargetStatus::Unverified(Supplier::Suppressed);
            }
        }
        let suppliers = all.iter().filter_map(|it| it.standing.supplier()).filter(|it| *it != Supplier::Suppressed);
        Self { suppliers: suppliers.collect(), all, labels: labels.all, orphans }
    }
}

impl CrossReference {
    fn new(kind: TargetKind, name: impl Into<String>, place: Place, standing: TargetStatus) -> Self {
        Self { kind, name: name.into(), place, standing }
    }

    /// Underlines the node's target.
    fn at_target(kind: TargetKind, name: impl Into<String>, tree: &Tree, node: NodeId, standing: TargetStatus) -> Self {
        Self::new(kind, name, tree.locate(node, tree.node(node).target), standing)
    }
}

/// The nodes of a kind that are certainly markup. Of Markdown, those that mean the same as in reStructuredText.
fn certain(tree: &Tree, kind: NodeKind) -> impl Iterator<Item = NodeId> {
    let differs = matches!(kind, NodeKind::Hyperlink | NodeKind::SubstitutionReference | NodeKind::FootnoteReference);
    tree.of_kind(kind).filter(move |&node| !(tree.node(node).tentative || differs && tree.is_markdown(node)))
}

/// The uses of some roles whose target is meant to resolve: not disabled by `!`, a template or broken markup.
fn roles<'a>(tree: &'a Tree, names: &'a [&str]) -> impl Iterator<Item = NodeId> {
    certain(tree, NodeKind::Role).filter(move |&role| {
        let name = tree.name(role);
        names.iter().any(|it| name.strip_prefix("std:").unwrap_or(name).eq_ignore_ascii_case(it))
            && !tree.text(role).starts_with('!')
            && !tree.text(role).contains('`')
            && !names::is_template(tree.target(role))
    })
}

fn is_directive(tree: &Tree, node: NodeId, name: &str) -> bool {
    tree.node(node).kind == NodeKind::Directive && tree.name(node).eq_ignore_ascii_case(name)
}

fn path_of(document: &Document) -> &str {
    &document.tree.files[0].path
}
