//! Labels and citations, which reach across documents.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CrossReference, Label, RefInputs, Supplier, Suppliers, TargetKind, TargetStatus, certain, names, roles};
use crate::document::{Document, NodeId, NodeKind, Tree, is_known_directive};
use crate::text::Speller;

const BUILT_IN: &[&str] = &["genindex", "modindex", "py-modindex", "search"];

/// Directives whose bodies Sphinx-Needs may skip, so that two of them can define one label.
const BRANCHES: &[&str] = &["if", "when", "otherwise"];

#[derive(Default)]
pub struct Labels {
    pub all: Vec<Label>,
    /// Every name that may be a label, with the position of the first that certainly is.
    by_name: FxHashMap<String, Option<usize>>,
    /// With autosectionlabel, the titles, as [`names::loosely`] gives them.
    titles: FxHashSet<String>,
    /// A label or title holds a template or a substitution, so its name is not known.
    has_unknown_names: bool,
    citations: FxHashSet<String>,
    speller: OnceCell<Speller>,
}

impl Labels {
    pub fn collect(project: &RefInputs) -> Self {
        let mut labels = Self::default();
        labels.by_name.extend(BUILT_IN.iter().map(|name| (name.to_string(), None)));
        let excludes_are_known = project.sphinx.raw("exclude_patterns").is_known();
        for (position, document) in project.documents.iter().enumerate() {
            let tree = &document.tree;
            // Only where Sphinx certainly reads both places can a label be there twice.
            let is_read = excludes_are_known && position < project.regular_documents;
            let is_read = is_read && memchr::memmem::find(tree.files[0].text.as_bytes(), b"{%").is_none();
            labels.add_targets(document, is_read);
            for name in in_unknown_directives(tree) {
                labels.by_name.entry(names::normalise(name)).or_default();
            }
            if project.sphinx.has_extension("sphinx.ext.autosectionlabel") {
                labels.add_titles(document);
            }
            labels.citations.extend(tree.of_kind(NodeKind::Footnote).map(|it| tree.name(it).to_owned()));
        }
        labels
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// Whether `:ref:` finds a name.
    pub fn reaches(&self, name: &str) -> bool {
        self.has(name) || (!self.titles.is_empty() && self.titles.contains(&names::loosely(name)))
    }

    fn add_targets(&mut self, document: &Document, is_read: bool) {
        let tree = &document.tree;
        // A target with an address is no label, unless it only points at another.
        let targets =
            tree.of_kind(NodeKind::Target).filter(|&it| tree.target(it).is_empty() || tree.target(it).ends_with('_'));
        let mut nodes: Vec<NodeId> = targets.chain(naming_options(tree)).chain(broken_definitions(tree, '_')).collect();
        nodes.sort_unstable();
        for node in nodes {
            let span =
                if tree.node(node).kind == NodeKind::Target { tree.node(node).name } else { tree.node(node).text };
            let name = match tree.node(node).kind {
                NodeKind::Comment => broken_name(tree, node),
                _ => names::normalise(tree.slice(span)),
            };
            self.has_unknown_names |= names::is_template(&name);
            let first = self.by_name.entry(name.clone()).or_default();
            if is_read && !name.is_empty() && is_certain_label(tree, node) {
                let earlier = *first;
                first.get_or_insert(self.all.len());
                self.all.push(Label {
                    name,
                    place: tree.locate(node, span),
                    docname: document.docname.clone(),
                    earlier,
                });
            }
        }
    }

    fn add_titles(&mut self, document: &Document) {
        let tree = &document.tree;
        for title in tree.of_kind(NodeKind::Title) {
            let text = names::shown_text(tree, title);
            self.has_unknown_names |= names::is_template(&text);
            self.titles.extend([names::loosely(&text), names::loosely(&format!("{}{text}", document.docname))]);
        }
    }

    pub fn add_references(&self, tree: &Tree, suppliers: &Suppliers, all: &mut Vec<CrossReference>) {
        for role in roles(tree, &["ref", "numref"]) {
            let name = names::normalise(tree.target(role));
            let standing = if self.reaches(&name) { TargetStatus::Found } else { self.absent(&name, suppliers) };
            all.push(CrossReference::at_target(TargetKind::Label, name, tree, role, standing));
        }
        for reference in certain(tree, NodeKind::FootnoteReference).filter(|&it| is_citation(tree.name(it))) {
            let name = tree.name(reference);
            let standing = match self.citations.contains(name) {
                true => TargetStatus::Found,
                false => TargetStatus::absent(suppliers.of_citations(), || None),
            };
            all.push(CrossReference::new(TargetKind::Citation, name, tree.place(reference), standing));
        }
    }

    fn absent(&self, name: &str, suppliers: &Suppliers) -> TargetStatus {
        let supplier = suppliers.of_label(name).or(self.has_unknown_names.then_some(Supplier::Template));
        TargetStatus::absent(supplier, || {
            let speller = self.speller.get_or_init(|| Speller::new(self.by_name.keys().map(String::as_str)));
            speller.nearest(name).map(str::to_owned)
        })
    }
}

/// Labels in bodies that were left unparsed, in case the project does have the directive.
fn in_unknown_directives(tree: &Tree) -> impl Iterator<Item = &str> {
    let is_unknown = |it: NodeId| tree.node(it).kind == NodeKind::Directive && !is_known_directive(tree.name(it));
    let bodies = tree.of_kind(NodeKind::LiteralBlock).filter(move |&it| is_unknown(tree.node(it).parent));
    let lines = bodies.flat_map(|it| tree.text(it).lines()).map(str::trim);
    lines.filter_map(|line| match line.strip_prefix(".. _") {
        Some(rest) => rest.strip_suffix(':'),
        None => line.strip_prefix('(')?.strip_suffix(")="),
    })
}

pub fn is_citation(label: &str) -> bool {
    !label.starts_with(['#', '*']) && !label.bytes().all(|it| it.is_ascii_digit())
}

/// Options that give their directive a name to refer to.
pub fn naming_options(tree: &Tree) -> impl Iterator<Item = NodeId> {
    tree.of_kind(NodeKind::Option).filter(|&option| {
        let directive = tree.node(option).parent;
        tree.node(directive).kind == NodeKind::Directive
            && (matches!(tree.name(option), "name" | "figname")
                || (tree.name(option) == "label" && tree.name(directive) != "math"))
    })
}

/// Comments that were meant as definitions. They are reported as such, and not again at each use.
pub fn broken_definitions(tree: &Tree, mark: char) -> impl Iterator<Item = NodeId> {
    tree.of_kind(NodeKind::Comment)
        .filter(|&it| !tree.is_markdown(it))
        .filter(move |&it| tree.text(it).starts_with(mark) && !tree.text(it).ends_with(':'))
}

pub fn broken_name(tree: &Tree, comment: NodeId) -> String {
    names::normalise(tree.text(comment)[1..].split([':', '|', '\n']).next().unwrap_or_default())
}

fn is_certain_label(tree: &Tree, node: NodeId) -> bool {
    let it = tree.node(node);
    let mut above = std::iter::successors(Some(it.parent), |&at| (at != Tree::ROOT).then(|| tree.node(at).parent));
    if it.tentative || above.any(|at| BRANCHES.contains(&tree.name(at))) {
        return false;
    }
    match it.kind {
        // A target directly above one with an address shares that address.
        NodeKind::Target => {
            let is_target = |&at: &NodeId| tree.nodes.get(at as usize).is_some_and(|it| it.kind == NodeKind::Target);
            (node..).take(64).take_while(is_target).all(|at| tree.target(at).is_empty())
        }
        NodeKind::Option => {
            tree.name(node) == "name"
                && is_known_directive(tree.name(it.parent))
                && !tree.name(it.parent).starts_with("need")
        }
        _ => false,
    }
}
