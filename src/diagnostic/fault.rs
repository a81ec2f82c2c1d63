//! What Rust found wrong, before any rule has worded it.

use std::sync::OnceLock;

use super::Note;
use crate::files::{Files, ReadError};
use crate::text::{Place, named_enum};

/// Something wrong at one place. `Kind` is an enum whose names rules select by, and are checked against.
#[derive(Clone, Debug)]
pub struct Fault<Kind> {
    pub kind: Kind,
    pub place: Place,
    /// The file that it is about, which need not be the one that `place` is in.
    pub path: Option<String>,
    /// The cause, or the text at fault.
    pub detail: String,
    /// What was probably meant.
    pub suggestion: Option<String>,
    /// Kept, because a rule borrows it as the text to search.
    message: OnceLock<String>,
}

/// A fault in the input itself, which an `input.*` rule reports.
pub type Problem = Fault<ProblemKind>;

named_enum! {
    /// What is wrong with the input.
    pub enum ProblemKind {
        Unreadable = "unreadable",
        Undecodable = "undecodable",
        OutsideRoot = "outside_root",
        Limit = "limit",
        RegexGaveUp = "regex_gave_up",
        Include = "include",
        Configuration = "configuration",
        NeedsFile = "needs_file",
        MalformedSuppression = "malformed_suppression",
        UnusedSuppression = "unused_suppression",
        StaleBaselineEntry = "stale_baseline_entry",
    }
}

impl<Kind> Fault<Kind> {
    pub fn new(kind: Kind, place: Place, detail: impl Into<String>) -> Self {
        Self { kind, place, path: None, detail: detail.into(), suggestion: None, message: OnceLock::new() }
    }

    pub fn about(self, path: &str) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// The cause, after the path if there is one.
    pub fn message(&self) -> &str {
        let Some(path) = &self.path else { return &self.detail };
        self.message.get_or_init(|| format!("{path}: {}", self.detail))
    }

    /// For the commands that run no rules, and so have none to word it.
    pub fn as_note(&self) -> Note {
        let is_about_its_own_file = self.path.as_deref() == Some(self.place.path());
        Note::at(&self.place, if is_about_its_own_file { &self.detail } else { self.message() })
    }
}

impl Problem {
    pub fn unread(files: &Files, path: &str, error: &ReadError) -> Self {
        Self::unread_at(files.place_of_failure(path, error), path, error)
    }

    /// `place` is where a document names the file.
    pub fn unread_at(place: Place, path: &str, error: &ReadError) -> Self {
        let kind = match error {
            ReadError::Undecodable { .. } => ProblemKind::Undecodable,
            ReadError::TooLarge { .. } => ProblemKind::Limit,
            ReadError::OutsideRoot => ProblemKind::OutsideRoot,
            ReadError::NotFound | ReadError::NotCheckedOut | ReadError::NotRegular | ReadError::Io(_) => {
                ProblemKind::Unreadable
            }
        };
        Self::new(kind, place, error.to_string()).about(path)
    }
}
