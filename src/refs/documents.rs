//! References to documents: `:doc:` and toctrees.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    CrossReference, MissingCause, RefInputs, Supplier, Suppliers, TargetKind, TargetStatus, is_directive, names,
    path_of, roles,
};
use crate::config::globs::SphinxGlobs;
use crate::document::{Document, NodeId, NodeKind, Tree};
use crate::files::{Files, paths};
use crate::text::{Span, Speller, one_line};

/// Entries that are no documents.
const SPECIAL_ENTRIES: &[&str] = &["self", "genindex", "modindex", "search"];

/// Returns the documents that nothing leads to.
pub fn add_references(
    project: &RefInputs,
    files: &Files,
    suppliers: &mut Suppliers,
    all: &mut Vec<CrossReference>,
) -> FxHashMap<String, Option<Supplier>> {
    let regular = &project.documents[..project.regular_documents];
    let others = project.foreign_documents.iter().map(|(name, _)| name).chain(project.unread_documents);
    let mut names: Vec<&str> = regular.iter().map(|it| &it.docname).chain(others).map(String::as_str).collect();
    names.sort_unstable();
    let mut index = DocumentIndex { project, files, names, speller: OnceCell::new(), listed: FxHashSet::default() };
    for document in project.documents {
        let tree = &document.tree;
        for toctree in tree.of_kind(NodeKind::Directive).filter(|&it| is_directive(tree, it, "toctree")) {
            all.extend(index.entries(document, toctree, suppliers));
        }
        for role in roles(tree, &["doc"]) {
            let name = one_line(&names::unescape(tree.target(role)));
            let standing = match (index.standing(document, &name, suppliers), suppliers.of_inventory("std:doc", &name))
            {
                (TargetStatus::Missing { .. }, Some(supplier)) => TargetStatus::Unverified(supplier),
                (standing, _) => standing,
            };
            all.push(CrossReference::at_target(TargetKind::Document, name, tree, role, standing));
        }
    }

    let root_doc = &project.sphinx.sources.root_doc;
    // Without its root document a project has no toctree to be in.
    let candidates = if index.find(root_doc).is_some() { regular } else { &[] };
    let included: FxHashSet<&str> =
        regular.iter().flat_map(|it| &it.tree.files[1..]).map(|it| it.path.as_str()).collect();
    let is_reached = |it: &Document| {
        it.docname == *root_doc
            || index.listed.contains(it.docname.as_str())
            || included.contains(path_of(it))
            || suppliers.is_stub(path_of(it))
            || says_orphan(&it.tree)
    };
    candidates.iter().filter(|it| !is_reached(it)).map(|it| (it.docname.clone(), suppliers.of_toctrees())).collect()
}

struct DocumentIndex<'a> {
    project: &'a RefInputs<'a>,
    files: &'a Files,
    /// Sorted.
    names: Vec<&'a str>,
    speller: OnceCell<Speller>,
    /// The documents that are in a toctree.
    listed: FxHashSet<&'a str>,
}

