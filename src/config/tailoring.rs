//! The grounding check's tailoring files.

use crate::text::Files;

#[derive(Debug, Default)]
pub struct Tailoring {}

impl Tailoring {
    /// `folder` is relative to the project root. Never fails: a malformed file becomes a note.
    pub fn read(_files: &Files, _folder: &str) -> Self {
        Self {}
    }
}
