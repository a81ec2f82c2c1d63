//! Lists the files under a folder, without virtual environments, build output and other worktrees.

use std::cell::LazyCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use rustc_hash::FxHashSet;

use super::find::Occupant;
use super::{Entry, Files, ReadError, git, paths};

/// Folders that tools make.
const TOOL_FOLDERS: &[&str] =
    &[".git", ".hg", ".svn", ".nox", ".tox", ".venv", "_build", "__pycache__", "node_modules", "site-packages"];

/// Files by which a folder of any name says that a tool made it.
const TOOL_MARKERS: &[&str] = &["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", ".buildinfo"];

/// `build` and `dist` are output beside one of these. Elsewhere they may well hold documents.
const PYTHON_MANIFESTS: &[&str] = &["pyproject.toml", "setup.py"];

/// The files that a walk found, and the folders that it could not enter.
#[derive(Default)]
pub struct Walked {
    pub files: Vec<String>,
    pub failures: Vec<(String, ReadError)>,
}

impl Files {
    /// The files under some folders that git does not ignore, sorted. A link to something in the root is left out,
    /// as that is listed under its own name.
    pub fn list(&self, folders: &[String]) -> Vec<String> {
        let mut files: Vec<String> = folders.iter().flat_map(|it| self.walk(it, true, &|_| false).files).collect();
        files.sort_unstable();
        files.dedup();
        files
    }

    /// The files under a folder as Sphinx meets them: whatever git ignores, and through links. `skip` decides by its
    /// path from the folder whether a file or folder is left out.
    pub fn list_through_links(&self, folder: &str, skip: impl Fn(&str) -> bool) -> Walked {
        let mut walked = self.walk(folder, false, &skip);
        // Build tools leave such links, as Bazel does with `bazel-bin`.
        walked.failures.retain(|(path, error)| *error != ReadError::OutsideRoot || !self.is_ignored(path));
        walked
    }

    /// Whether git ignores a file or a folder above it. A file that it tracks is never ignored.
    pub fn is_ignored(&self, path: &str) -> bool {
        self.ignore_test().is_some_and(|mut is_ignored| is_ignored(self.absolute(path)))
    }

    /// The files that git ignores, whatever links lead to them.
    pub fn ignored_among<'a>(&self, mut paths: FxHashSet<&'a str>) -> FxHashSet<&'a str> {
        let Some(mut is_ignored) = self.ignore_test() else { return FxHashSet::default() };
        paths.retain(|path| is_ignored(paths::resolve(&self.absolute(path))));
        paths
    }

    /// It takes absolute paths, and reads each `.gitignore` once.
    fn ignore_test(&self) -> Option<impl FnMut(PathBuf) -> bool> {
        let root = self.root.as_ref()?;
        let top = git::top(root).unwrap_or_else(|| root.clone());
        let mut rules = self.ignore_rules(&top);
        Some(move |path: PathBuf| {
            path.strip_prefix(&top).is_ok_and(|rest| rules.matched(rest, path.is_dir()).is_ignore())
                && !self.index().is_some_and(|index| index.holds(&path))
        })
    }

    fn ignore_rules(&self, start: &Path) -> ignore::IncrementalIgnore {
        let root = self.absolute("");
        let in_git = start.ancestors().any(|above| above.join(".git").exists());
        let mut builder = WalkBuilder::new(start);
        builder.standard_filters(false).git_ignore(true).git_exclude(in_git).git_global(in_git).require_git(in_git);
        builder.parents(in_git || (start != root && start.starts_with(&root))).current_dir(root);
        builder.build_matchers().remove(0)
    }

    fn walk(&self, folder: &str, as_git: bool, skip: &dyn Fn(&str) -> bool) -> Walked {
        let walked = Walked { files: self.overlay_under(folder, skip), failures: Vec::new() };
        let Ok((real, Entry::Folder)) = self.find(folder) else { return walked };
        // A tracked file counts even where a pattern would ignore it.
        let ignored = (as_git && !self.is_tracked_only).then(|| self.ignore_rules(&self.absolute(folder)));
        let mut walk =
            Walk { files: self, start: folder, as_git, skip, ignored, followed: FxHashSet::default(), walked };
        walk.enter("", &real);
        let mut walked = walk.walked;
        walked.files.sort_unstable();
        walked.files.dedup();
        walked
    }

    fn overlay_under(&self, folder: &str, skip: &dyn Fn(&str) -> bool) -> Vec<String> {
        let is_listed = |path: &&String| {
            let Some(rest) = self.below(folder, path) else { return false };
            let left_out = |inner: &str| {
                let holds = |name: &str| self.overlay.contains_key(&paths::join(&paths::join(folder, inner), name));
                skip(inner) || is_tool_folder(paths::file_name(inner), holds)
            };
            !skip(&rest) && !rest.match_indices('/').any(|(end, _)| left_out(&rest[..end]))
        };
        self.overlay.keys().filter(is_listed).cloned().collect()
    }
}

