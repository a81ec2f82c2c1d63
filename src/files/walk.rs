//! Lists the files under a folder, without virtual environments and build output.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::{DirEntry, WalkBuilder};
use rustc_hash::FxHashSet;

use super::{Entry, Files, ReadError, paths};

/// Folders that tools make.
const TOOL_FOLDERS: &[&str] =
    &[".git", ".hg", ".svn", ".nox", ".tox", ".venv", "_build", "__pycache__", "node_modules", "site-packages"];

/// Files by which a folder of any name says that a tool made it.
const TOOL_MARKERS: &[&str] = &["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", ".buildinfo"];

/// `build` and `dist` are output beside one of these. Elsewhere they may well hold documents.
const PYTHON_MANIFESTS: &[&str] = &["pyproject.toml", "setup.py"];

/// Decides by its path from the start of a walk whether a file or folder is left out.
type Skip = Box<dyn Fn(&str) -> bool + Send + Sync>;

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
        let mut files: Vec<String> =
            folders.iter().flat_map(|it| self.walk(it, true, Box::new(|_| false)).files).collect();
        files.sort_unstable();
        files.dedup();
        files
    }

    /// The files under a folder as Sphinx meets them: whatever git ignores, and through links.
    pub fn list_through_links(&self, folder: &str, skip: impl Fn(&str) -> bool + Send + Sync + 'static) -> Walked {
        self.walk(folder, false, Box::new(skip))
    }

    fn walk(&self, folder: &str, as_git: bool, skip: Skip) -> Walked {
        let mut walked = Walked { files: self.overlay_under(folder, &skip), failures: Vec::new() };
        if let (Some(root), Ok((_, Entry::Folder))) = (&self.root, self.find(folder)) {
            let start = self.absolute(folder);
            let mut builder = WalkBuilder::new(&start);
            builder
                .standard_filters(false)
                .follow_links(true)
                .sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()));
            // A tracked file counts even where a pattern would ignore it.
            if as_git && self.tracked.is_none() {
                let in_git = start.ancestors().any(|above| above.join(".git").exists());
                builder.git_ignore(true).git_exclude(in_git).git_global(in_git).require_git(in_git);
                builder.parents(in_git || (start != *root && start.starts_with(root))).current_dir(root);
            }
            let refused = Arc::new(Mutex::default());
            let (root, allowed) = (root.clone(), self.allowed.clone());
            let links = Links { root, allowed, as_git, followed: Mutex::default(), refused: Arc::clone(&refused) };
            builder.filter_entry(move |entry| {
                let rest = paths::with_slashes(entry.path().strip_prefix(&start).unwrap_or(entry.path()));
                !skip(&rest) && !is_tool_folder_on_disk(entry) && (!entry.path_is_symlink() || links.follow(entry))
            });
            builder.build().for_each(|found| self.record(found, &mut walked));
            let refused = refused.lock().unwrap_or_else(PoisonError::into_inner);
            let refused = refused.iter().map(|link| self.relative(link)).filter(|link| self.is_known(link));
            walked.failures.extend(refused.map(|link| (link, ReadError::OutsideRoot)));
        }
        walked.files.sort_unstable();
        walked.files.dedup();
        walked
    }

    fn record(&self, found: Result<DirEntry, ignore::Error>, walked: &mut Walked) {
        match found {
            Ok(entry) if is_folder(&entry) => {}
            Ok(entry) => {
                let path = self.relative(entry.path());
                // Git knows a file in a linked folder only by its real path.
                if self.is_known(&path) || (!entry.path_is_symlink() && self.find(&path) != Err(ReadError::NotFound)) {
                    walked.files.push(path);
                }
            }
            // Loops and dangling links hold nothing, so only a refusal can hide a file.
            Err(ignore::Error::WithPath { path, err }) => {
                if let Some(cause) = err.io_error().filter(|it| it.kind() == std::io::ErrorKind::PermissionDenied) {
                    walked.failures.push((self.relative(&path), ReadError::Io(cause.kind().to_string())));
                }
            }
            Err(_) => {}
        }
    }

    fn is_known(&self, path: &str) -> bool {
        !self.absent.contains(path) && self.tracked.as_ref().is_none_or(|tracked| tracked.contains(path))
    }

    fn overlay_under(&self, folder: &str, skip: &Skip) -> Vec<String> {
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

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn is_tool_folder_on_disk(entry: &DirEntry) -> bool {
    is_folder(entry) && is_tool_folder(&entry.file_name().to_string_lossy(), |name| entry.path().join(name).exists())
}

/// `holds` takes a path from the folder.
fn is_tool_folder(name: &str, holds: impl Fn(&str) -> bool) -> bool {
    TOOL_FOLDERS.contains(&name)
        || name.ends_with(".egg-info")
        || TOOL_MARKERS.iter().any(|marker| holds(marker))
        || (matches!(name, "build" | "dist") && PYTHON_MANIFESTS.iter().any(|it| holds(&format!("../{it}"))))
}

/// Which symbolic links one walk follows.
struct Links {
    root: PathBuf,
    allowed: Vec<PathBuf>,
    as_git: bool,
    followed: Mutex<FxHashSet<PathBuf>>,
    /// Links to folders that may not be opened.
    refused: Arc<Mutex<Vec<PathBuf>>>,
}

impl Links {
    fn follow(&self, entry: &DirEntry) -> bool {
        let holder = entry.path().parent().map(Path::canonicalize);
        let (Ok(target), Some(Ok(holder))) = (entry.path().canonicalize(), holder) else { return false };
        let in_root = target.starts_with(&self.root);
        if in_root && self.as_git {
            return false;
        }
        // A file that may not be opened is listed, so that reading it says why.
        if !is_folder(entry) {
            return true;
        }
        if holder.starts_with(&target) {
            return false;
        }
        if !in_root && !self.allowed.iter().any(|folder| target.starts_with(folder)) {
            self.refused.lock().unwrap_or_else(PoisonError::into_inner).push(entry.path().to_owned());
            return false;
        }
        // Once for each link: folders that each link twice to the next would double the walk at every step.
        self.followed.lock().unwrap_or_else(PoisonError::into_inner).insert(holder.join(entry.file_name()))
    }
}
