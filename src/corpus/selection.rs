//! What is reported on, out of all that is known.

use rustc_hash::FxHashSet;

use crate::config::globs::Globs;
use crate::config::settings::Settings;
use crate::error::Mistake;
use crate::files::{Files, paths};

#[derive(Clone, Debug)]
pub struct PathSelection {
    /// The PATHs that are folders.
    pub folders: Vec<String>,
    /// The PATHs that are files, sorted.
    pub files: Vec<String>,
    /// Files that are reported along with those: what they include, and their configuration.
    pub companions: FxHashSet<String>,
    /// Files that are read, as Sphinx reads them, but that git ignores or a tool made.
    pub ignored: FxHashSet<String>,
    /// The files that are PATHs are reported whatever would leave them out.
    pub force: bool,
    include: Globs,
    exclude: Globs,
}

impl PathSelection {
    pub fn new(folders: Vec<String>, mut files: Vec<String>, settings: &Settings) -> Result<Self, Mistake> {
        files.sort_unstable();
        files.dedup();
        Ok(Self {
            folders,
            files,
            companions: FxHashSet::default(),
            ignored: FxHashSet::default(),
            force: false,
            include: settings.globs(&["include"], &settings.include)?,
            exclude: settings.globs(&["exclude"], &settings.exclude)?,
        })
    }

    pub fn is_named(&self, path: &str) -> bool {
        self.files.binary_search_by(|it| it.as_str().cmp(path)).is_ok()
    }

    pub fn is_forced(&self, path: &str) -> bool {
        self.force && self.is_named(path)
    }

    /// Whether a PATH is this file or holds it.
    pub fn covers(&self, files: &Files, path: &str) -> bool {
        self.is_named(path) || self.folders.iter().any(|folder| files.below(folder, path).is_some())
    }

    pub fn is_excluded_by_glob(&self, path: &str) -> bool {
        self.exclude.matches(path) && !self.is_forced(path)
    }

    pub fn is_excluded(&self, path: &str) -> bool {
        let is_included = self.include.is_empty() || self.include.matches(path);
        (!is_included || self.exclude.matches(path) || self.ignored.contains(path)) && !self.is_forced(path)
    }

    /// The PATHs, for a message.
    pub fn describe(&self) -> String {
        let all = self.folders.iter().chain(&self.files);
        all.map(|path| if path.is_empty() { "." } else { path }).collect::<Vec<_>>().join(", ")
    }

    /// The folder of each PATH.
    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str).chain(self.files.iter().map(|file| paths::parent(file)))
    }
}
