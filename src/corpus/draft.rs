//! Reads and parses the documents of one project, and collects their needs.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::discovery::Plan;
use super::{Project, Workspace};
use crate::code::Sources;
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::{Problem, ProblemKind};
use crate::document::{Document, IncludeFault, Tree};
use crate::files::{Encoding, Files, ReadError};
use crate::graph::GraphCache;
use crate::needs::{self, Inputs, Needs};
use crate::refs::has_docstrings;
use crate::rst::{self, Dialect};
use crate::text::TextFile;

/// What stands for the path of text that comes from `conf.py`.
pub const PROLOG: &str = "<rst_prolog>";
pub const EPILOG: &str = "<rst_epilog>";

/// A project while it is being loaded.
pub struct Draft {
    pub plan: Plan,
    dialect: Dialect,
    pub documents: Vec<Arc<Document>>,
    regular_documents: usize,
    unread_documents: Vec<String>,
    /// Python files that seem to declare needs in docstrings, which autodoc may bring in.
    docstring_files: Vec<String>,
    pub needs: Needs,
}

impl Draft {
    pub fn read(mut plan: Plan, workspace: &Workspace, sources: &Sources) -> Self {
        let (listed, dialect) = (std::mem::take(&mut plan.documents), dialect(&plan.sphinx, workspace));
        let (documents, unread_documents, docstring_files, needs) = Default::default();
        let mut draft =
            Self { plan, dialect, documents, regular_documents: 0, unread_documents, docstring_files, needs };
        draft.add(workspace, sources, listed);
        draft.regular_documents = draft.documents.len();
        draft
    }

    /// Reads more documents, each given by its name and its path.
    pub fn add(&mut self, workspace: &Workspace, sources: &Sources, documents: Vec<(String, String)>) {
        let files = &workspace.files;
        let trees: Vec<_> = documents.par_iter().map(|(_, path)| self.parse(files, path)).collect();
        let mut parsed = Vec::with_capacity(trees.len());
        for ((docname, path), tree) in documents.into_iter().zip(trees) {
            match tree {
                Ok(tree) => parsed.push(Document { docname, tree }),
                Err(error) => {
                    self.plan.problems.push(Problem::unread(files, &path, &error));
                    self.unread_documents.push(docname);
                }
            }
        }
        needs::recognise(&mut parsed, &self.inputs(workspace, sources, &[]));
        self.documents.extend(parsed.into_iter().map(Arc::new));
    }

    fn parse(&self, files: &Files, path: &str) -> Result<Tree, ReadError> {
        let sphinx = &self.plan.sphinx;
        let open = |argument: &str, encoding: Option<&str>| {
            let named =
                |name: &str| Encoding::named(name).ok_or_else(|| ReadError::Io(format!("unknown encoding {name}")));
            let encoding = encoding.map_or(Ok(sphinx.sources.encoding), named)?;
            files.read_as(&sphinx.resolve(files, path, argument), encoding)
        };
        Ok(rst::parse(&files.read_as(path, sphinx.sources.encoding)?, &self.dialect, &open))
    }

    /// Drops the documents that another includes from start to end. Of files that include each other, the first stays.
    pub fn drop_fragments(&mut self) {
        let mut fragments = FxHashSet::default();
        for tree in self.documents.iter().map(|document| &document.tree) {
            if !fragments.contains(&tree.files[0].path) {
                fragments.extend(tree.whole_files.iter().skip(1).map(|&at| tree.files[at as usize].path.clone()));
            }
        }
        self.documents.retain(|document| !fragments.contains(&document.tree.files[0].path));
        self.regular_documents = self.documents.len();
    }

    pub fn collect_needs(&mut self, workspace: &Workspace, sources: &Sources) {
        if !self.documents.is_empty() {
            self.docstring_files = self.find_docstring_files(sources);
            let foreign = self.plan.foreign_documents.iter().map(|(_, path)| path);
            let unread: Vec<String> =
                foreign.chain(&self.unread_documents).chain(&self.docstring_files).cloned().collect();
            self.needs = Needs::collect(&self.inputs(workspace, sources, &unread));
        }
    }

