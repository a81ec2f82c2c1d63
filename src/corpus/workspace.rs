//! A project root with its configuration.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::selection::PathSelection;
use super::{Store, root};
use crate::config::settings::Settings;
use crate::config::tailoring::Tailoring;
use crate::error::{Error, Mistake};
use crate::files::{DiskCache, Entry, Files, ReadError, paths};
use crate::needs::{Need, ResultFiles};

const TAILORING_FOLDER: &str = ".pharaoh/project";

/// Where to look. Paths are as the user gave them.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// None means the working directory or, if that lies outside `project_root`, the root.
    pub paths: Vec<PathBuf>,
    pub project_root: Option<PathBuf>,
    pub config: Option<PathBuf>,
    pub tailoring: Option<PathBuf>,
    /// Text that stands in for a file, which need not exist.
    pub overlay: Vec<(PathBuf, String)>,
    /// The commit to read in place of the working tree and the overlay.
    pub commit: Option<String>,
    /// Treat files that git does not track as absent.
    pub tracked_only: bool,
    /// Read each file in `paths` as a document, even one that is excluded.
    pub force: bool,
    /// JUnit XML files to read in place of the configured ones.
    pub test_results: Vec<PathBuf>,
    /// Loads with these options, or with a clone of them, parse only the files that have changed since the last.
    pub store: Arc<Store>,
    /// Keep the facts about code on disk, for the next process.
    pub caches_facts: bool,
}

impl LoadOptions {
    /// The same project as it was at a commit.
    pub fn at(&self, commit: &str) -> Self {
        Self { commit: Some(commit.to_owned()), ..self.clone() }
    }
}

/// A project root with its configuration, before any document is read.
#[derive(Clone, Debug)]
pub struct Workspace {
    /// Absolute, with links resolved.
    pub root: PathBuf,
    pub files: Arc<Files>,
    pub settings: Settings,
    pub tailoring: Arc<Tailoring>,
    pub tailoring_folder: String,
    pub test_results: ResultFiles,
    pub(super) store: Arc<Store>,
    pub(super) selection: PathSelection,
    /// The folders to search for documents.
    pub(super) trees: Vec<String>,
}

impl Workspace {
    pub fn open(options: &LoadOptions) -> Result<Self, Error> {
        Self::open_with(options, Files::on_disk)
    }

    /// The same project as it was at a commit. `options` are those that this one was opened with.
    pub fn at(&self, commit: &str, options: &LoadOptions) -> Result<Self, Error> {
        Self::open_with(&options.at(commit), |_| self.files.on_same_disk())
    }

    fn open_with(options: &LoadOptions, files_of_root: impl FnOnce(PathBuf) -> Files) -> Result<Self, Error> {
        let here = existing(Path::new("."))?;
        let given_root = options.project_root.as_deref().map(existing_folder).transpose()?;
        let mut targets = targets(options)?;
        if targets.is_empty() {
            targets.push(given_root.clone().filter(|root| !here.starts_with(root)).unwrap_or_else(|| here.clone()));
        }
        let marked_root = given_root.or_else(|| root::marked_root(&targets[0]).map(Path::to_owned));
        let root = marked_root.clone().unwrap_or(here);

        let mut files = files_of_root(root.clone());
        for (path, text) in options.overlay.iter().filter(|_| options.commit.is_none()) {
            files.add_overlay(files.relative(&locate(path)), text.clone());
        }
        if options.tracked_only {
            files.show_tracked()?;
        }
        if let Some(commit) = &options.commit {
            files.show_commit(commit)?;
        }
        let trees = open_trees(&mut files, &targets, marked_root.is_some());
        let config = options.config.as_deref().map(existing).transpose()?.map(|path| files.relative(&path));
        let tailoring =
            options.tailoring.as_deref().map(existing_folder).transpose()?.map(|path| files.relative(&path));
        config.iter().chain(&tailoring).for_each(|path| files.allow(path));
        let targets = targets.iter().map(|path| files.relative(path)).collect();

        let mut workspace = Self::assemble(files, trees, targets, config.as_deref(), tailoring)?;
        workspace.selection.force = options.force;
        workspace.store = Arc::clone(&options.store);
        if let Some(cache) = options.caches_facts.then(|| DiskCache::of_repository(&root)).flatten() {
            options.store.facts.keep_on_disk(cache);
        }
        workspace.test_results = match options.commit {
            Some(_) => ResultFiles::Ignored,
            None => ResultFiles::from_flags(options.test_results.clone()),
        };
        Ok(workspace)
    }

    /// Files by their path from the root, a `creqlint.toml` or `conf.py` among them if wanted.
    pub fn in_memory(files: impl IntoIterator<Item = (String, String)>) -> Result<Self, Error> {
        Self::assemble(Files::in_memory(files), vec![String::new()], vec![String::new()], None, None)
    }

