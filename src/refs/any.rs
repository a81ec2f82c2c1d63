//! `:any:`, which takes a target of whatever kind has the name.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::documents::{DocumentIndex, full_name};
use super::labels::Labels;
use super::terms::Glossaries;
use super::{Page, Suppliers, TargetKind, TargetStatus, names};
use crate::document::NodeKind;
use crate::text::{last_segment, words};

pub struct AnyTarget<'a> {
    pages: &'a [Page<'a>],
    documents: &'a DocumentIndex<'a>,
    labels: &'a Labels,
    terms: &'a Glossaries,
    /// The words in the arguments of directives, among which are the objects of all other domains.
    described: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> AnyTarget<'a> {
    pub fn new(
        pages: &'a [Page<'a>],
        documents: &'a DocumentIndex<'a>,
        labels: &'a Labels,
        terms: &'a Glossaries,
    ) -> Self {
        Self { pages, documents, labels, terms, described: OnceCell::new() }
    }

    /// `in_python` is the standing of the name as that of a Python object.
    pub fn standing(&self, page: &Page, name: &str, in_python: TargetStatus, suppliers: &Suppliers) -> TargetStatus {
        let (label, document) = (names::normalise(name), full_name(page, name));
        let is_found = self.documents.find(&document).is_some()
            || self.labels.has(&label)
            || self.terms.has(name)
            || [name, &label].iter().any(|it| suppliers.inventories.has("", it))
            || suppliers.docstrings().defines(TargetKind::Label, &label);
        match in_python {
            _ if is_found => TargetStatus::Found,
            TargetStatus::Missing { cause: None, .. } | TargetStatus::NearMiss { .. } if self.is_described(name) => {
                TargetStatus::Found
            }
            TargetStatus::Missing { cause: None, suggestion: None } | TargetStatus::Unverified(_) => {
                let nearest = self.labels.nearest(&label, suppliers).or_else(|| self.terms.nearest(name));
                let supplier = suppliers.anywhere("", name).or(in_python.supplier());
                TargetStatus::absent(name, supplier, nearest.or_else(|| self.documents.nearest(&document)))
            }
            other => other,
        }
    }

    fn is_described(&self, name: &str) -> bool {
        let described = self.described.get_or_init(|| {
            let arguments =
                self.pages.iter().flat_map(|page| page.nodes(NodeKind::Directive).map(|it| page.tree.target(it)));
            arguments.flat_map(words).map(|(_, word)| word).collect()
        });
        words(last_segment(name)).all(|(_, word)| described.contains(word))
    }
}