    fn inputs<'a>(&'a self, workspace: &'a Workspace, sources: &'a Sources, unread: &'a [String]) -> Inputs<'a> {
        Inputs {
            documents: &self.documents,
            sphinx: &self.plan.sphinx,
            settings: &workspace.settings,
            files: &workspace.files,
            sources,
            tailoring_folder: &workspace.tailoring_folder,
            unread,
        }
    }

    fn find_docstring_files(&self, sources: &Sources) -> Vec<String> {
        if !self.plan.sphinx.has_extension("sphinx_needs") || !self.documents.iter().any(|it| has_docstrings(&it.tree))
        {
            return Vec::new();
        }
        let has_id = |file: &Arc<TextFile>| file.text.lines().any(|line| line.trim_start().starts_with(":id: "));
        let python = sources.all().iter().filter(|source| source.path.ends_with(".py"));
        python.filter(|source| source.file().is_ok_and(has_id)).map(|source| source.path.clone()).collect()
    }

    /// Documents, what they include, and what could not be read.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let read = self.documents.iter().flat_map(|it| &it.tree.files).map(|file| file.path.as_str());
        read.chain(self.plan.problems.iter().map(|problem| problem.place.path()))
    }

    pub fn is_empty(&self) -> bool {
        self.paths().next().is_none() && self.plan.foreign_documents.is_empty()
    }

    pub fn finish(mut self, workspace: &Workspace, problems: &mut Vec<Problem>) -> Project {
        let selected = self.paths().any(|path| workspace.is_selected(path))
            || self.needs.local.iter().any(|need| workspace.selects_need(need));
        problems.append(&mut self.plan.sphinx.problems);
        problems.append(&mut self.plan.problems);
        problems.extend(self.documents.iter().flat_map(|it| &it.tree.problems).cloned());
        problems.extend(self.documents.iter().flat_map(|it| include_problems(&it.tree)));
        problems.extend(self.needs.problems.iter().cloned());
        Project {
            sphinx: self.plan.sphinx,
            documents: self.documents,
            needs: self.needs,
            graph: GraphCache::default(),
            selected,
            foreign_documents: self.plan.foreign_documents,
            unread_documents: self.unread_documents,
            docstring_files: self.docstring_files,
            regular_documents: self.regular_documents,
            references: OnceLock::new(),
        }
    }
}

fn dialect(sphinx: &SphinxConfig, workspace: &Workspace) -> Dialect {
    let types = &sphinx.needs.types;
    Dialect {
        custom_directives: types.value.iter().map(|it| it.directive.clone()).collect(),
        custom_options: if types.is_known() { &[] } else { &needs::IDENTIFYING_OPTIONS },
        containers: workspace.settings.rst.containers.iter().cloned().collect(),
        parses_unknown_bodies: sphinx.unknown_extensions || !types.is_known(),
        prolog: sphinx.sources.prolog.as_ref().map(|text| TextFile::new(PROLOG, text)),
        epilog: sphinx.sources.epilog.as_ref().map(|text| TextFile::new(EPILOG, text)),
    }
}

/// Includes that brought in nothing. One whose file is missing is a broken reference instead.
fn include_problems(tree: &Tree) -> impl Iterator<Item = Problem> {
    let problem = |&(directive, ref fault): &(_, IncludeFault)| {
        let argument = tree.option(directive, "file").map_or(tree.node(directive).target, |it| tree.node(it).text);
        let (place, written) = (tree.locate(directive, argument), tree.slice(argument));
        match fault {
            _ if tree.node(directive).tentative => None,
            IncludeFault::Unreadable(ReadError::NotFound) => None,
            IncludeFault::Unreadable(error) => Some(Problem::unread_at(place, written, error)),
            _ => Some(Problem::new(ProblemKind::Include, place, fault.to_string()).about(written)),
        }
    };
    tree.include_faults.iter().filter_map(problem)
}
