//! What could supply a target that is not in the documents.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::docstrings::Docstrings;
use super::extensions::Extensions;
use super::generators::Generators;
use super::inventories::Inventories;
use super::python::PythonDomain;
use super::{Page, RefInputs, names};
use crate::document::{IncludeFault, NodeId, NodeKind, Tree};
use crate::files::{Files, ReadError};
use crate::text::named_enum;

named_enum! {
    /// What may supply a target unseen.
    pub enum Supplier {
        Intersphinx = "intersphinx",
        Autodoc = "autodoc",
        Markdown = "Markdown documents",
        Generated = "generated files",
        Extension = "extensions",
        Computed = "computed settings",
        Template = "templates",
        Unread = "files that were not read",
        /// `suppress_warnings` or `nitpick_ignore` says that the project does not want to know.
        Suppressed = "suppress_warnings",
        /// Without `conf.py` we cannot tell what a path starts from.
        NoProject = "no_project",
        /// A Python object that is inherited from, or defined in, code that is not in the repository.
        OtherPackages = "other Python packages",
        /// A Python object that may be made when the code runs.
        RunTime = "Python at run time",
        /// A change log names Python objects that have since been removed.
        EarlierVersions = "earlier versions",
    }
}

pub struct Suppliers<'a> {
    pub project: &'a RefInputs<'a>,
    pub extensions: Extensions,
    pub generators: Generators<'a>,
    pub inventories: Inventories<'a>,
    /// Text of the project that we have not seen, which may define labels and hold toctrees.
    unseen: Option<Supplier>,
    /// The documents that include a file which is yet to be generated.
    unfinished: FxHashSet<&'a str>,
    /// The files of the packages that autodoc takes docstrings from.
    docstring_files: Vec<&'a str>,
    /// It also takes some from code that is not in the repository.
    has_foreign_docstrings: bool,
    docstrings: OnceCell<Docstrings>,
}

impl<'a> Suppliers<'a> {
    pub fn new(project: &'a RefInputs<'a>, pages: &[Page], files: &'a Files) -> Self {
        let (sphinx, extensions) = (project.sphinx, Extensions::read(project, files));
        let unseen = first([
            (!project.foreign_documents.is_empty(), Supplier::Markdown),
            (!project.unread_documents.is_empty() || pages.iter().any(has_unseen_text), Supplier::Unread),
            (extensions.may_supply_targets, Supplier::Extension),
            (!sphinx.raw("source_suffix").is_known(), Supplier::Computed),
        ]);
        Self {
            project,
            generators: Generators::new(project, pages, files, extensions.may_add_documents),
            inventories: Inventories::read(sphinx, files),
            extensions,
            unseen,
            unfinished: FxHashSet::default(),
            docstring_files: Vec::new(),
            has_foreign_docstrings: false,
            docstrings: OnceCell::new(),
        }
    }

    /// A document that will be generated may define anything.
    pub fn expect_document(&mut self) {
        self.unseen.get_or_insert(Supplier::Generated);
    }

    /// So may a file that will be generated for a document to include.
    pub fn expect_include_in(&mut self, page: &Page<'a>) {
        self.expect_document();
        self.unfinished.insert(page.path());
    }

    pub fn expect_docstrings(&mut self, objects: &PythonDomain<'a>) {
        (self.docstring_files, self.has_foreign_docstrings) = objects.docstring_files();
    }

    /// Read when a target is first missed.
    pub fn docstrings(&self) -> &Docstrings {
        self.docstrings.get_or_init(|| Docstrings::read(&self.docstring_files, self.project.sources))
    }

    pub fn of_toctrees(&self) -> Option<Supplier> {
        let sphinx = self.project.sphinx;
        let is_computed = ["exclude_patterns", "include_patterns"].iter().any(|it| !sphinx.raw(it).is_known());
        let is_suppressed = sphinx.suppresses("toc.not_included");
        first([(is_suppressed, Supplier::Suppressed), (is_computed, Supplier::Computed)]).or(self.unseen)
    }

    /// For a target that any document of this project can define.
    pub fn in_project(&self) -> Option<Supplier> {
        // The templates of autosummary's pages may hold labels.
        let has_templates = !self.generators.stub_folders.is_empty() && self.project.sphinx.sets("templates_path");
        (has_templates || self.has_unread_docstrings()).then_some(Supplier::Autodoc).or(self.unseen)
    }

    /// For a target that another project can define too. `kind` is its kind in an inventory.
    pub fn anywhere(&self, kind: &str, name: &str) -> Option<Supplier> {
        self.inventories.may_have(kind, name).then_some(Supplier::Intersphinx).or_else(|| self.in_project())
    }

    /// For substitutions, hyperlink targets and footnotes, which do not reach beyond their document.
    pub fn within(&self, page: &Page) -> Option<Supplier> {
        let is_computed = ["rst_prolog", "rst_epilog"].iter().any(|it| !self.project.sphinx.raw(it).is_known());
        first([
            (has_unseen_text(page), Supplier::Unread),
            (self.unfinished.contains(page.path()), Supplier::Generated),
            (is_computed, Supplier::Computed),
            (has_docstrings(page.tree), Supplier::Autodoc),
            (self.extensions.may_supply_targets, Supplier::Extension),
        ])
    }

    pub fn has_docstrings(&self) -> bool {
        self.has_foreign_docstrings || !self.docstring_files.is_empty()
    }

    fn has_unread_docstrings(&self) -> bool {
        self.has_foreign_docstrings || self.docstrings().is_incomplete
    }
}

fn first<const N: usize>(candidates: [(bool, Supplier); N]) -> Option<Supplier> {
    candidates.into_iter().find_map(|(applies, supplier)| applies.then_some(supplier))
}

/// Whether autodoc or its like adds text to a document.
pub fn has_docstrings(tree: &Tree) -> bool {
    tree.of_kind(NodeKind::Directive).any(|it| tree.name(it).starts_with("auto"))
}

/// Whether Sphinx would read markup here that we did not. A file that is plainly missing supplies nothing.
fn has_unseen_text(page: &Page) -> bool {
    let tree = page.tree;
    let is_unread = |include: NodeId| {
        let is_closed =
            |fault: &IncludeFault| matches!(fault, IncludeFault::Unreadable(it) if *it != ReadError::NotFound);
        names::is_template(tree.target(include))
            || (tree.option(include, "parser").is_some() && tree.are_of_one_file(tree.node(include).end - 1, include))
            || tree.include_faults.iter().any(|(it, fault)| *it == include && is_closed(fault))
    };
    let is_markup = |it: &NodeId| ["literal", "code"].iter().all(|name| tree.option(*it, name).is_none());
    !tree.problems.is_empty() || page.directives("include").filter(is_markup).any(is_unread)
}