    fn assemble(
        mut files: Files,
        trees: Vec<String>,
        targets: Vec<String>,
        config: Option<&str>,
        tailoring_folder: Option<String>,
    ) -> Result<Self, Error> {
        let settings = read_settings(&files, config)?;
        for folder in &settings.allow_folders {
            files.allow(&files.join("", folder));
        }
        check_sphinx_projects(&files, &settings)?;
        settings.globs(&["sources"], &settings.sources)?;
        settings.globs(&["trace", "exclude"], &settings.trace.exclude)?;
        files.set_trees(trees.clone());
        let (folders, named) = targets.into_iter().partition(|path| files.entry(path) == Ok(Entry::Folder));
        let selection = PathSelection::new(folders, named, &settings)?;
        let tailoring_folder = tailoring_folder.unwrap_or_else(|| TAILORING_FOLDER.to_owned());
        let tailoring = Arc::new(Tailoring::read(&files, &tailoring_folder));
        Ok(Self {
            root: files.absolute(""),
            files: Arc::new(files),
            settings,
            tailoring,
            tailoring_folder,
            test_results: ResultFiles::Configured,
            store: Arc::default(),
            selection,
            trees,
        })
    }

    /// Whether a file, by its path from the root, is among those to report on.
    pub fn is_selected(&self, path: &str) -> bool {
        (self.selection.covers(&self.files, path) || self.selection.companions.contains(path))
            && !self.is_excluded(path)
    }

    /// Whether no PATH narrows the run.
    pub fn covers_root(&self) -> bool {
        self.selection.covers(&self.files, "")
    }

    /// Whether our globs or git leave a file out, whatever the PATHs.
    pub fn is_excluded(&self, path: &str) -> bool {
        self.selection.is_excluded(path)
    }

    /// Whether a need is reported on: for the file that holds it, or for one that it cites.
    pub fn selects_need(&self, need: &Need) -> bool {
        let cites_a_path = || need.ties().any(|it| self.selection.covers(&self.files, &it.source.path));
        self.is_selected(need.place.path()) || (cites_a_path() && !self.is_excluded(need.place.path()))
    }
}

fn existing(path: &Path) -> Result<PathBuf, Error> {
    path.canonicalize().map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => Error::PathNotFound(path.to_owned()),
        _ => Error::io(path, error),
    })
}

fn existing_folder(path: &Path) -> Result<PathBuf, Error> {
    let found = existing(path)?;
    if found.is_dir() { Ok(found) } else { Err(Error::io(path, std::io::ErrorKind::NotADirectory.into())) }
}

/// The absolute path. A file that is a link keeps its own name, under which it is a document.
fn locate(path: &Path) -> PathBuf {
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) if !path.is_dir() => paths::resolve(folder).join(name),
        _ => paths::resolve(path),
    }
}

fn targets(options: &LoadOptions) -> Result<Vec<PathBuf>, Error> {
    let target = |path: &PathBuf| {
        let target = locate(path);
        match existing(path) {
            Err(error) if !options.overlay.iter().any(|(other, _)| locate(other).starts_with(&target)) => Err(error),
            _ => Ok(target),
        }
    };
    options.paths.iter().map(target).collect()
}

/// The folders that hold the PATHs with all that belongs to them. Those outside the root are opened for reading.
fn open_trees(files: &mut Files, targets: &[PathBuf], root_is_marked: bool) -> Vec<String> {
    let root = files.absolute("");
    let is_whole = root_is_marked || !root::is_common_ground(&root);
    let mut trees = Vec::new();
    for target in targets {
        let around = root::tree_around(target);
        let tree = match target.starts_with(&root) {
            true if root_is_marked || (is_whole && around.starts_with(&root)) => &root,
            _ if root::is_common_ground(around) => target,
            _ => around,
        };
        trees.push(files.relative(tree));
    }
    trees.sort_unstable();
    trees.dedup();
    trees.iter().for_each(|tree| files.allow(tree));
    trees
}

fn read_settings(files: &Files, given: Option<&str>) -> Result<Settings, Mistake> {
    for path in given.as_ref().map_or(Settings::FILE_NAMES.as_slice(), std::slice::from_ref) {
        match files.read(path) {
            Ok(file) if given.is_some() || Settings::are_in(&file) => return Settings::parse(&file),
            Err(error) if given.is_some() || (*path == Settings::FILE_NAMES[0] && error != ReadError::NotFound) => {
                let place = files.place_of_failure(path, &error);
                return Err(Mistake::new(place, format!("the configuration cannot be read: {error}")));
            }
            _ => {}
        }
    }
    Ok(Settings::default())
}

fn check_sphinx_projects(files: &Files, settings: &Settings) -> Result<(), Mistake> {
    for project in &settings.sphinx {
        for (key, path, what, wanted) in
            [("conf", &project.conf, "file", Entry::File), ("source", &project.source, "folder", Entry::Folder)]
        {
            if files.entry(&files.join("", path)) != Ok(wanted) {
                let place = settings.locate(&["sphinx", key, path]);
                return Err(Mistake::new(place, format!("the project has no {what} {path}")));
            }
        }
    }
    Ok(())
}
