//! What git's index holds, which is what the next commit will hold.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::text;
use crate::error::Error;

pub(super) const LINK_MODE: &str = "120000";
pub(super) const SUBMODULE_MODE: &str = "160000";
/// How `git ls-files -t` marks a file that a sparse checkout leaves out.
const SKIPPED: &str = "S";

/// The index of a repository and those of its submodules. Paths are absolute.
#[derive(Debug, Default)]
pub struct GitIndex {
    pub top: PathBuf,
    /// The files, and the folders above them.
    held: FxHashSet<PathBuf>,
    pub links: Vec<PathBuf>,
    /// The outermost submodules that are checked out, each with the commit that the index has for it.
    pub submodules: Vec<(PathBuf, String)>,
    /// Files that a sparse checkout leaves out, and submodules that are not initialised.
    pub not_checked_out: BTreeSet<PathBuf>,
}

impl GitIndex {
    /// Of the repository that holds `root`.
    pub fn read(root: &Path) -> Result<Self, Error> {
        let mut index = Self::default();
        let read = super::top(root).ok_or(io::Error::other("it is not in a git repository")).and_then(|top| {
            index.submodules = index.add_repository(&top)?;
            index.top = top;
            Ok(index)
        });
        read.map_err(|cause| {
            let reason = format!("git cannot list the tracked files of {}: {cause}", root.display());
            Error::refused(reason, "Run this inside a git repository.")
        })
    }

    /// Returns its submodules.
    fn add_repository(&mut self, top: &Path) -> io::Result<Vec<(PathBuf, String)>> {
        let mut submodules = Vec::new();
        // Each entry is `MARK MODE OBJECT STAGE`, a tab and the path.
        for entry in text(top, &["ls-files", "-z", "-t", "--stage"])?.split_terminator('\0') {
            let Some((facts, path)) = entry.split_once('\t') else { continue };
            let mut facts = facts.split(' ');
            let (Some(mark), Some(mode), Some(object)) = (facts.next(), facts.next(), facts.next()) else { continue };
            let path = top.join(path);
            if mode == SUBMODULE_MODE && path.join(".git").exists() {
                self.add_repository(&path)?;
                submodules.push((path, object.to_owned()));
            } else if mode == SUBMODULE_MODE || (mark == SKIPPED && path.symlink_metadata().is_err()) {
                self.not_checked_out.insert(path);
            } else {
                self.links.extend((mode == LINK_MODE).then(|| path.clone()));
                self.hold(path);
            }
        }
        Ok(submodules)
    }

    fn hold(&mut self, file: PathBuf) {
        for folder in file.ancestors().skip(1) {
            if self.holds(folder) {
                break;
            }
            self.held.insert(folder.to_owned());
        }
        self.held.insert(file);
    }

    /// Whether git tracks this file, or one in this folder.
    pub fn holds(&self, path: &Path) -> bool {
        self.held.contains(path)
    }

    /// Whether the commit has, or may have, a file that is not on disk.
    pub fn is_not_checked_out(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.not_checked_out.contains(above))
    }

    /// The files under `root` whose content on disk is not the one that is staged.
    pub fn unstaged(root: &Path) -> Vec<String> {
        let arguments = ["diff", "--name-only", "-z", "--no-renames", "--relative", "--ignore-submodules=all"];
        text(root, &arguments).unwrap_or_default().split_terminator('\0').map(str::to_owned).collect()
    }
}
