//! Every write to disk. A file is replaced whole or not at all, and no link is followed out of the root.

use std::fs::{self, File, Metadata};
use std::io::{BufWriter, Error, ErrorKind, Result, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Files, paths};
use crate::text::TextFile;

/// Names of open streams. They may lead to a regular file, which must not be replaced under its writer.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

type WriteResult = std::result::Result<(), crate::error::Error>;

/// Whether a file is worth the wait until the disk has it.
#[derive(Clone, Copy, PartialEq)]
enum Worth {
    Keeping,
    Disposable,
}

/// Keeps other runs from editing the project until it is dropped.
pub struct EditLock {
    _file: Option<File>,
}

impl Files {
    /// Replaces the text of a file that was read as `old`. Keeps its encoding and byte order mark, and writes through
    /// a link. Line ends are those of `text`.
    pub fn write(&self, old: &TextFile, text: &str) -> Result<()> {
        let real = self.destination(&self.absolute(&old.path))?;
        if self.layer.version(&real).is_some() {
            return Err(Error::other("it has changes that are not committed"));
        }
        let [_, bytes] = self.edited_bytes(old, text)?;
        replace(&real, Worth::Keeping, |out| out.write_all(&bytes))
    }

    /// The bytes of a file that was read as `old`, and those that [`Self::write`] would put in their place.
    pub fn edited_bytes(&self, old: &TextFile, text: &str) -> Result<[Vec<u8>; 2]> {
        let (saved, encoding) = (self.bytes(&old.path).map_err(Error::other)?, self.encoding_of(&old.path));
        if encoding.decode(&saved).ok().as_ref() != Some(&old.text) {
            return Err(Error::other("it has changed since it was read"));
        }
        let edited = encoding.edit(&saved, &old.text, text);
        Ok([saved, edited.ok_or(Error::other("it cannot be written in its encoding"))?])
    }

    /// Replaces or creates a file under the root, and the folders above it.
    pub fn save(&self, path: &str, text: &str) -> Result<()> {
        replace(&self.destination_in_root(path)?, Worth::Keeping, |out| out.write_all(text.as_bytes()))
    }

    /// Creates a file unless it exists, and says whether it did.
    pub fn create(&self, path: &str, text: &str) -> Result<bool> {
        if self.absolute(path).symlink_metadata().is_ok() {
            return Ok(false);
        }
        let real = self.destination(&self.absolute(path))?;
        match draft(&real, None, |out| out.write_all(text.as_bytes()))?.persist_noclobber(&real) {
            Ok(_) => Ok(true),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(failure) => Err(failure.error),
        }
    }

    /// Deletes a file under the root, and says whether it was there. Of a link, only the link goes.
    pub fn delete(&self, path: &str) -> Result<bool> {
        match fs::remove_file(self.destination_in_root(paths::parent(path))?.join(paths::file_name(path))) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            removed => removed.map(|()| true),
        }
    }

    /// Writes a file that the user names, such as a baseline, and the folders above it. It may lie anywhere.
    pub fn write_named(&self, path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> WriteResult {
        self.write_anywhere(path, Worth::Keeping, write)
    }

    /// Like [`Self::write_named`], for a file that the next run can make again.
    pub fn write_report(&self, path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> WriteResult {
        self.write_anywhere(path, Worth::Disposable, write)
    }

    fn write_anywhere(
        &self,
        path: &Path,
        worth: Worth,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> WriteResult {
        let attempt = || {
            let real = self.destination(path)?;
            let is_stream = STREAMS.iter().any(|stream| path.starts_with(stream));
            if is_stream || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
                return write_buffered(&File::create(path)?, write);
            }
            replace(&real, worth, write)
        };
        attempt().map_err(|error| crate::error::Error::io(path, error))
    }

    /// Makes a folder that the user names, and those above it.
    pub fn make_folder(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(self.destination(path)?)
    }

    /// Waits until no other run edits the project. Take it before reading what an edit rests on.
    pub fn lock_for_editing(&self) -> EditLock {
        // A file system without locks still has the comparison in `write`.
        EditLock { _file: lockable(&self.absolute("")).ok().filter(|file| file.lock().is_ok()) }
    }

    /// The path with links resolved. Whoever can commit a link must not be able to choose what is overwritten.
    fn destination(&self, path: &Path) -> Result<PathBuf> {
        let root = self.root.as_ref().ok_or(Error::other("the project is not on disk"))?;
        // Every write asks this first, and may add a file or take one away.
        self.listings.forget();
        let is_inside = |path: &Path| paths::resolve(path).starts_with(root);
        let leads_out = |it: &&Path| it.is_symlink() && it.parent().is_some_and(is_inside) && !is_inside(it);
        match std::path::absolute(path)?.ancestors().find(leads_out) {
            Some(link) => Err(Error::other(format!("the link {} leads out of the project root", self.relative(link)))),
            None => Ok(paths::resolve(path)),
        }
    }

    fn destination_in_root(&self, path: &str) -> Result<PathBuf> {
        let absolute = self.absolute(path);
        if !absolute.starts_with(self.absolute("")) {
            return Err(Error::other(super::ReadError::OutsideRoot));
        }
        self.destination(&absolute)
    }
}

fn replace(real: &Path, worth: Worth, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let old = fs::metadata(real).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let draft = draft(real, old.as_ref(), write)?;
    // After a crash, a name that points at unwritten data would have cost the old content.
    if old.is_some() && worth == Worth::Keeping {
        draft.as_file().sync_data()?;
    }
    draft.persist(real)?;
    Ok(())
}

/// The whole new content in a file beside `real`, which is deleted if it is dropped.
fn draft(
    real: &Path,
    old: Option<&Metadata>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<NamedTempFile> {
    let folder = real.parent().unwrap_or(real);
    fs::create_dir_all(folder)?;
    // Opened like any new file, so that it gets the user's usual permissions.
    let draft = tempfile::Builder::new().prefix(".creqlint").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        keep_owner(draft.as_file(), old);
        draft.as_file().set_permissions(old.permissions())?;
    }
    write_buffered(draft.as_file(), write)?;
    Ok(draft)
}

fn write_buffered(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}

/// Only the superuser may give a file away. Others can at least keep its group.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

/// The root folder itself, so that no lock file is left behind.
#[cfg(unix)]
fn lockable(root: &Path) -> Result<File> {
    File::open(root)
}

/// Windows cannot lock a folder.
#[cfg(not(unix))]
fn lockable(root: &Path) -> Result<File> {
    let name = sha1_smol::Sha1::from(root.as_os_str().as_encoded_bytes()).digest();
    File::create(std::env::temp_dir().join(format!("creqlint-{name}.lock")))
}