impl<'a> DocumentIndex<'a> {
    fn find(&self, name: &str) -> Option<&'a str> {
        self.names.binary_search(&name).ok().map(|at| self.names[at])
    }

    fn entries(&mut self, document: &Document, toctree: NodeId, suppliers: &mut Suppliers) -> Vec<CrossReference> {
        let (tree, mut entries) = (&document.tree, Vec::new());
        for span in entry_targets(tree, toctree) {
            let written = tree.slice(span);
            if names::is_template(written) {
                suppliers.expect_document();
                continue;
            }
            let name = self.project.sphinx.sources.docname(written).map_or(written, |(name, _)| name);
            if names::is_address(name) || SPECIAL_ENTRIES.contains(&name.trim_start_matches('/')) {
                continue;
            }
            let standing = match tree.option(toctree, "glob").is_some() && written.contains(['*', '?', '[']) {
                true => self.glob(document, written, suppliers),
                false => {
                    // With its likely correction in the toctree, one slip is one finding.
                    let name_here = full_name(document, name);
                    self.listed.extend(self.find(&name_here).or_else(|| self.nearest(&name_here)));
                    self.standing(document, name, suppliers)
                }
            };
            if standing.supplier() == Some(Supplier::Generated) {
                suppliers.expect_document();
            }
            if !tree.node(toctree).tentative {
                entries.push(CrossReference::new(
                    TargetKind::ToctreeEntry,
                    written,
                    tree.locate(toctree, span),
                    standing,
                ));
            }
        }
        entries
    }

    fn glob(&mut self, document: &Document, written: &str, suppliers: &mut Suppliers) -> TargetStatus {
        let pattern = full_name(document, written);
        let (start, glob) = (pattern.split(['*', '?', '[']).next().unwrap_or_default(), SphinxGlobs::new([&pattern]));
        let candidates = self.names[self.names.partition_point(|name| *name < start)..].iter();
        let matched = candidates.take_while(|name| name.starts_with(start)).filter(|name| glob.matches(name));
        let matched: Vec<&str> = matched.copied().filter(|name| *name != document.docname).collect();
        if matched.is_empty() {
            return TargetStatus::absent(suppliers.of_text(&self.path(&pattern)), || None)
                .because(Some(MissingCause::NoMatch));
        }
        self.listed.extend(matched);
        TargetStatus::Found
    }

    fn standing(&self, document: &Document, written: &str, suppliers: &mut Suppliers) -> TargetStatus {
        let name = full_name(document, written);
        if self.find(&name).is_some() {
            return TargetStatus::Found;
        }
        let path = self.path(&name);
        if self.files.is_file(&path) && self.project.sphinx.excludes(self.files, &path) {
            let supplier = suppliers.suppresses(&["toc.excluded"]).then_some(Supplier::Suppressed);
            return TargetStatus::absent(supplier, || None).because(Some(MissingCause::Excluded));
        }
        let is_computed = !self.project.sphinx.raw("source_suffix").is_known();
        let supplier = suppliers.of_text(&path).or(is_computed.then_some(Supplier::Computed));
        TargetStatus::absent(supplier, || {
            let without_suffix = self.project.sphinx.sources.docname(&name).and_then(|(name, _)| self.find(name));
            let meant = without_suffix.or_else(|| self.nearest(&name)).or_else(|| self.find(written))?;
            let nearby = paths::below(paths::parent(&document.docname), meant).filter(|_| !written.starts_with('/'));
            Some(nearby.map_or_else(|| format!("/{meant}"), str::to_owned))
        })
    }

    fn nearest(&self, name: &str) -> Option<&'a str> {
        self.find(self.speller.get_or_init(|| Speller::new(self.names.iter().copied())).nearest(name)?)
    }

    /// Where the document of this name would be.
    fn path(&self, name: &str) -> String {
        let sphinx = &self.project.sphinx;
        let suffix = sphinx.sources.suffixes().next().unwrap_or_default();
        self.files.join(&sphinx.source_folder, &format!("{name}{suffix}"))
    }
}

fn full_name(document: &Document, written: &str) -> String {
    let name = paths::join(if written.starts_with('/') { "" } else { paths::parent(&document.docname) }, written);
    // Sphinx stops at the source folder.
    name.trim_start_matches("../").to_owned()
}

/// Each line of a toctree, or the part of it in angle brackets.
fn entry_targets(tree: &Tree, toctree: NodeId) -> Vec<Span> {
    let (body, mut start) = (tree.node(toctree).text, 0);
    let target = |line: &str| {
        let (at, text) = (start, line.trim_end());
        start += line.len();
        let titled = text.strip_suffix('>').and_then(|it| it.split_once('<')).filter(|(title, _)| !title.is_empty());
        let (from, to) = match titled {
            Some((title, _)) => (title.len() + 1, text.len() - 1),
            None => (text.len() - text.trim_start().len(), text.len()),
        };
        // An option below a blank line is a mistake in the markup.
        (from < to && !text.trim_start().starts_with(':')).then(|| body.slice(Span::new(at + from, at + to)))
    };
    tree.slice(body).split_inclusive('\n').filter_map(target).collect()
}

fn says_orphan(tree: &Tree) -> bool {
    tree.of_kind(NodeKind::Field).any(|field| tree.name(field) == "orphan")
}
