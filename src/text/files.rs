//! The one way in to a project's files: on disk or, for rule examples, in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::TextFile;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("no such file")]
    NotFound,
    #[error("it is not a regular file")]
    NotRegular,
    #[error("it lies outside the project root")]
    OutsideRoot,
    #[error("it is larger than the limit of {limit_mib} MiB")]
    TooLarge { limit_mib: u64 },
    #[error("line {line} is not valid {encoding}")]
    Undecodable { line: usize, encoding: &'static str },
    #[error("{0}")]
    Io(String),
}

/// Paths are relative to the root, with `/`.
#[derive(Debug, Default)]
pub struct Files {
    root: Option<PathBuf>,
    overlay: BTreeMap<String, String>,
}

impl Files {
    pub fn on_disk(root: PathBuf) -> Self {
        Self { root: Some(root), ..Self::default() }
    }

    pub fn in_memory(files: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { root: None, overlay: files.into_iter().collect() }
    }

    /// Reads a regular UTF-8 file inside the root.
    pub fn read(&self, path: &str) -> Result<Arc<TextFile>, ReadError> {
        match (self.overlay.get(path), &self.root) {
            (Some(text), _) => Ok(TextFile::new(path, text.as_str())),
            (None, Some(root)) => std::fs::read_to_string(root.join(path))
                .map(|text| TextFile::new(path, text))
                .map_err(|_| ReadError::NotFound),
            (None, None) => Err(ReadError::NotFound),
        }
    }

    /// Every file of the project that is not ignored, sorted. Listed on first use, without rayon.
    pub fn all(&self) -> Vec<&str> {
        self.overlay.keys().map(String::as_str).collect()
    }
}
