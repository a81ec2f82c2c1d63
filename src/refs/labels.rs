//! Labels and citations, which reach across documents.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    CrossReference, Label, LabelOrigin, Page, RefFault, RefFaultKind, RefInputs, References, Supplier, Suppliers,
    TargetKind, TargetStatus, names, titles,
};
use crate::config::sphinx::SphinxConfig;
use crate::document::{NodeId, NodeKind, Tree, is_known_directive};
use crate::text::{Place, Speller};

const BUILT_IN: &[&str] = &["genindex", "modindex", "py-modindex", "search"];

/// Directives whose bodies Sphinx-Needs may skip, so that two of them can define one label.
const BRANCHES: &[&str] = &["if", "when", "otherwise"];

/// What is known of a name that may be a label.
#[derive(Default)]
struct LabelName {
    /// The position of the first label that certainly has it.
    first: Option<usize>,
    /// Whether a `:ref:` may find a title or a caption to show.
    may_have_title: bool,
}

#[derive(Default)]
pub struct Labels {
    pub all: Vec<Label>,
    by_name: FxHashMap<String, LabelName>,
    /// A label or title holds a template, so its name is not known.
    has_unknown_names: bool,
    has_section_labels: bool,
    citations: FxHashSet<String>,
    speller: OnceCell<Speller>,
}

