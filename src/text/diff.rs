//! How two lists of lines or words differ.

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{Change, DiffOp};

/// `similar::TextDiff` does the same, but brings in all of that crate's algorithms, which slows every build.
pub struct Diff<'a> {
    old: &'a [&'a str],
    new: &'a [&'a str],
    edits: Vec<DiffOp>,
}

impl<'a> Diff<'a> {
    pub fn new(old: &'a [&'a str], new: &'a [&'a str]) -> Self {
        let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
        let Ok(()) = myers::diff(&mut hook, old, 0..old.len(), new, 0..new.len());
        Self { old, new, edits: hook.into_inner().into_inner().into_ops() }
    }

    /// In order, with the stretches that are equal.
    pub fn edits(&self) -> &[DiffOp] {
        &self.edits
    }

    /// The edits that lie close together, with up to `context` equal items around them.
    pub fn hunks(&self, context: usize) -> Vec<Vec<DiffOp>> {
        similar::group_diff_ops(self.edits.clone(), context)
    }

    /// Each item that one edit keeps, deletes or inserts.
    pub fn changes(&self, edit: &DiffOp) -> impl Iterator<Item = Change<&'a str>> + use<'a> {
        edit.iter_changes(self.old, self.new)
    }
}
