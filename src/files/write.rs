//! Every write to disk.

use std::fs;
use std::io::{BufWriter, Error, ErrorKind, Result, Write};
use std::path::Path;
use std::sync::PoisonError;

use super::Files;
use crate::text::TextFile;

impl Files {
    /// Replaces the text of a file that was read as `old`. Keeps its encoding, byte order mark and permissions,
    /// and writes through a link. Line ends are those of `text`.
    pub fn write(&self, old: &TextFile, text: &str) -> Result<()> {
        let (real, _) = self.find(&old.path).map_err(Error::other)?;
        let saved = self.bytes(&old.path).map_err(Error::other)?;
        let encodings = self.encodings.lock().unwrap_or_else(PoisonError::into_inner);
        let encoding = encodings.get(&old.path).copied().unwrap_or_default();
        drop(encodings);
        if encoding.decode(&saved).ok().as_ref() != Some(&old.text) {
            return Err(Error::other("it has changed since it was read"));
        }
        let bytes = encoding.encode_like(&saved, text).ok_or(Error::other("it cannot be written in its encoding"))?;
        let permissions = fs::metadata(&real)?.permissions();
        if permissions.readonly() {
            return Err(Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let mut draft = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
        draft.write_all(&bytes)?;
        draft.as_file().set_permissions(permissions)?;
        draft.as_file().sync_data()?;
        draft.persist(&real)?;
        Ok(())
    }
}

/// Writes a file unless it exists, and says whether it did.
pub fn create_new(path: &Path, text: &str) -> Result<bool> {
    path.parent().map(fs::create_dir_all).transpose()?;
    match fs::File::create_new(path) {
        Ok(mut file) => file.write_all(text.as_bytes()).map(|()| true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}

/// Writes a file that the user names, such as a report, and the folders above it.
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> std::result::Result<(), crate::error::Error> {
    let attempt = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut out = BufWriter::new(fs::File::create(path)?);
        write(&mut out)?;
        out.flush()
    };
    attempt().map_err(|error| crate::error::Error::io(path, error))
}
