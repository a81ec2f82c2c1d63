//! Finds a project's files and loads them into one read-only [`Corpus`].

use std::path::PathBuf;
use std::sync::Arc;

use crate::config::settings::Settings;
use crate::config::sphinx::SphinxConfig;
use crate::config::tailoring::Tailoring;
use crate::diagnostic::Problem;
use crate::error::Error;
use crate::needs::Needs;
use crate::rst::Document;
use crate::source::Sources;
use crate::text::Files;

/// Where to look. Paths are as the user gave them.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    pub paths: Vec<PathBuf>,
    pub project_root: Option<PathBuf>,
    pub config: Option<PathBuf>,
    pub tailoring: Option<PathBuf>,
    /// Text that stands in for a file, which need not exist.
    pub overlay: Vec<(PathBuf, String)>,
    /// Treat files that git does not track as absent.
    pub tracked_only: bool,
}

/// A project root with its configuration, before any document is read.
#[derive(Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub files: Arc<Files>,
    pub settings: Settings,
    pub tailoring: Tailoring,
}

impl Workspace {
    pub fn open(_options: &LoadOptions) -> Result<Self, Error> {
        Self::in_memory([])
    }

    /// Files by their path from the root, a `creqlint.toml` or `conf.py` among them if wanted.
    pub fn in_memory(files: impl IntoIterator<Item = (String, String)>) -> Result<Self, Error> {
        let files = Arc::new(Files::in_memory(files));
        Ok(Self { root: PathBuf::new(), files, settings: Settings::default(), tailoring: Tailoring::default() })
    }

    /// Whether a file, by its path from the root, is among those to report on.
    pub fn is_selected(&self, _path: &str) -> bool {
        true
    }
}

/// One Sphinx project, or the files outside any. IDs and labels resolve within a project.
#[derive(Debug)]
pub struct Project {
    pub sphinx: SphinxConfig,
    pub documents: Vec<Arc<Document>>,
    pub needs: Needs,
}

#[derive(Debug)]
pub struct Corpus {
    pub workspace: Workspace,
    pub projects: Vec<Project>,
    pub sources: Sources,
    /// Those of the trees and the needs too.
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

impl Corpus {
    pub fn load(workspace: Workspace) -> Result<Self, Error> {
        let sources = Sources::new(Arc::clone(&workspace.files));
        Ok(Self { workspace, projects: Vec::new(), sources, problems: Vec::new(), notes: Vec::new() })
    }
}
