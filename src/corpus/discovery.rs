//! Sorts files into Sphinx projects and the rest, without reading a document.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Workspace, markdown};
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::{Note, Problem};
use crate::files::{Files, paths};

const CONF: &str = "conf.py";

/// A project before its documents are read.
#[derive(Default)]
pub struct Plan {
    pub sphinx: SphinxConfig,
    /// Each as name and path, in the order that Sphinx reads them.
    pub documents: Vec<(String, String)>,
    pub foreign_documents: Vec<(String, String)>,
    /// The directives that `add_object_type` makes.
    pub object_types: Vec<String>,
    pub problems: Vec<Problem>,
    pub note: Option<Note>,
}

pub struct Discovery {
    pub plans: Vec<Plan>,
    /// The RST files outside any Sphinx project, and the Markdown files there that may hold a need.
    pub loose: Vec<String>,
    /// The files in `searched` that are not ignored, sorted.
    pub listing: Vec<String>,
    pub searched: Vec<String>,
    /// Only the Sphinx projects around the PATHs were searched.
    pub is_narrowed: bool,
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
        let within = within.filter(|found| found.is_all_for(workspace));
        within.map_or_else(|| Self::of_all(workspace), |found| Self { is_narrowed: true, ..found })
    }

    pub fn of_all(workspace: &Workspace) -> Self {
        Self::of(workspace, workspace.files.all().into_iter().map(str::to_owned).collect(), workspace.trees.clone())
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
            .filter_map(|conf| {
                let beside = listed_in(paths::parent(conf), &kept);
                Some(Plan::of_sphinx(files, SphinxConfig::read(files, conf, &workspace.settings, beside)?, beside))
            })
            .collect();
        let source_folders = FolderSet::new(plans.iter().flat_map(|plan| plan.sphinx.folders()).map(|(it, _)| it));
        let is_loose = |path: &&String| {
            (path.ends_with(".rst") || markdown::has_markdown_suffix(path))
                && !selection.is_excluded_by_glob(path)
                && !source_folders.holds(files, path)
        };
        let loose = Vec::from_iter(listing.iter().filter(is_loose).cloned());
        let loose =
            loose.into_par_iter().filter(|it| it.ends_with(".rst") || markdown::may_hold_need(files, it)).collect();
        Self { plans, loose, listing, searched, is_narrowed: false }
    }

    fn is_all_for(&self, workspace: &Workspace) -> bool {
        let around =
            FolderSet::new(self.plans.iter().filter_map(|it| it.sphinx.conf_path.as_deref()).map(paths::parent));
        self.loose.is_empty() && workspace.selection.places().all(|place| around.holds(&workspace.files, place))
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
        let mut plan = Plan { sphinx, ..Plan::default() };
        plan.documents = documents.iter().map(|path| (plan.name_of(files, path), path.clone())).collect();
        plan.documents.sort_unstable();
        plan
    }
}

impl Plan {
    /// `beside` lists the files in the folder of `conf.py`.
    fn of_sphinx(files: &Files, mut sphinx: SphinxConfig, beside: &[&str]) -> Self {
        let (mut documents, mut foreign_documents, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        let mut paths = Vec::new();
        for (folder, at) in sphinx.folders() {
            let walked = sphinx.sources.list(files, folder, at);
            paths.extend(walked.files);
            problems.extend(walked.failures.iter().map(|(path, error)| Problem::unread(files, path, error)));
        }
        // One source folder may lie inside another.
        paths.sort_unstable();
        paths.dedup();
        let note = markdown::settle_unclaimed(files, &mut sphinx, &paths);
        for path in &paths {
            let Some(rest) = sphinx.seen_as(files, path) else { continue };
            let Some((name, is_rst)) = sphinx.sources.docname(&rest) else { continue };
            let is_read = is_rst || sphinx.sources.is_myst(path);
            if is_read { &mut documents } else { &mut foreign_documents }.push((name.to_owned(), path.clone()));
        }
        documents.sort_unstable();
        // Sphinx falls back on the name that the root document had by default in its early versions.
        let has = |name: &str| documents.iter().chain(&foreign_documents).any(|(it, _)| it == name);
        if sphinx.sources.root_doc == "index" && !has("index") && has("contents") {
            sphinx.sources.root_doc = "contents".to_owned();
        }
        Self { object_types: sphinx.object_types(files, beside), sphinx, documents, foreign_documents, problems, note }
    }

    /// Whether a path lies in a source folder, excluded or not.
    pub fn holds(&self, files: &Files, path: &str) -> bool {
        self.sphinx.seen_as(files, path).is_some()
    }

    /// The name that any file would have as a document of this project.
    pub fn name_of(&self, files: &Files, path: &str) -> String {
        let rest = self.sphinx.seen_as(files, path).unwrap_or(path.into());
        let name = self.sphinx.sources.docname(&rest).map(|(name, _)| name);
        name.or(rest.strip_suffix(".md")).unwrap_or(&rest).to_owned()
    }
}

/// Folders that are asked about many paths, at a cost that does not grow with their number.
struct FolderSet<'a> {
    named: FxHashSet<&'a str>,
    /// Those that lie above the root, and so hold paths that do not start with them.
    above_root: Vec<&'a str>,
}

impl<'a> FolderSet<'a> {
    fn new(folders: impl Iterator<Item = &'a str>) -> Self {
        let (above_root, named): (Vec<_>, Vec<_>) = folders.partition(|folder| paths::file_name(folder) == "..");
        Self { named: named.into_iter().collect(), above_root }
    }

    fn holds(&self, files: &Files, path: &str) -> bool {
        let starts = path.match_indices('/').map(|(end, _)| &path[..end]).chain(["", path]);
        let mut candidates = starts.filter(|it| self.named.contains(it)).chain(self.above_root.iter().copied());
        candidates.any(|folder| files.below(folder, path).is_some())
    }
}

/// The part of a sorted listing that a folder may hold.
fn listed_in<'a>(folder: &str, listing: &'a [&'a str]) -> &'a [&'a str] {
    if matches!(paths::file_name(folder), "" | "..") {
        return listing;
    }
    let start = format!("{folder}/");
    let rest = &listing[listing.partition_point(|path| **path < *start)..];
    &rest[..rest.partition_point(|path| path.starts_with(&start))]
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
    let indexes = listing.iter().filter(|it| matches!(paths::file_name(it), "index.rst" | "index.md"));
    all.extend(indexes.map(|it| files.join(paths::parent(it), CONF)).filter(|it| files.is_file(it)));
    all.extend(workspace.settings.sphinx.iter().map(|it| files.join("", &it.conf)));
    // Excluding `*.py` must not hide a project, but excluding its folder does.
    all.retain(|conf| selection.force || !selection.is_excluded_by_glob(&files.join(paths::parent(conf), "conf")));
    all.sort_unstable();
    all.dedup();
    all
}
