//! Finds a project's files and loads them into one read-only [`Corpus`].

mod budget;
mod citation;
mod coverage;
mod discovery;
mod draft;
mod graph;
mod lending;
mod loading;
mod markdown;
mod notes;
mod parser;
mod root;
mod scope;
mod selection;
mod store;
mod workspace;

use std::sync::{Arc, OnceLock};

use crate::code::Sources;
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::{Note, Problem};
use crate::document::Document;
use crate::graph::GraphCache;
use crate::needs::Needs;
use crate::refs::{RefInputs, References};

pub use citation::Citation;
pub use coverage::{CoverageGoal, Measure};
pub use store::Store;
pub use workspace::{LoadOptions, Workspace};

/// One Sphinx project, or the files outside any. IDs and labels resolve within a project.
#[derive(Debug)]
pub struct Project {
    pub sphinx: SphinxConfig,
    /// In the order of their names, then the files that are read only because a PATH names them.
    pub documents: Vec<Arc<Document>>,
    pub needs: Needs,
    pub graph: GraphCache,
    /// Whether any of its documents or needs is among those to report on.
    pub selected: bool,
    /// The documents in another markup, as name and path.
    foreign_documents: Vec<(String, String)>,
    /// The names of the documents that could not be read.
    unread_documents: Vec<String>,
    /// Python files with needs in their docstrings.
    docstring_files: Arc<[String]>,
    /// How many of `documents` Sphinx itself would read.
    regular_documents: usize,
    references: OnceLock<References>,
}

impl Project {
    /// Resolved on first use.
    pub fn references(&self, corpus: &Corpus) -> &References {
        let inputs = RefInputs {
            sphinx: &self.sphinx,
            documents: &self.documents,
            regular_documents: self.regular_documents,
            foreign_documents: &self.foreign_documents,
            unread_documents: &self.unread_documents,
            borrowed_needs: &self.needs.borrowed,
            sources: &corpus.sources,
        };
        self.references.get_or_init(|| References::collect(&inputs, &corpus.workspace.files))
    }
}

#[derive(Debug)]
pub struct Corpus {
    pub workspace: Workspace,
    /// Sphinx projects by the path of their `conf.py`, then the files outside any.
    pub projects: Vec<Project>,
    pub sources: Sources,
    /// Everything that could not be read or parsed.
    pub problems: Vec<Problem>,
    pub notes: Vec<Note>,
    coverage_goals: OnceLock<Vec<CoverageGoal>>,
}

impl Corpus {
    /// What a command that runs no rules has to tell its user: the needs of an unread file are in no answer.
    pub fn caveats(&self) -> impl Iterator<Item = Note> {
        self.problems.iter().map(Problem::as_note).chain(self.notes.iter().cloned())
    }
}

#[cfg(test)]
mod tests;
