//! Sorts files into Sphinx projects and the rest, without reading a document.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Workspace;
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::Problem;
use crate::files::{Files, paths};

const CONF: &str = "conf.py";

/// A project before its documents are read.
pub struct Plan {
    pub sphinx: SphinxConfig,
    /// Each as name and path, in the order that Sphinx reads them.
    pub documents: Vec<(String, String)>,
    pub foreign_documents: Vec<(String, String)>,
    pub problems: Vec<Problem>,
}

pub struct Discovery {
    pub plans: Vec<Plan>,
    /// The RST files outside any Sphinx project.
    pub loose: Vec<String>,
    /// The files in `searched` that are not ignored, sorted.
    pub listing: Vec<String>,
    pub searched: Vec<String>,
}

impl Discovery {
    pub fn run(workspace: &Workspace) -> Self {
        let files = &workspace.files;
        // PATHs inside Sphinx projects spare us the rest of the repository.
        let around: Option<BTreeSet<String>> =
            workspace.selection.places().map(|it| conf_folder_above(files, it)).collect();
        let within = around
            .map(Vec::from_iter)
            .filter(|folders| workspace.settings.sphinx.is_empty() && *folders != workspace.trees)
            .map(|folders| Self::of(workspace, files.list(&folders), folders));
        within.filter(|found| found.is_all_for(workspace)).unwrap_or_else(|| {
            Self::of(workspace, files.all().into_iter().map(str::to_owned).collect(), workspace.trees.clone())
        })
    }

    fn of(workspace: &Workspace, mut listing: Vec<String>, mut searched: Vec<String>) -> Self {
        let (files, selection) = (&workspace.files, &workspace.selection);
        // A PATH is linted even if git ignores it as a whole.
        let has_listed = |folder: &&String| listing.iter().any(|path| files.below(folder, path).is_some());
        let unlisted: Vec<String> = selection.folders.iter().filter(|it| !has_listed(it)).cloned().collect();
        listing.extend(files.list(&unlisted));
        listing.extend(selection.files.iter().filter(|path| files.entry(path).is_ok()).cloned());
        searched.extend(unlisted);
        listing.sort_unstable();
        listing.dedup();

        let kept: Vec<&str> = listing.iter().map(String::as_str).collect();
        let plans: Vec<Plan> = conf_paths(workspace, &kept)
            .par_iter()
            .filter_map(|conf| SphinxConfig::read(files, conf, &workspace.settings, &kept))
            .map(|sphinx| Plan::of_sphinx(files, sphinx))
            .collect();
        let is_loose = |path: &&String| {
            path.ends_with(".rst")
                && !selection.is_excluded_by_glob(path)
                && !plans.iter().any(|plan| plan.holds(files, path))
        };
        let loose = listing.iter().filter(is_loose).cloned().collect();
        Self { plans, loose, listing, searched }
    }

    fn is_all_for(&self, workspace: &Workspace) -> bool {
        let held = |place| self.plans.iter().any(|plan| plan.is_around(&workspace.files, place));
        self.loose.is_empty() && workspace.selection.places().all(held)
    }

    pub fn is_listed(&self, path: &str) -> bool {
        self.listing.binary_search_by(|it| it.as_str().cmp(path)).is_ok()
    }

    /// The project of the files outside any Sphinx project.
    pub fn plain_plan(&self, workspace: &Workspace, documents: &[String]) -> Plan {
        let files = &workspace.files;
        let holds_any = |folder: &str| {
            documents.iter().chain(&workspace.selection.files).any(|path| files.below(folder, path).is_some())
        };
        let ubprojects = self.listing.iter().filter(|it| paths::file_name(it) == "ubproject.toml");
        let ubproject = ubprojects.filter(|it| holds_any(paths::parent(it))).min_by_key(|it| it.len());
        let tree = workspace.trees.iter().find(|tree| holds_any(tree)).map_or("", String::as_str);
        let folder = if files.is_file(tree) { paths::parent(tree) } else { tree };
        let sphinx = SphinxConfig::plain(files, folder, ubproject.map(String::as_str), &workspace.settings);
        let mut plan = Plan { sphinx, documents: Vec::new(), foreign_documents: Vec::new(), problems: Vec::new() };
        plan.documents = documents.iter().map(|path| (plan.name_of(files, path), path.clone())).collect();
        plan.documents.sort_unstable();
        plan
    }
}

impl Plan {
    fn of_sphinx(files: &Files, sphinx: SphinxConfig) -> Self {
        let walked = sphinx.sources.list(files, &sphinx.source_folder);
        let (mut documents, mut foreign_documents) = (Vec::new(), Vec::new());
        for path in &walked.files {
            let Some(rest) = files.below(&sphinx.source_folder, path) else { continue };
            let Some((name, is_rst)) = sphinx.sources.docname(&rest) else { continue };
            if is_rst { &mut documents } else { &mut foreign_documents }.push((name.to_owned(), path.clone()));
        }
        documents.sort_unstable();
        let problems = walked.failures.iter().map(|(path, error)| Problem::unread(files, path, error)).collect();
        Self { sphinx, documents, foreign_documents, problems }
    }

    /// Whether a path lies in the source folder, excluded or not.
    pub fn holds(&self, files: &Files, path: &str) -> bool {
        files.below(&self.sphinx.source_folder, path).is_some()
    }

    fn is_around(&self, files: &Files, path: &str) -> bool {
        self.sphinx.conf_path.as_ref().is_some_and(|conf| files.below(paths::parent(conf), path).is_some())
    }

    /// The name that any file would have as a document of this project.
    pub fn name_of(&self, files: &Files, path: &str) -> String {
        let rest = files.below(&self.sphinx.source_folder, path).unwrap_or(path.into());
        self.sphinx.sources.docname(&rest).map_or(&*rest, |(name, _)| name).to_owned()
    }
}

fn conf_folder_above(files: &Files, folder: &str) -> Option<String> {
    let above = |folder: &String| Some(files.join(folder, "..")).filter(|it| it != folder && files.entry(it).is_ok());
    std::iter::successors(Some(folder.to_owned()), above).find(|it| files.is_file(&files.join(it, CONF)))
}

fn conf_paths(workspace: &Workspace, listing: &[&str]) -> Vec<String> {
    let (files, selection) = (&workspace.files, &workspace.selection);
    let mut all: Vec<String> =
        listing.iter().filter(|it| paths::file_name(it) == CONF).map(|it| it.to_string()).collect();
    // One that is a link, or is generated and ignored, is not listed.
    let indexes = listing.iter().filter(|it| paths::file_name(it) == "index.rst");
    all.extend(indexes.map(|it| files.join(paths::parent(it), CONF)).filter(|it| files.is_file(it)));
    all.extend(workspace.settings.sphinx.iter().map(|it| files.join("", &it.conf)));
    // Excluding `*.py` must not hide a project, but excluding its folder does.
    all.retain(|conf| selection.force || !selection.is_excluded_by_glob(&files.join(paths::parent(conf), "conf")));
    all.sort_unstable();
    all.dedup();
    all
}
