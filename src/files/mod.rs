//! The one way in to a project's files: on disk or, for rule examples, in memory.

mod cache;
mod disk;
mod encoding;
mod find;
pub mod git;
mod layer;
mod listing;
pub mod paths;
mod versions;
mod walk;
mod write;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::text::{Place, Span, TextFile, without_byte_order_mark};

pub use cache::DiskCache;
use disk::Disk;
pub use encoding::Encoding;
use layer::{Layer, Replacement};
use listing::Listings;
pub use walk::Walked;

const LIMIT_MIB: u64 = 16;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("no such file")]
    NotFound,
    #[error("it is not a regular file")]
    NotRegular,
    #[error("it lies outside the project root")]
    OutsideRoot,
    #[error("it is not checked out")]
    NotCheckedOut,
    #[error("it is larger than the limit of {limit_mib} MiB")]
    TooLarge { limit_mib: u64 },
    #[error("line {line} is not valid {encoding}")]
    Undecodable { line: usize, encoding: &'static str },
    #[error("{0}")]
    Io(String),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{InvalidFilename, InvalidInput, NotADirectory, NotFound};
        match error.kind() {
            NotFound | NotADirectory | InvalidFilename | InvalidInput => Self::NotFound,
            _ => Self::Io(error.to_string()),
        }
    }
}

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
}

/// Paths are relative to the root, with `/`. The root itself is the empty string.
#[derive(Debug, Default)]
pub struct Files {
    /// With links resolved. `None` when all is in memory.
    root: Option<PathBuf>,
    overlay: BTreeMap<String, String>,
    /// What may be read outside the root, with links resolved.
    allowed: Vec<PathBuf>,
    /// What turns the disk into the version that is shown.
    layer: Layer,
    unknown_submodules: Vec<PathBuf>,
    disk: Arc<Disk>,
    listings: Listings,
    may_be_partial: OnceLock<bool>,
    /// Whether a file of the repository counts only if it is in the index.
    is_tracked_only: bool,
    /// The folders that [`Self::all`] lists.
    trees: Vec<String>,
    all: OnceLock<Vec<String>>,
    /// Folders with their links resolved, which costs a system call for each part of a path.
    real_folders: Mutex<FxHashMap<PathBuf, PathBuf>>,
    /// The documents and files of configuration that were asked for, each with the encoding to write it back in.
    encodings: Mutex<FxHashMap<String, Encoding>>,
}

impl Files {
    pub fn on_disk(root: PathBuf) -> Self {
        Self { root: Some(paths::resolve(&root)), trees: vec![String::new()], ..Self::default() }
    }

    /// The same root afresh, to show another version of it. What either reads from the disk, the other need not.
    pub fn on_same_disk(&self) -> Self {
        self.disk.expect_another_version();
        Self { disk: Arc::clone(&self.disk), ..Self::on_disk(self.absolute("")) }
    }

    pub fn in_memory(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut memory = Self { trees: vec![String::new()], ..Self::default() };
        for (path, text) in files {
            memory.add_overlay(memory.join("", &path), text);
        }
        memory
    }

    /// Lets `text` stand in for a file, which need not exist.
    pub fn add_overlay(&mut self, path: String, text: String) {
        self.overlay.insert(path, text);
    }

    /// Opens a file or folder outside the root for reading.
    pub fn allow(&mut self, path: &str) {
        self.allowed.extend(self.on_disk_path(path).map(|path| paths::resolve(&path)));
    }

    /// Sets the folders that [`Self::all`] lists, in place of the root.
    pub fn set_trees(&mut self, trees: Vec<String>) {
        self.trees = trees;
    }

    /// Reads a regular UTF-8 file inside the root.
    pub fn read(&self, path: &str) -> Result<Arc<TextFile>, ReadError> {
        self.read_as(path, Encoding::default())
    }

