//! Fixes, applied in memory until nothing is left to fix.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Checked, Request};
use crate::error::Error;
use crate::fix;
use crate::text::{Files, TextFile};

/// One fix can uncover the next, but two rules could also undo each other for ever.
const MAX_ROUNDS: usize = 20;

pub struct FixedFile {
    pub before: Arc<TextFile>,
    pub after: String,
    /// Those that read it from disk, and so know its encoding.
    files: Arc<Files>,
}

impl FixedFile {
    pub fn write(&self) -> Result<(), Error> {
        self.files.write(&self.before, &self.after).map_err(|error| Error::io(&self.before.path, error))
    }
}

/// The run on the fixed text, and the files that differ, sorted. Nothing is written.
pub fn run_fixing(request: &Request) -> Result<(Checked, Vec<FixedFile>), Error> {
    let mut request = request.clone();
    let given_overlay = request.load.overlay.len();
    let mut files = BTreeMap::<String, FixedFile>::new();
    let mut fixed = 0;
    let mut still_fixing = Vec::new();

    for _ in 0..MAX_ROUNDS {
        let mut checked = super::run(&request)?;
        let fixed_before = fixed;
        for diagnostics in checked.diagnostics.chunk_by(|a, b| a.place.path() == b.place.path()) {
            let fixable = || diagnostics.iter().filter(|diagnostic| diagnostic.fix.is_some());
            let Some(file) = fixable().next().map(|diagnostic| &diagnostic.place.file) else { continue };
            let (after, applied) = fix::apply_counting(file, fixable().flat_map(|diagnostic| &diagnostic.fix));
            let unchanged = || FixedFile {
                before: Arc::clone(file),
                after: String::new(),
                files: Arc::clone(&checked.corpus.workspace.files),
            };
            files.entry(file.path.clone()).or_insert_with(unchanged).after = after;
            fixed += applied;
        }
        if fixed == fixed_before {
            checked.summary.fixed = fixed;
            return Ok((checked, files.into_values().filter(|file| file.before.text != file.after).collect()));
        }

        let root = &checked.corpus.workspace.root;
        request.load.overlay.truncate(given_overlay);
        request.load.overlay.extend(files.iter().map(|(path, file)| (root.join(path), file.after.clone())));
        still_fixing = checked.diagnostics.into_iter().filter(|it| it.fix.is_some()).map(|it| it.rule).collect();
    }
    still_fixing.sort_unstable();
    still_fixing.dedup();
    Err(Error::refused(
        format!("the fixes of {} never come to an end, so no file was changed", still_fixing.join(", ")),
        "Mend the rule's fix, or leave the rule out with --ignore.",
    ))
}
