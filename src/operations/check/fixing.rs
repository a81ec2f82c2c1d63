//! Fixes, applied in memory until nothing is left to fix.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Checked, Request};
use crate::error::Error;
use crate::files::{Files, paths};
use crate::fix;
use crate::text::{BYTE_ORDER_MARK, TextFile};

/// One fix can uncover the next, but two rules could also undo each other for ever.
const MAX_ROUNDS: usize = 20;

pub struct FixedFile {
    pub before: Arc<TextFile>,
    pub after: String,
    /// Those that read it from disk, and so know its encoding.
    files: Arc<Files>,
}

impl FixedFile {
    /// What stands before the text in the saved file.
    pub fn byte_order_mark(&self) -> &'static str {
        let mut start = [0; BYTE_ORDER_MARK.len()];
        let read = File::open(self.files.absolute(&self.before.path)).and_then(|mut file| file.read_exact(&mut start));
        if read.is_ok() && start == BYTE_ORDER_MARK.as_bytes() { BYTE_ORDER_MARK } else { "" }
    }

    pub fn write(&self) -> Result<(), Error> {
        self.files.write(&self.before, &self.after).map_err(|error| Error::io(&self.before.path, error))
    }
}

/// The run on the fixed text, and the files that differ, sorted. Nothing is written. When the request has an
/// overlay, only that text is fixed.
pub fn run_fixing(request: &Request) -> Result<(Checked, Vec<FixedFile>), Error> {
    let mut request = request.clone();
    let given: Vec<PathBuf> = request.load.overlay.iter().map(|(path, _)| paths::resolve(path)).collect();
    let mut files = BTreeMap::<String, FixedFile>::new();
    let mut fixed = 0;
    let mut still_fixing = Vec::new();

    for _ in 0..MAX_ROUNDS {
        let mut checked = super::run(&request)?;
        let (root, fixed_before) = (&checked.corpus.workspace.root, fixed);
        for diagnostics in checked.diagnostics.chunk_by(|a, b| a.place.path() == b.place.path()) {
            let fixable = || diagnostics.iter().filter(|diagnostic| diagnostic.fix.is_some());
            let Some(file) = fixable().next().map(|diagnostic| &diagnostic.place.file) else { continue };
            if !given.is_empty() && !given.contains(&paths::resolve(&root.join(&file.path))) {
                continue;
            }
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

        request.load.overlay.truncate(given.len());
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

/// One file that cannot be written does not keep the others from being fixed.
pub fn write_fixes(fixed: &[FixedFile]) -> Result<(), Error> {
    let written: Vec<_> = fixed.par_iter().map(FixedFile::write).collect();
    written.into_iter().collect()
}
