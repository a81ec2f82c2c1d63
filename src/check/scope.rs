//! What a run reports on. The whole project is checked, so that links resolve; the paths only narrow the report.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::Corpus;
use crate::diagnostic::Diagnostic;
use crate::needs::Need;

pub struct Scope<'a> {
    corpus: &'a Corpus,
    /// Whether each file of each document was asked about.
    documents: FxHashMap<&'a str, bool>,
    /// The file and ID of each need that is in scope only through the code that it cites.
    citing: FxHashSet<(&'a str, &'a str)>,
}

impl<'a> Scope<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let documents = corpus.projects.iter().flat_map(|project| &project.documents);
        let paths = documents.flat_map(|document| &document.tree.files).map(|file| file.path.as_str());
        let documents = paths.map(|path| (path, corpus.workspace.is_selected(path))).collect();
        let mut scope = Self { corpus, documents, citing: FxHashSet::default() };
        scope.citing = scope
            .all_needs()
            .filter(|need| !scope.has_file(need.place.path()))
            .filter(|need| need.citations.iter().any(|citation| scope.has_file(&citation.source.path)))
            .map(|need| (need.place.path(), need.id.as_str()))
            .collect();
        scope
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.documents.get(path).copied().unwrap_or_else(|| self.corpus.workspace.is_selected(path))
    }

    pub fn has_need(&self, need: &Need) -> bool {
        self.has(need.place.path(), Some(&need.id))
    }

    pub fn has_diagnostic(&self, diagnostic: &Diagnostic) -> bool {
        self.has(diagnostic.place.path(), diagnostic.need_id.as_deref())
    }

    pub fn needs(&self) -> impl Iterator<Item = &'a Need> {
        self.all_needs().filter(|need| self.has_need(need))
    }

    /// The document files that are in scope, in whole or in part.
    pub fn files(&self) -> FxHashSet<&'a str> {
        let whole = self.documents.iter().filter(|(_, selected)| **selected).map(|(path, _)| *path);
        whole.chain(self.citing.iter().map(|(path, _)| *path)).collect()
    }

    fn has(&self, path: &str, need_id: Option<&str>) -> bool {
        self.has_file(path) || need_id.is_some_and(|id| self.citing.contains(&(path, id)))
    }

    fn all_needs(&self) -> impl Iterator<Item = &'a Need> + use<'a> {
        self.corpus.projects.iter().flat_map(|project| &project.needs.local)
    }
}