    pub fn read_as(&self, path: &str, encoding: Encoding) -> Result<Arc<TextFile>, ReadError> {
        self.encodings.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned(), encoding);
        self.stand_in(path).unwrap_or_else(|| Ok(TextFile::new(path, encoding.decode(&self.bytes(path)?)?)))
    }

    /// Reads code. No setting gives its encoding, and what is not UTF-8 in it is mostly a comment, so that is replaced.
    pub fn read_source(&self, path: &str) -> Result<Arc<TextFile>, ReadError> {
        self.stand_in(path).unwrap_or_else(|| match self.find_file(path) {
            Ok(real) => self.source_at(real, path),
            Err(ReadError::NotFound) if self.is_not_checked_out(path) => Err(ReadError::NotCheckedOut),
            Err(error) => Err(error),
        })
    }

    fn source_at(&self, real: PathBuf, path: &str) -> Result<Arc<TextFile>, ReadError> {
        let is_on_disk = self.layer.version(&real).is_none();
        if let Some(known) = self.disk.source(&real).filter(|known| is_on_disk && known.path == path) {
            return Ok(known);
        }
        let file = TextFile::new(path, encoding_rs::UTF_8.decode(&self.bytes_at(&real)?).0);
        if is_on_disk {
            self.disk.keep_source(real, &file);
        }
        Ok(file)
    }

    /// The text of the overlay for a file, under this name or its real one.
    fn stand_in(&self, path: &str) -> Option<Result<Arc<TextFile>, ReadError>> {
        let by_real_name = || (!self.overlay.is_empty()).then(|| self.overlay.get(&self.real_path(path)?))?;
        let text = self.overlay.get(path).or_else(by_real_name)?;
        Some(within_limit(text.len() as u64).map(|()| TextFile::new(path, without_byte_order_mark(text))))
    }

    pub fn has_overlay(&self, path: &str) -> bool {
        self.overlay.contains_key(path)
    }

    /// The documents and files of configuration that have been asked for so far.
    pub fn asked_for(&self) -> Vec<String> {
        self.encodings.lock().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect()
    }

    /// Where to show that a file could not be read: at the first bad byte, or else at its start.
    pub fn place_of_failure(&self, path: &str, error: &ReadError) -> Place {
        let bad_byte = || {
            let ReadError::Undecodable { line, encoding } = error else { return None };
            let file = TextFile::new(path, Encoding::named(encoding)?.decode_lossy(&self.bytes(path).ok()?));
            let line = file.line_span(*line);
            let (at, mark) = file.slice(line).match_indices(char::REPLACEMENT_CHARACTER).next()?;
            Some(Place::new(&file, line.slice(Span::new(at, at + mark.len()))))
        };
        bad_byte().unwrap_or_else(|| Place::unread(path))
    }

    /// Whether a path is a file or a folder that may be opened.
    pub fn entry(&self, path: &str) -> Result<Entry, ReadError> {
        if self.overlay.contains_key(path) {
            return Ok(Entry::File);
        }
        if path.is_empty() || holds_any(path, self.overlay.range(format!("{path}/")..).map(|(file, _)| file)) {
            return Ok(Entry::Folder);
        }
        self.find(path).map(|(_, entry)| entry)
    }

    pub fn is_file(&self, path: &str) -> bool {
        self.entry(path) == Ok(Entry::File)
    }

    /// The path with links resolved.
    pub fn real_path(&self, path: &str) -> Option<String> {
        Some(self.relative(&self.find(path).ok()?.0))
    }

    /// Every file of the project that is not ignored, sorted. Listed on first use, without rayon.
    pub fn all(&self) -> Vec<&str> {
        self.all.get_or_init(|| self.list(&self.trees)).iter().map(String::as_str).collect()
    }

    fn on_disk_path(&self, path: &str) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(path))
    }

    fn encoding_of(&self, path: &str) -> Encoding {
        self.encodings.lock().unwrap_or_else(PoisonError::into_inner).get(path).copied().unwrap_or_default()
    }

    /// Reads a regular file inside the root that is not text.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        self.bytes_at(&self.find_file(path)?)
    }

    fn find_file(&self, path: &str) -> Result<PathBuf, ReadError> {
        match self.find(path) {
            Ok((real, Entry::File)) => Ok(real),
            Err(error) if self.entry(path) != Ok(Entry::Folder) => Err(error),
            _ => Err(ReadError::NotRegular),
        }
    }

    fn bytes_at(&self, real: &Path) -> Result<Vec<u8>, ReadError> {
        if let Some(Replacement::File(blob)) = self.layer.version(real) {
            within_limit(blob.size)?;
            return Ok(blob.read()?);
        }
        let file = fs::File::open(real)?;
        let size = file.metadata()?.len();
        within_limit(size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        // A file may grow while it is read.
        file.take((LIMIT_MIB << 20) + 1).read_to_end(&mut bytes)?;
        within_limit(bytes.len() as u64)?;
        Ok(bytes)
    }
}

/// `sorted` starts where the files of `folder` would.
fn holds_any<'a>(folder: &str, mut sorted: impl Iterator<Item = &'a String>) -> bool {
    sorted.next().is_some_and(|file| paths::below(folder, file).is_some())
}

fn within_limit(size: u64) -> Result<(), ReadError> {
    if size > LIMIT_MIB << 20 { Err(ReadError::TooLarge { limit_mib: LIMIT_MIB }) } else { Ok(()) }
}

#[cfg(test)]
mod tests;
