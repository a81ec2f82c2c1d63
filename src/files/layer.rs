//! Another state of some files, such as that of a commit, laid over the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// What stands at a path in place of what the disk has.
#[derive(Clone, Debug, PartialEq)]
pub enum Replacement {
    File(Blob),
    /// With its target as written.
    Link(PathBuf),
}

/// The content of a file. It stays in a temporary file until it is read, because a commit may differ by gigabytes.
#[derive(Clone, Debug)]
pub struct Blob {
    /// Git's ID of the content.
    pub(super) object: String,
    pub(super) store: Arc<Mutex<File>>,
    pub(super) start: u64,
    pub(super) size: u64,
}

impl Blob {
    pub(super) fn read(&self) -> io::Result<Vec<u8>> {
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; self.size as usize];
        store.seek(SeekFrom::Start(self.start))?;
        store.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        self.object == other.object
    }
}

/// Paths are absolute, and no folder in them is a link.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    versions: BTreeMap<PathBuf, Replacement>,
    /// Files and folders of the disk that count as not there. A version shows even so.
    hidden: BTreeSet<PathBuf>,
}

impl Layer {
    pub fn put(&mut self, path: PathBuf, version: Replacement) {
        self.versions.insert(path, version);
    }

    pub fn hide(&mut self, path: PathBuf) {
        self.hidden.insert(path);
    }

    pub fn is_empty(&self) -> bool {
        self.versions.is_empty() && self.hidden.is_empty()
    }

    /// The paths at which two layers over one disk show different things.
    pub fn differences<'a>(&'a self, other: &'a Self) -> BTreeSet<&'a Path> {
        let state =
            |layer: &'a Self, path: &Path| (layer.version(path), layer.version(path).is_none() && layer.hides(path));
        let paths = [self, other].into_iter().flat_map(|layer| layer.versions.keys().chain(&layer.hidden));
        paths.map(PathBuf::as_path).filter(|path| state(self, path) != state(other, path)).collect()
    }

    pub(super) fn version(&self, path: &Path) -> Option<&Replacement> {
        self.versions.get(path)
    }

    pub(super) fn hides(&self, path: &Path) -> bool {
        !self.hidden.is_empty() && path.ancestors().any(|above| self.hidden.contains(above))
    }

    pub(super) fn hides_any_in(&self, folder: &Path) -> bool {
        self.hidden.range(folder.to_owned()..).next().is_some_and(|first| first.starts_with(folder))
    }

    pub(super) fn versions_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a Replacement)> {
        self.versions
            .range::<Path, _>((Bound::Included(folder), Bound::Unbounded))
            .take_while(move |(path, _)| path.starts_with(folder))
    }
}