/// `holds` takes a path from the folder.
fn is_tool_folder(name: &str, holds: impl Fn(&str) -> bool) -> bool {
    TOOL_FOLDERS.contains(&name)
        || name.ends_with(".egg-info")
        || TOOL_MARKERS.iter().any(|marker| holds(marker))
        || (matches!(name, "build" | "dist") && PYTHON_MANIFESTS.iter().any(|it| holds(&format!("../{it}"))))
}

struct Walk<'a> {
    files: &'a Files,
    start: &'a str,
    as_git: bool,
    skip: &'a dyn Fn(&str) -> bool,
    ignored: Option<ignore::IncrementalIgnore>,
    /// The links to folders that were followed.
    followed: FxHashSet<PathBuf>,
    walked: Walked,
}

impl Walk<'_> {
    /// `folder` counts from the start of the walk, and `real` is where it leads.
    fn enter(&mut self, folder: &str, real: &Path) {
        let occupants = match self.files.occupants_in(real) {
            Ok(occupants) => occupants,
            Err(error) => return self.fail(folder, ReadError::Io(error.kind().to_string())),
        };
        for (name, occupant) in occupants.iter() {
            let (real, name) = (|| real.join(name), name.to_string_lossy());
            let path = if folder.is_empty() { name.into_owned() } else { format!("{folder}/{name}") };
            if (self.skip)(&path) {
                continue;
            }
            match occupant {
                Occupant::File | Occupant::Special => self.record(&path),
                Occupant::Folder if self.is_wanted(&path, &real()) => self.enter(&path, &real()),
                Occupant::Folder => {}
                Occupant::Link(_) => self.follow(&path, real()),
            }
        }
    }

    fn follow(&mut self, path: &str, link: PathBuf) {
        let files = self.files;
        // Loops and dangling links hold nothing.
        let Ok(target) = files.resolve(&link) else { return };
        if self.as_git && target.starts_with(files.absolute("")) {
            return;
        }
        // A file that may not be opened is listed, so that reading it says why.
        if !matches!(files.occupant(&target), Ok(Occupant::Folder)) {
            return self.record(path);
        }
        if link.starts_with(&target) || !self.is_wanted(path, &target) {
            return;
        }
        if !files.may_open(&target) {
            return self.fail(path, ReadError::OutsideRoot);
        }
        // Once for each link: folders that each link twice to the next would double the walk at every step.
        if self.followed.insert(link) {
            self.enter(path, &target);
        }
    }

    fn is_wanted(&mut self, folder: &str, real: &Path) -> bool {
        let files = self.files;
        let listing = LazyCell::new(|| files.may_open(real).then(|| files.occupants_in(real).ok()).flatten());
        let holds = |name: &str| match &*listing {
            Some(listing) if !name.starts_with("../") => listing.contains_key(OsStr::new(name)),
            _ => files.occupant(&paths::extend(real.to_owned(), Path::new(name))).is_ok(),
        };
        // Git does not track `.git`, so a listing of what it tracks never shows one.
        let is_worktree = || (files.is_tracked_only || holds(".git")) && git::is_linked_worktree(real);
        !self.is_ignored(folder, true) && !is_tool_folder(paths::file_name(folder), holds) && !is_worktree()
    }

    fn is_ignored(&mut self, path: &str, is_folder: bool) -> bool {
        self.ignored.as_mut().is_some_and(|rules| rules.matched(path, is_folder).is_ignore())
    }

    fn record(&mut self, path: &str) {
        if !self.is_ignored(path, false) {
            self.walked.files.push(self.seen_from_root(path));
        }
    }

    fn fail(&mut self, path: &str, error: ReadError) {
        self.walked.failures.push((self.seen_from_root(path), error));
    }

    fn seen_from_root(&self, path: &str) -> String {
        match self.start {
            "" => path.to_owned(),
            start if paths::is_outside(start) || path.is_empty() => {
                self.files.relative(&paths::extend(self.files.absolute(start), Path::new(path)))
            }
            start => format!("{start}/{path}"),
        }
    }
}
