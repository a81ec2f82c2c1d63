//! What could supply a target that is not in the documents.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{RefInputs, TargetKind, is_directive, names, path_of};
use crate::config::sphinx::SphinxConfig;
use crate::document::{IncludeFault, NodeId, NodeKind, Tree};
use crate::files::{Entry, Files, ReadError, paths};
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
        /// `suppress_warnings` says that the project does not want to know.
        Suppressed = "suppress_warnings",
        /// Without `conf.py` we cannot tell what a path starts from.
        NoProject = "no_project",
    }
}

/// Folders that hold what a build makes.
const OUTPUT_FOLDERS: &[&str] = &["_build", "build", "generated", "_generated", "_autosummary", "autoapi"];

pub struct Suppliers<'a> {
    sphinx: &'a SphinxConfig,
    files: &'a Files,
    /// Text of the project that we have not seen, which may define labels and hold toctrees.
    unseen: Option<Supplier>,
    has_docstrings: bool,
    /// The documents that include a file which is yet to be generated.
    unfinished: FxHashSet<String>,
    /// Where autosummary writes.
    stub_folders: Vec<String>,
    gitignores: FxHashMap<String, Option<Gitignore>>,
}

impl<'a> Suppliers<'a> {
    pub fn new(project: &'a RefInputs<'a>, files: &'a Files) -> Self {
        let (sphinx, trees) = (&project.sphinx, || project.documents.iter().map(|it| &it.tree));
        let mut stub_folders = Vec::new();
        for document in project.documents {
            let tree = &document.tree;
            let summaries = tree.of_kind(NodeKind::Directive).filter(|&it| is_directive(tree, it, "autosummary"));
            let folders = summaries.filter_map(|it| tree.option(it, "toctree")).map(|it| tree.text(it));
            stub_folders.extend(folders.map(|folder| sphinx.resolve(files, path_of(document), folder)));
        }
        let unseen = [
            (!project.foreign_documents.is_empty(), Supplier::Markdown),
            (!project.unread_documents.is_empty() || trees().any(has_unseen_text), Supplier::Unread),
            (sphinx.unknown_extensions, Supplier::Extension),
            (!sphinx.raw("source_suffix").is_known(), Supplier::Computed),
        ];
        Self {
            sphinx,
            files,
            unseen: first(unseen),
            has_docstrings: trees().any(has_docstrings),
            unfinished: FxHashSet::default(),
            stub_folders,
            gitignores: FxHashMap::default(),
        }
    }

    /// A document that will be generated may define anything.
    pub fn expect_document(&mut self) {
        self.unseen.get_or_insert(Supplier::Generated);
    }

    /// So may a file that will be generated for a document to include.
    pub fn expect_include_in(&mut self, tree: &Tree) {
        self.expect_document();
        self.unfinished.insert(tree.files[0].path.clone());
    }

    pub fn of_toctrees(&self) -> Option<Supplier> {
        let is_computed = ["exclude_patterns", "include_patterns"].iter().any(|it| !self.sphinx.raw(it).is_known());
        let is_suppressed = self.suppresses(&["toc", "toc.not_included"]);
        first([(is_suppressed, Supplier::Suppressed), (is_computed, Supplier::Computed)]).or(self.unseen)
    }

    pub fn of_citations(&self) -> Option<Supplier> {
        self.has_docstrings.then_some(Supplier::Autodoc).or(self.unseen)
    }

    pub fn of_label(&self, name: &str) -> Option<Supplier> {
        self.of_inventory("std:label", name).or_else(|| self.of_citations())
    }

    /// For substitutions, hyperlink targets and footnotes, which do not reach beyond their document.
    pub fn within(&self, tree: &Tree) -> Option<Supplier> {
        first([
            (has_unseen_text(tree), Supplier::Unread),
            (self.unfinished.contains(&tree.files[0].path), Supplier::Generated),
            (["rst_prolog", "rst_epilog"].iter().any(|it| !self.sphinx.raw(it).is_known()), Supplier::Computed),
            (has_docstrings(tree), Supplier::Autodoc),
            (self.sphinx.unknown_extensions, Supplier::Extension),
        ])
    }

    /// Another project's inventory has `name`, or `project:name`.
    pub fn of_inventory(&self, kind: &str, name: &str) -> Option<Supplier> {
        let (mapping, disabled) =
            (self.sphinx.raw("intersphinx_mapping"), self.sphinx.raw("intersphinx_disabled_reftypes"));
        let has_inventories = match mapping.known() {
            Some(known) if known.is_null() => self.sphinx.has_extension("sphinx.ext.intersphinx"),
            Some(known) => known.as_object().is_none_or(|it| !it.is_empty()),
            None => true,
        };
        let is_disabled = match disabled.known().map(|it| it.as_array()) {
            Some(Some(kinds)) => kinds.iter().any(|it| it == kind || it == "std:*" || it == "*"),
            Some(None) => kind == "std:doc",
            None => false,
        };
        (has_inventories && (!is_disabled || name.contains(':'))).then_some(Supplier::Intersphinx)
    }

