//! What documents refer to, and whether it is there.

mod accepted;
mod anchors;
mod any;
mod code_blocks;
mod docstrings;
mod documents;
mod extensions;
mod files;
mod generators;
mod inventories;
mod labels;
mod listings;
mod local;
mod markdown;
mod names;
mod page;
mod python;
mod reference;
mod suppliers;
mod terms;
mod titles;
mod toctrees;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::code::Sources;
use crate::config::sphinx::SphinxConfig;
use crate::document::Document;
use crate::files::Files;
use crate::needs::Need;
use crate::text::Place;

use page::Page;
pub use reference::{CrossReference, MissingCause, RefFault, RefFaultKind, TargetKind, TargetStatus};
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
    /// Sphinx parses the content of those that are imported, so it may define labels.
    pub borrowed_needs: &'a [Need],
    /// The project's code, whose docstrings and definitions references can point at.
    pub sources: &'a Sources,
}

/// A label that `:ref:` can reach, or a term of a glossary.
#[derive(Debug)]
pub struct Label {
    pub name: String,
    pub place: Place,
    pub docname: String,
    /// The position of an earlier one of the same name.
    pub earlier: Option<usize>,
    pub origin: LabelOrigin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelOrigin {
    /// A target or a `:name:`.
    Written,
    /// Autosectionlabel makes it.
    Title,
    Glossary,
}

/// Outside a Sphinx project, only includes are known.
#[derive(Debug, Default)]
pub struct References {
    pub all: Vec<CrossReference>,
    /// Why any of them is unverified.
    pub suppliers: BTreeSet<Supplier>,
    pub labels: Vec<Label>,
    pub terms: Vec<Label>,
    pub faults: Vec<RefFault>,
    /// The documents that nothing leads to, each with what may do so unseen.
    pub orphans: FxHashMap<String, Option<Supplier>>,
    code_faults: OnceLock<Vec<RefFault>>,
}

impl References {
    pub fn collect(project: &RefInputs, files: &Files) -> Self {
        let pages = Page::all(project);
        let mut suppliers = Suppliers::new(project, &pages, files);
        let mut found = Self::default();
        // Files and toctrees come first, since one that is yet to be generated may define any other target.
        files::add_references(project, &pages, files, &mut suppliers, &mut found.all);
        if project.sphinx.conf_path.is_none() {
            return found;
        }
        let documents = documents::DocumentIndex::new(project, files);
        toctrees::check(&documents, &pages, &mut suppliers, &mut found);
        let objects = python::PythonDomain::read(project, &pages, files);
        suppliers.expect_docstrings(&objects);
        let labels = labels::Labels::collect(project, &pages);
        let terms = terms::Glossaries::collect(&pages);
        let anything = any::AnyTarget::new(&pages, &documents, &labels, &terms);
        objects.add_references(&suppliers, &anything, &mut found.all);
        for page in &pages {
            documents.add_references(page, &suppliers, &mut found.all);
            labels.add_references(page, &suppliers, &mut found);
            terms.add_references(page, &suppliers, &mut found.all);
            // A fragment that is read on its own lacks what the documents around it define.
            if page.is_regular {
                local::add_references(page, &labels, &suppliers, &mut found);
            }
        }
        markdown::add_references(project, &pages, files, &labels, &suppliers, &mut found.all);
        accepted::apply(project.sphinx, &mut found);
        let unverified = found.all.iter().filter(|it| matches!(it.standing, TargetStatus::Unverified(_)));
        let suppliers = unverified.filter_map(|it| it.standing.supplier()).filter(|it| *it != Supplier::Suppressed);
        Self { suppliers: suppliers.collect(), labels: labels.all, terms: terms.all, ..found }
    }

    /// The first label or term of the same name, if this is not it.
    pub fn earlier(&self, label: &Label) -> Option<&Label> {
        if label.origin == LabelOrigin::Glossary { &self.terms } else { &self.labels }.get(label.earlier?)
    }

    /// The syntax errors in the code blocks of the same project's documents. They are looked for on first use.
    pub fn code_faults(&self, documents: &[Arc<Document>]) -> &[RefFault] {
        self.code_faults.get_or_init(|| documents.iter().flat_map(|it| code_blocks::faults(&it.tree)).collect())
    }
}
