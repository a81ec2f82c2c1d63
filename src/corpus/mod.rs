//! Finds a project's files and loads them into one read-only [`Corpus`].

mod discovery;
mod loading;
mod root;
mod selection;
mod workspace;

use std::sync::Arc;

use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::Problem;
use crate::needs::Needs;
use crate::rst::Document;
use crate::source::Sources;

pub use workspace::{LoadOptions, Workspace};

/// One Sphinx project, or the files outside any. IDs and labels resolve within a project.
#[derive(Debug)]
pub struct Project {
    pub sphinx: SphinxConfig,
    /// In the order of their names, then the files that are read only because a PATH names them.
    pub documents: Vec<Arc<Document>>,
    pub needs: Needs,
    /// Whether any of its documents or needs is among those to report on.
    pub selected: bool,
    /// The documents in another markup, as name and path.
    pub foreign_documents: Vec<(String, String)>,
    /// The names of the documents that could not be read.
    pub unread_documents: Vec<String>,
    /// How many of `documents` Sphinx itself would read.
    pub regular_documents: usize,
}

#[derive(Debug)]
pub struct Corpus {
    pub workspace: Workspace,
    /// Sphinx projects by the path of their `conf.py`, then the files outside any.
    pub projects: Vec<Project>,
    pub sources: Sources,
    /// Those of the trees and the needs too.
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

#[cfg(test)]
mod tests;
