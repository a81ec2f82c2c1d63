//! What a run reports on. The whole project is read, so that links resolve, but only what the PATHs select is checked.
//! Changes narrow only the report, since a comparison has to tell what they reach.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::Changes;
use crate::corpus::Corpus;
use crate::diagnostic::Diagnostic;
use crate::engine::Grounding;
use crate::needs::{Need, NeedIndex};

pub struct ReportScope<'a> {
    corpus: &'a Corpus,
    asked: ReportedFiles<'a>,
    changed: Option<(ReportedFiles<'a>, &'a Changes)>,
}

impl<'a> ReportScope<'a> {
    /// `reviewed` has, by ID, more files through which a PATH selects a need.
    pub fn new(corpus: &'a Corpus, changes: Option<&'a Changes>, reviewed: &FxHashMap<&str, Vec<&str>>) -> Self {
        let workspace = &corpus.workspace;
        let is_settings = |path: &str| workspace.settings.file.as_ref().is_some_and(|file| file.path == path);
        let is_ours = move |path: &str| is_settings(path) || path.starts_with(crate::review::store::FOLDER);
        let is_asked = move |path: &str| workspace.is_selected(path) || (is_ours(path) && workspace.covers_root());
        let changed = |changes: &'a Changes| {
            let cites_change = |need: &Need| need.ties().any(|it| changes.has_file(&it.source.path));
            (ReportedFiles::new(corpus, |path| changes.has_file(path), cites_change), changes)
        };
        let is_reviewed_with = |need: &Need| {
            let mut paths = reviewed.get(need.id.as_str()).into_iter().flatten();
            paths.any(|path| workspace.is_selected(path)) && !workspace.is_excluded(need.place.path())
        };
        let asked = ReportedFiles::new(corpus, is_asked, |need| workspace.selects_need(need) || is_reviewed_with(need));
        Self { corpus, asked, changed: changes.map(changed) }
    }

    pub fn has(&self, path: &str, need_id: Option<&str>) -> bool {
        self.asked.has(path, need_id) && self.changed.as_ref().is_none_or(|(changed, _)| changed.has(path, need_id))
    }

    /// The files that hold anything that is asked for, or a need with one of `more_ids`.
    pub fn files_to_check(&self, more_ids: FxHashSet<&str>) -> impl Fn(&str) -> bool + Sync + use<'_, 'a> {
        let needs = self.corpus.projects.iter().flat_map(|project| &project.needs.local);
        let homes = needs.filter(|need| more_ids.contains(need.id.as_str())).map(|need| need.place.path());
        let homes = FxHashSet::from_iter(homes.chain(self.asked.citing.iter().map(|(path, _)| *path)));
        move |path| homes.contains(path) || self.asked.has(path, None)
    }

    pub fn has_need(&self, need: &Need) -> bool {
        self.has(need.place.path(), Some(&need.id))
    }

    pub fn has_diagnostic(&self, diagnostic: &Diagnostic) -> bool {
        let (path, need_id) = (diagnostic.place.path(), diagnostic.need_id.as_deref());
        let is_affected =
            |(changed, changes): &(ReportedFiles, &Changes)| changed.has(path, need_id) || changes.reach(diagnostic);
        self.asked.has(path, need_id) && self.changed.as_ref().is_none_or(is_affected)
    }

    /// The needs that Sphinx creates, and those that it drops but that were grounded. One that two projects read
    /// counts once.
    pub fn needs(&self, groundings: &[Grounding]) -> Vec<(usize, NeedIndex)> {
        let projects = &self.corpus.projects;
        let mut needs: Vec<_> = groundings.iter().map(|it| (it.project, it.need as NeedIndex)).collect();
        for (position, project) in projects.iter().enumerate() {
            needs
                .extend(project.needs.accepted().filter(|need| self.has_need(need)).map(|need| (position, need.index)));
        }
        needs.sort();
        needs.dedup();
        if projects.len() > 1 {
            let mut seen = FxHashSet::default();
            needs.retain(|&(project, need)| seen.insert(place_and_id(projects[project].needs.get(need))));
        }
        needs
    }

    /// How many of the diagnostics that were left out lie in the files and needs in scope.
    pub fn count_within(&self, left_out: &[Diagnostic]) -> usize {
        left_out.iter().filter(|it| !it.is_withheld && self.has(it.place.path(), it.need_id.as_deref())).count()
    }

    /// How many files of documents are in scope, in whole or for some of their needs or diagnostics.
    pub fn count_files(&self, diagnostics: &[Diagnostic]) -> usize {
        let mut files: FxHashSet<&str> = document_paths(self.corpus).filter(|path| self.has(path, None)).collect();
        let citing = self.asked.citing.iter().chain(self.changed.iter().flat_map(|(changed, _)| &changed.citing));
        files.extend(citing.filter(|(path, id)| self.has(path, Some(id))).map(|(path, _)| *path));
        files.extend(
            diagnostics.iter().map(|it| it.place.path()).filter(|path| self.asked.documents.contains_key(path)),
        );
        files.len()
    }
}

/// Some files, and the needs that cite any of them.
struct ReportedFiles<'a> {
    includes: Box<dyn Fn(&str) -> bool + Sync + 'a>,
    /// The answers of `includes` for the files of documents, which are asked about again and again.
    documents: FxHashMap<&'a str, bool>,
    /// The file and ID of each need that is reached only through the code that it cites.
    citing: FxHashSet<(&'a str, &'a str)>,
}

impl<'a> ReportedFiles<'a> {
    fn new(corpus: &'a Corpus, includes: impl Fn(&str) -> bool + Sync + 'a, cites: impl Fn(&Need) -> bool) -> Self {
        let documents = document_paths(corpus).map(|path| (path, includes(path))).collect();
        let mut reach = Self { includes: Box::new(includes), documents, citing: FxHashSet::default() };
        let needs = corpus.projects.iter().flat_map(|project| &project.needs.local);
        reach.citing = needs
            .filter(|need| !reach.has(need.place.path(), None) && cites(need))
            .map(|need| (need.place.path(), need.id.as_str()))
            .collect();
        reach
    }

    fn has(&self, path: &str, need_id: Option<&str>) -> bool {
        self.documents.get(path).copied().unwrap_or_else(|| (self.includes)(path))
            || need_id.is_some_and(|id| self.citing.contains(&(path, id)))
    }
}

pub fn place_and_id(need: &Need) -> (&str, u32, &str) {
    (need.place.path(), need.place.span.start, &need.id)
}

pub fn document_paths(corpus: &Corpus) -> impl Iterator<Item = &str> {
    let documents = corpus.projects.iter().flat_map(|project| &project.documents);
    documents.flat_map(|document| &document.tree.files).map(|file| file.path.as_str())
}
