//! Where a path leads: through links, through the layer, and past what git does not track.

use std::path::{Component, Path, PathBuf};
use std::sync::PoisonError;
use std::{fs, io};

use super::layer::Replacement;
use super::{Entry, Files, ReadError, paths};

/// As on Linux. More means a loop.
const MAX_LINKS: usize = 40;

/// What stands at a path, before a link is followed.
#[derive(Clone, Debug)]
pub(super) enum Occupant {
    File,
    Folder,
    Link(PathBuf),
    /// A device, a pipe or a socket.
    Special,
}

impl Occupant {
    pub fn on_disk(path: &Path, kind: fs::FileType) -> io::Result<Self> {
        Ok(match kind {
            _ if kind.is_file() => Self::File,
            _ if kind.is_dir() => Self::Folder,
            _ if kind.is_symlink() => Self::Link(fs::read_link(path)?),
            _ => Self::Special,
        })
    }
}

impl Files {
    /// Decides on the path with its links resolved, so that no link leads out of the root.
    pub(super) fn find(&self, path: &str) -> Result<(PathBuf, Entry), ReadError> {
        let Some(written) = self.on_disk_path(path) else {
            return Err(if paths::is_outside(path) { ReadError::OutsideRoot } else { ReadError::NotFound });
        };
        // Git's own data is refused below.
        if let Some(known) = self.find_directly(&written).filter(|_| !path.contains(".git")) {
            return known.map(|entry| (written, entry));
        }
        let real = match self.resolve(&written) {
            Ok(real) if self.may_open(&real) => real,
            // The same answer whether or not the file is there: a report must not tell what lies outside.
            Err(error) if self.may_open(&paths::resolve(&written)) => return Err(error.into()),
            _ => return Err(ReadError::OutsideRoot),
        };
        // It may hold credentials, and no document has a reason to show it.
        if self.root.iter().filter_map(|root| real.strip_prefix(root).ok()).flatten().any(|name| name == ".git") {
            return Err(ReadError::Io("it is git's own data".into()));
        }
        match self.occupant(&real)? {
            Occupant::File => Ok((real, Entry::File)),
            Occupant::Folder if self.is_emptied(&real) => Err(ReadError::NotFound),
            Occupant::Folder => Ok((real, Entry::Folder)),
            Occupant::Link(_) | Occupant::Special => Err(ReadError::NotRegular),
        }
    }

    /// The answer for a path with no link in it, where that is known already. To resolve a path takes a system call for
    /// each of its folders. Only a folder that may be opened is listed, and under its real path.
    fn find_directly(&self, path: &Path) -> Option<Result<Entry, ReadError>> {
        match self.listings.occupant(path) {
            Some(Occupant::File) => Some(Ok(Entry::File)),
            Some(Occupant::Folder) if !self.is_emptied(path) => Some(Ok(Entry::Folder)),
            Some(_) => None,
            None => {
                let is_real = |folder: &Path| self.root.as_deref() == Some(folder) || self.listings.has(folder);
                let first_unknown = path.ancestors().find(|it| it.parent().is_some_and(is_real))?;
                let is_missing = self.layer.versions_in(first_unknown).next().is_none()
                    && fs::symlink_metadata(first_unknown).is_err_and(|it| it.kind() == io::ErrorKind::NotFound);
                is_missing.then_some(Err(ReadError::NotFound))
            }
        }
    }

    pub(super) fn may_open(&self, real: &Path) -> bool {
        self.root.iter().chain(&self.allowed).any(|folder| real.starts_with(folder))
    }

    /// An absolute path with its links resolved.
    pub(super) fn resolve(&self, written: &Path) -> io::Result<PathBuf> {
        if self.layer.is_empty() {
            let real = self.resolve_on_disk(written)?;
            if !self.is_tracked_only || real == written {
                return Ok(real);
            }
        }
        // The system would follow links that the layer replaces, or that git does not track.
        let from_root = self.root.as_ref().and_then(|root| Some((root.clone(), written.strip_prefix(root).ok()?)));
        let (start, rest) = from_root.unwrap_or((PathBuf::new(), written));
        self.resolve_by_steps(start, rest, &mut 0)
    }

    fn resolve_on_disk(&self, path: &Path) -> io::Result<PathBuf> {
        let (folder, name) = match path.parent().zip(path.file_name()) {
            Some(parts) if fs::symlink_metadata(path)?.is_file() => parts,
            _ => return fs::canonicalize(path),
        };
        let mut real_folders = self.real_folders.lock().unwrap_or_else(PoisonError::into_inner);
        if !real_folders.contains_key(folder) {
            real_folders.insert(folder.to_owned(), fs::canonicalize(folder)?);
        }
        Ok(real_folders[folder].join(name))
    }

    fn resolve_by_steps(&self, mut real: PathBuf, rest: &Path, links: &mut usize) -> io::Result<PathBuf> {
        for part in rest.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(real.pop()),
                Component::Prefix(_) | Component::RootDir => real.push(part),
                Component::Normal(name) => {
                    real.push(name);
                    if let Occupant::Link(target) = self.occupant(&real)? {
                        *links += 1;
                        if *links > MAX_LINKS {
                            return Err(io::Error::other("too many levels of symbolic links"));
                        }
                        real.pop();
                        real = self.resolve_by_steps(real, &target, links)?;
                    }
                }
            }
        }
        Ok(real)
    }

    /// No folder in `path` may be a link.
    pub(super) fn occupant(&self, path: &Path) -> io::Result<Occupant> {
        if let Some(listed) = self.listings.occupant(path) {
            return Ok(listed);
        }
        match self.layer.versions_in(path).next() {
            Some((first, _)) if first != path => return Ok(Occupant::Folder),
            Some((_, Replacement::File(_))) => return Ok(Occupant::File),
            Some((_, Replacement::Link(target))) => return Ok(Occupant::Link(target.clone())),
            None if self.is_hidden(path) => return Err(io::ErrorKind::NotFound.into()),
            None => {}
        }
        Occupant::on_disk(path, fs::symlink_metadata(path)?.file_type())
    }

    /// Whether something on disk counts as not there.
    pub(super) fn is_hidden(&self, path: &Path) -> bool {
        let is_at_or_above_root = || self.root.as_ref().is_some_and(|root| root.starts_with(path));
        (self.layer.hides(path) || self.is_untracked(path)) && !is_at_or_above_root()
    }

    /// Whether only tracked files count, and this absolute path is not one.
    pub fn is_untracked(&self, path: &Path) -> bool {
        self.tracked().is_some_and(|index| !index.holds(path) && path.starts_with(&index.top))
    }

    /// Git has no empty folders, so one is gone when the layer hides all that is in it.
    fn is_emptied(&self, folder: &Path) -> bool {
        self.layer.hides_any_in(folder)
            && self.root.as_deref() != Some(folder)
            && self.layer.versions_in(folder).next().is_none()
            && self.occupants_in(folder).is_ok_and(|all| all.keys().all(|name| self.is_emptied(&folder.join(name))))
    }
}