impl Labels {
    pub fn collect(project: &RefInputs, pages: &[Page]) -> Self {
        let sphinx = project.sphinx;
        let mut labels =
            Self { has_section_labels: sphinx.has_extension("sphinx.ext.autosectionlabel"), ..Self::default() };
        BUILT_IN.iter().for_each(|name| labels.allow(name, true));
        // Only where Sphinx certainly reads both places can a label be there twice.
        let excludes_are_known = sphinx.raw("exclude_patterns").is_known();
        for page in pages {
            let tree = page.tree;
            let is_read = excludes_are_known && !is_template(page);
            labels.add_targets(page, is_read);
            in_unknown_directives(tree).for_each(|name| labels.allow(&names::normalise(name), true));
            if labels.has_section_labels {
                labels.add_titles(page, sphinx, is_read);
            }
            for citation in page.nodes(NodeKind::Footnote).map(|it| tree.name(it)).filter(|it| is_citation(it)) {
                labels.allow(&names::normalise(citation), false);
                labels.citations.insert(citation.to_owned());
            }
        }
        for need in project.borrowed_needs.iter().filter(|it| !it.is_external()) {
            in_unparsed_text(&need.content()).for_each(|name| labels.allow(&names::normalise(name), true));
        }
        labels
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn nearest(&self, name: &str, suppliers: &Suppliers) -> Option<&str> {
        let known = || self.by_name.keys().map(String::as_str).chain(suppliers.docstrings().labels());
        self.speller.get_or_init(|| Speller::new(known())).nearest(name)
    }

    /// Takes note of a name that may be a label.
    fn allow(&mut self, name: &str, may_have_title: bool) {
        self.has_unknown_names |= names::is_template(name);
        self.by_name.entry(name.to_owned()).or_default().may_have_title |= may_have_title;
    }

    /// Adds one that certainly is.
    fn define(&mut self, name: String, place: Place, page: &Page, origin: LabelOrigin) {
        let first = &mut self.by_name.entry(name.clone()).or_default().first;
        let earlier = *first;
        first.get_or_insert(self.all.len());
        self.all.push(Label { name, place, docname: page.docname.to_owned(), earlier, origin });
    }

    fn add_targets(&mut self, page: &Page, is_read: bool) {
        let tree = page.tree;
        // A target with an address is no label, unless it only points at another.
        let targets =
            page.nodes(NodeKind::Target).filter(|&it| tree.target(it).is_empty() || tree.target(it).ends_with('_'));
        let mut nodes: Vec<NodeId> = targets.chain(naming_options(page)).chain(broken_definitions(tree, '_')).collect();
        nodes.sort_unstable();
        for node in nodes {
            let span =
                if tree.node(node).kind == NodeKind::Target { tree.naming(node).name } else { tree.node(node).text };
            let name = match tree.node(node).kind {
                NodeKind::Comment => broken_name(tree, node),
                _ => names::normalise(tree.slice(span)),
            };
            let is_certain = !name.is_empty() && is_certainly_read(page, node) && is_label(tree, node);
            self.allow(&name, !is_certain || !titles::is_untitled(tree, node));
            if is_read && is_certain {
                self.define(name, tree.locate(node, span), page, LabelOrigin::Written);
            }
        }
    }

    fn add_titles(&mut self, page: &Page, sphinx: &SphinxConfig, is_read: bool) {
        let is_quiet = sphinx.suppresses(&format!("autosectionlabel.{}", page.docname));
        for label in titles::section_labels(page, sphinx) {
            self.allow(&label.name, true);
            if is_read && !is_quiet && label.is_certain && is_certainly_read(page, label.title) {
                self.define(
                    label.name,
                    page.tree.locate(label.title, page.tree.node(label.title).text),
                    page,
                    LabelOrigin::Title,
                );
            }
        }
    }

    pub fn add_references(&self, page: &Page, suppliers: &Suppliers, found: &mut References) {
        let tree = page.tree;
        for (role, markup) in page.roles(&["ref", "numref"]) {
            let name = names::normalise(tree.target(role));
            let reference = page.reference(TargetKind::Label, &name, role, self.standing(&name, suppliers));
            let needs_title = markup == "ref" && tree.text(role) == tree.target(role) && !tree.node(role).tentative;
            if needs_title
                && self.by_name.get(&name).is_some_and(|it| !it.may_have_title)
                && !self.is_elsewhere(&name, suppliers)
            {
                found.faults.push(RefFault::new(RefFaultKind::UntitledLabel, reference.place.clone(), name));
            }
            found.all.push(reference.made_by(markup));
        }
        for reference in page.certain(NodeKind::FootnoteReference).filter(|&it| is_citation(tree.name(it))) {
            let name = tree.name(reference);
            let is_in_docstring = || suppliers.docstrings().defines(TargetKind::Citation, &names::normalise(name));
            let standing = match self.citations.contains(name) || is_in_docstring() {
                true => TargetStatus::Found,
                false => TargetStatus::unless_supplied(suppliers.in_project(), None),
            };
            found.all.push(CrossReference::new(TargetKind::Citation, name, tree.place(reference), standing));
        }
    }

    pub fn standing(&self, name: &str, suppliers: &Suppliers) -> TargetStatus {
        if self.has(name) || self.is_elsewhere(name, suppliers) {
            return TargetStatus::Found;
        }
        let supplier = suppliers.anywhere("std:label", name).or(self.has_unknown_names.then_some(Supplier::Template));
        TargetStatus::absent(name, supplier, self.nearest(name, suppliers))
    }

    /// Whether an inventory or a docstring has the label.
    fn is_elsewhere(&self, name: &str, suppliers: &Suppliers) -> bool {
        let (docstrings, title) = (suppliers.docstrings(), name.split_once(':').map_or(name, |(_, title)| title));
        suppliers.inventories.has("std:label", name)
            || docstrings.defines(TargetKind::Label, name)
            || (self.has_section_labels && docstrings.has_title(title))
    }
}

/// Jinja may keep only one of two definitions.
pub fn is_template(page: &Page) -> bool {
    memchr::memmem::find(page.tree.files[0].text.as_bytes(), b"{%").is_some()
}

/// Whether nothing keeps Sphinx from reading a node as markup.
pub fn is_certainly_read(page: &Page, node: NodeId) -> bool {
    let tree = page.tree;
    page.is_regular && !tree.node(node).tentative && !tree.ancestors(node).any(|it| BRANCHES.contains(&tree.name(it)))
}

/// Labels in bodies that were left unparsed, in case the project does have the directive.
fn in_unknown_directives(tree: &Tree) -> impl Iterator<Item = &str> {
    let is_unknown = |it: NodeId| tree.node(it).kind == NodeKind::Directive && !is_known_directive(tree.name(it));
    let bodies = tree.of_kind(NodeKind::LiteralBlock).filter(move |&it| is_unknown(tree.node(it).parent));
    bodies.flat_map(|it| in_unparsed_text(tree.text(it)))
}

fn in_unparsed_text(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter_map(|line| match line.strip_prefix(".. _") {
        Some(rest) => rest.strip_suffix(':'),
        None => line.strip_prefix('(')?.strip_suffix(")="),
    })
}

pub fn is_citation(label: &str) -> bool {
    !label.starts_with(['#', '*']) && !label.bytes().all(|it| it.is_ascii_digit())
}

/// Options that give their directive a name to refer to.
pub fn naming_options(page: &Page) -> impl Iterator<Item = NodeId> {
    let tree = page.tree;
    page.nodes(NodeKind::Option).filter(move |&option| {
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

fn is_label(tree: &Tree, node: NodeId) -> bool {
    let it = tree.node(node);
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
