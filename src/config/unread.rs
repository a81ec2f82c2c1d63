//! A file that could not be read, as something to report.

use crate::diagnostic::Problem;
use crate::text::{Files, Place, ReadError};

impl Problem {
    pub fn unread(files: &Files, path: &str, error: &ReadError) -> Self {
        Self::unread_at(files.place_of_failure(path, error), path, error)
    }

    /// Shown at the place that names the file.
    pub fn unread_at(place: Place, path: &str, error: &ReadError) -> Self {
        let kind = match error {
            ReadError::Undecodable { .. } => "undecodable",
            ReadError::TooLarge { .. } => "limit",
            ReadError::OutsideRoot => "outside_root",
            ReadError::NotFound | ReadError::NotRegular | ReadError::Io(_) => "unreadable",
        };
        Self { kind, place, detail: format!("{path}: {error}"), suggestion: None }
    }
}
