//! The names of a project's documents, and `:doc:`.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{CrossReference, MissingCause, Page, RefInputs, Supplier, Suppliers, TargetKind, TargetStatus, names};
use crate::config::globs::SphinxGlobs;
use crate::files::{Files, paths};
use crate::text::{Speller, one_line};

pub struct DocumentIndex<'a> {
    pub project: &'a RefInputs<'a>,
    files: &'a Files,
    /// Sorted.
    names: Vec<&'a str>,
    speller: OnceCell<Speller>,
    /// By the last part of a name, the position of the document that has it. `None` where several do.
    by_file_name: OnceCell<FxHashMap<String, Option<usize>>>,
}

impl<'a> DocumentIndex<'a> {
    pub fn new(project: &'a RefInputs<'a>, files: &'a Files) -> Self {
        let regular = project.documents[..project.regular_documents].iter().map(|it| &it.docname);
        let others = project.foreign_documents.iter().map(|(name, _)| name).chain(project.unread_documents);
        let mut names: Vec<&str> = regular.chain(others).map(String::as_str).collect();
        names.sort_unstable();
        Self { project, files, names, speller: OnceCell::new(), by_file_name: OnceCell::new() }
    }

    pub fn find(&self, name: &str) -> Option<&'a str> {
        self.names.binary_search(&name).ok().map(|at| self.names[at])
    }

    pub fn nearest(&self, name: &str) -> Option<&'a str> {
        self.find(self.speller.get_or_init(|| Speller::new(self.names.iter().copied())).nearest(name)?)
    }

    pub fn matching(&self, pattern: &str) -> Vec<&'a str> {
        let (start, glob) = (pattern.split(['*', '?', '[']).next().unwrap_or_default(), SphinxGlobs::new([pattern]));
        let candidates = self.names[self.names.partition_point(|name| *name < start)..].iter().copied();
        candidates.take_while(|name| name.starts_with(start)).filter(|name| glob.matches(name)).collect()
    }

    pub fn add_references(&self, page: &Page, suppliers: &Suppliers, all: &mut Vec<CrossReference>) {
        for (role, markup) in page.roles(&["doc"]) {
            let name = one_line(&names::unescape(page.tree.target(role)));
            let standing = match self.standing(page, &name, suppliers) {
                TargetStatus::Found => TargetStatus::Found,
                _ if suppliers.inventories.has("std:doc", &name) => TargetStatus::Found,
                missing @ TargetStatus::Missing { .. } => match self.other_project(&name, suppliers) {
                    Some(supplier) => TargetStatus::absent(&name, Some(supplier), missing.suggestion()),
                    None => missing,
                },
                unverified => unverified,
            };
            all.push(page.reference(TargetKind::Document, &name, role, standing).made_by(markup));
        }
    }

    pub fn standing(&self, page: &Page, written: &str, suppliers: &Suppliers) -> TargetStatus {
        let (sphinx, name) = (self.project.sphinx, full_name(page, written));
        if self.find(&name).is_some() {
            return TargetStatus::Found;
        }
        let path = self.path(&name);
        if self.files.is_file(&path) && sphinx.excludes(self.files, &path) {
            return TargetStatus::MISSING.because(Some(MissingCause::Excluded));
        }
        let supplier = self.supplier(&name, suppliers);
        let with_suffix = sphinx.sources.docname(&name).and_then(|(name, _)| self.find(name));
        let misspelt = self.nearest(&name).filter(|it| supplier.is_none() || names::is_near_miss(&name, it));
        let moved = || self.only_namesake(&name).filter(|_| supplier.is_none());
        let meant = with_suffix.or(misspelt).or_else(|| self.find(written)).or_else(moved).map(|meant| {
            let nearby = paths::below(paths::parent(page.docname), meant).filter(|_| !written.starts_with('/'));
            nearby.map_or_else(|| format!("/{meant}"), str::to_owned)
        });
        TargetStatus::unless_supplied(supplier, meant.as_deref())
    }

    /// What may add a document of this name, or one that this glob matches.
    pub fn supplier(&self, name: &str, suppliers: &Suppliers) -> Option<Supplier> {
        let is_computed = !self.project.sphinx.raw("source_suffix").is_known();
        if (is_computed || suppliers.extensions.may_add_documents) && self.has_file_in_other_markup(name) {
            return Some(if is_computed { Supplier::Computed } else { Supplier::Extension });
        }
        let mut paths = self.project.sphinx.sources.suffixes().map(|suffix| self.path_with(name, suffix));
        paths.any(|path| suppliers.generators.may_write_text(&path)).then_some(Supplier::Generated)
    }

    fn other_project(&self, name: &str, suppliers: &Suppliers) -> Option<Supplier> {
        let may_be_mapped = name.contains(':') && suppliers.extensions.may_add_documents;
        let by_extension = may_be_mapped.then_some(Supplier::Extension);
        suppliers.inventories.may_have("std:doc", name).then_some(Supplier::Intersphinx).or(by_extension)
    }

    /// Such as a notebook, which an extension may read.
    fn has_file_in_other_markup(&self, name: &str) -> bool {
        let path = self.path_with(name, "");
        let glob = SphinxGlobs::new([format!("{}.*", paths::file_name(&path))]);
        let beside = self.files.list_through_links(paths::parent(&path), |it| it.contains('/')).files;
        beside.iter().any(|it| glob.matches(paths::file_name(it)))
    }

    /// The one document of the same name in another folder.
    fn only_namesake(&self, name: &str) -> Option<&'a str> {
        let by_file_name = self.by_file_name.get_or_init(|| {
            let mut only = FxHashMap::default();
            for (position, name) in self.names.iter().enumerate() {
                let file_name = paths::file_name(name).to_owned();
                only.entry(file_name).and_modify(|shared| *shared = None).or_insert(Some(position));
            }
            only
        });
        let position = by_file_name.get(paths::file_name(name)).copied()??;
        Some(self.names[position]).filter(|it| paths::file_name(it) != "index")
    }

    /// Where the document of this name would be.
    fn path(&self, name: &str) -> String {
        self.path_with(name, self.project.sphinx.sources.suffixes().next().unwrap_or_default())
    }

    fn path_with(&self, name: &str, suffix: &str) -> String {
        self.project.sphinx.on_disk(self.files, &format!("{name}{suffix}"))
    }
}

pub fn full_name(page: &Page, written: &str) -> String {
    let name = paths::join(if written.starts_with('/') { "" } else { paths::parent(page.docname) }, written);
    // Sphinx stops at the source folder.
    name.trim_start_matches("../").to_owned()
}