    /// For a document or an included file, by its path. Code is apt to write such files anywhere.
    pub fn of_text(&mut self, path: &str) -> Option<Supplier> {
        // The table of contents that sphinx-apidoc writes, or its folder.
        let is_api = paths::file_name(path).starts_with("modules.") || !self.has_folder_for(path);
        let has_autodoc = ["sphinx.ext.autodoc", "sphinx.ext.apidoc"].iter().any(|it| self.sphinx.has_extension(it));
        let is_generated = (is_api && has_autodoc) || self.is_stub(path) || self.sphinx.may_write_files();
        first([(is_generated, Supplier::Generated), (self.sphinx.unknown_extensions, Supplier::Extension)])
            .or_else(|| self.of_file(path))
    }

    /// For an image or a listing. Code is apt to write those into a folder of its own.
    pub fn of_file(&mut self, path: &str) -> Option<Supplier> {
        let has_code = self.sphinx.unknown_extensions || self.sphinx.may_write_files();
        let is_output = paths::parent(path).split('/').any(|folder| OUTPUT_FOLDERS.contains(&folder));
        let is_generated = ((has_code || is_output) && !self.has_folder_for(path)) || self.is_git_ignored(path);
        is_generated.then_some(Supplier::Generated)
    }

    pub fn is_stub(&self, path: &str) -> bool {
        self.stub_folders.iter().any(|folder| paths::parent(path) == folder)
    }

    pub fn is_suppressed(&self, kind: TargetKind) -> bool {
        self.suppresses(match kind {
            TargetKind::Label | TargetKind::Citation => &["ref", "ref.*", "ref.ref"],
            TargetKind::Document => &["ref", "ref.*", "ref.doc"],
            TargetKind::ToctreeEntry => &["toc", "toc.*", "toc.not_readable"],
            TargetKind::Image => &["image", "image.*", "image.not_readable"],
            _ => &[],
        })
    }

    pub fn suppresses(&self, warnings: &[&str]) -> bool {
        warnings.iter().any(|warning| self.sphinx.suppresses(warning))
    }

    fn has_folder_for(&self, path: &str) -> bool {
        self.files.entry(paths::parent(path)) == Ok(Entry::Folder)
    }

    /// A file that git would ignore is made by something, not written by someone.
    fn is_git_ignored(&mut self, path: &str) -> bool {
        let starts = std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at + 1));
        starts.into_iter().any(|start| {
            let (folder, rest) = path.split_at(start);
            let patterns = self.gitignores.entry(folder.to_owned()).or_insert_with(|| gitignore(self.files, folder));
            let rest = rest.trim_start_matches('/');
            patterns.as_ref().is_some_and(|it| it.matched_path_or_any_parents(rest, false).is_ignore())
        })
    }
}

fn gitignore(files: &Files, folder: &str) -> Option<Gitignore> {
    let mut builder = GitignoreBuilder::new(".");
    for line in files.read(&paths::join(folder, ".gitignore")).ok()?.text.lines() {
        // Git, too, passes over a pattern that it cannot read.
        let _ = builder.add_line(None, line);
    }
    builder.build().ok()
}

fn first<const N: usize>(candidates: [(bool, Supplier); N]) -> Option<Supplier> {
    candidates.into_iter().find_map(|(applies, supplier)| applies.then_some(supplier))
}

/// Whether autodoc or its like adds text to a document.
pub fn has_docstrings(tree: &Tree) -> bool {
    tree.of_kind(NodeKind::Directive).any(|it| tree.name(it).starts_with("auto"))
}

/// Whether Sphinx would read markup here that we did not. A file that is plainly missing supplies nothing.
fn has_unseen_text(tree: &Tree) -> bool {
    let includes_markup = |it: NodeId| {
        is_directive(tree, it, "include") && ["literal", "code"].iter().all(|name| tree.option(it, name).is_none())
    };
    let is_closed = |fault: &IncludeFault| matches!(fault, IncludeFault::Unreadable(it) if *it != ReadError::NotFound);
    let is_unread = |it: NodeId| tree.node(tree.node(it).end - 1).file == tree.node(it).file;
    let is_foreign = |it| names::is_template(tree.target(it)) || tree.option(it, "parser").is_some() && is_unread(it);
    !tree.problems.is_empty()
        || tree.include_faults.iter().any(|(it, fault)| is_closed(fault) && includes_markup(*it))
        || tree.of_kind(NodeKind::Directive).any(|it| includes_markup(it) && is_foreign(it))
}
