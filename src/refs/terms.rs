//! The terms of glossaries, and the labels of equations.

use std::cell::{LazyCell, OnceCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::anchors::equation_label;
use super::labels::{is_certainly_read, is_template};
use super::{CrossReference, Label, LabelOrigin, Page, Supplier, Suppliers, TargetKind, TargetStatus, names};
use crate::document::NodeKind;
use crate::text::{Speller, nearest, one_line};

#[derive(Default)]
pub struct Glossaries {
    pub all: Vec<Label>,
    /// In lower case, as a reference may differ in that.
    folded: FxHashSet<String>,
    /// A term holds a template or a substitution, so its name is not known.
    has_unknown_names: bool,
    equations: FxHashSet<String>,
    speller: OnceCell<Speller>,
}

impl Glossaries {
    pub fn collect(pages: &[Page]) -> Self {
        let (mut terms, mut first) = (Self::default(), FxHashMap::default());
        for page in pages {
            let (tree, is_template) = (page.tree, LazyCell::new(|| is_template(page)));
            let lists = page.directives("glossary").flat_map(|it| tree.children(it));
            let entries =
                lists.filter(|&it| tree.node(it).kind == NodeKind::DefinitionList).flat_map(|it| tree.children(it));
            for term in entries.flat_map(|it| tree.children(it)).filter(|&it| tree.node(it).kind == NodeKind::Term) {
                // What follows ` : ` is a key for the index.
                let shown = names::unescape(&names::shown_text(tree, term));
                let name = one_line(shown.split(" : ").next().unwrap_or_default());
                let is_computed = tree.children(term).any(|it| tree.node(it).kind == NodeKind::SubstitutionReference);
                terms.has_unknown_names |= is_computed || names::is_template(&name);
                terms.folded.insert(name.to_lowercase());
                if is_certainly_read(page, term) && !*is_template {
                    let earlier =
                        Some(*first.entry(name.clone()).or_insert(terms.all.len())).filter(|it| *it < terms.all.len());
                    let (place, docname) = (tree.place(term), page.docname.to_owned());
                    terms.all.push(Label { name, place, docname, earlier, origin: LabelOrigin::Glossary });
                }
            }
            let options = page.directives("math").flat_map(|it| ["label", "name"].map(|name| tree.option(it, name)));
            terms.equations.extend(options.flatten().map(|it| tree.text(it).to_owned()));
            let after_dollars = tree.of_kind(NodeKind::Role).filter_map(|it| equation_label(tree, it));
            terms.equations.extend(after_dollars.map(str::to_owned));
        }
        terms
    }

    /// Whether a name is a term or an equation.
    pub fn has(&self, name: &str) -> bool {
        self.folded.contains(&name.to_lowercase()) || self.equations.contains(name)
    }

    pub fn nearest(&self, name: &str) -> Option<&str> {
        self.speller.get_or_init(|| Speller::new(self.folded.iter().map(String::as_str))).nearest(&name.to_lowercase())
    }

    pub fn add_references(&self, page: &Page, suppliers: &Suppliers, all: &mut Vec<CrossReference>) {
        for (role, markup) in page.roles(&["term", "eq"]) {
            let name = one_line(&names::unescape(page.tree.target(role)));
            let (kind, standing) = match markup {
                "term" => (TargetKind::Term, self.term(&name.to_lowercase(), suppliers)),
                _ => (TargetKind::Equation, self.equation(&name, suppliers)),
            };
            all.push(page.reference(kind, &name, role, standing).made_by(markup));
        }
    }

    fn term(&self, name: &str, suppliers: &Suppliers) -> TargetStatus {
        if self.folded.contains(name) || suppliers.inventories.has("std:term", name) {
            return TargetStatus::Found;
        }
        let supplier = suppliers.anywhere("std:term", name).or(self.has_unknown_names.then_some(Supplier::Template));
        TargetStatus::absent(name, supplier, self.nearest(name))
    }

    fn equation(&self, name: &str, suppliers: &Suppliers) -> TargetStatus {
        if self.equations.contains(name)
            || suppliers.docstrings().defines(TargetKind::Equation, &names::normalise(name))
        {
            return TargetStatus::Found;
        }
        // Markdown can also label equations in ways that are not read, such as those of amsmath.
        let is_markdown = suppliers.project.sphinx.sets("myst_enable_extensions");
        let supplier = suppliers.in_project().or(is_markdown.then_some(Supplier::Markdown));
        TargetStatus::absent(name, supplier, nearest(name, self.equations.iter().map(String::as_str)))
    }
}
