//! Standard input, and the files that arguments name.

use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::error::Error;
use crate::text::TextFile;

pub fn file(path: &Path) -> Result<Arc<TextFile>, Error> {
    TextFile::read(path, path.to_string_lossy()).map_err(|error| Error::io(path, error))
}

/// With its byte order mark, which `check --fix` has to give back.
pub fn standard_input() -> Result<String, Error> {
    io::read_to_string(io::stdin()).map_err(|error| Error::io("standard input", error))
}
