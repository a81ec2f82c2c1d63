//! A file that could not be read, as something to report.

use crate::diagnostic::Problem;
use crate::text::{Files, ReadError};

impl Problem {
    pub fn unread(files: &Files, path: &str, error: &ReadError) -> Self {
        let kind = match error {
            ReadError::Undecodable { .. } => "undecodable",
            ReadError::TooLarge { .. } => "limit",
            ReadError::OutsideRoot => "outside_root",
            ReadError::NotFound | ReadError::NotRegular | ReadError::Io(_) => "unreadable",
        };
        Self { kind, place: files.place_of_failure(path, error), detail: error.to_string(), suggestion: None }
    }
}
