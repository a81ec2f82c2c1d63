//! Fixes, applied in memory until nothing is left to fix.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::{Checked, Request};
use crate::corpus::Corpus;
use crate::diagnostic::{Diagnostic, Fix};
use crate::error::Error;
use crate::files::Files;
use crate::fix;
use crate::text::{Place, TextFile};

/// One fix can uncover the next, but two rules could also undo each other for ever.
const MAX_ROUNDS: usize = 20;

pub struct FixedFile {
    /// With links resolved, since a file that has two names is fixed once.
    pub path: String,
    pub before: Arc<TextFile>,
    pub after: String,
    /// How many faults were mended.
    pub mended: usize,
    /// Those that read it from disk, and so know its encoding.
    files: Arc<Files>,
}

impl FixedFile {
    /// The file as it is saved, and as it will be.
    pub fn bytes(&self) -> [Vec<u8>; 2] {
        let unsaved = || [&self.before.text, &self.after].map(|text| text.as_bytes().to_vec());
        self.files.edited_bytes(&self.before, &self.after).unwrap_or_else(|_| unsaved())
    }

    fn write(&self) -> Result<(), Error> {
        self.files.write(&self.before, &self.after).map_err(|error| Error::io(&self.path, error))
    }
}

/// The run on the fixed text, and the files that differ, sorted. Nothing is written. When the request has an
/// overlay, only that text is fixed.
pub fn run_fixing(request: &Request) -> Result<(Checked, Vec<FixedFile>), Error> {
    let mut request = request.clone();
    let given = request.load.overlay.len();
    let mut fixed = BTreeMap::<String, FixedFile>::new();
    let mut still_fixing = Vec::new();

    for _ in 0..MAX_ROUNDS {
        let mut checked = super::run(&request)?;
        let files = Arc::clone(&checked.corpus.workspace.files);
        let mut changed = FxHashSet::default();
        for diagnostics in checked.diagnostics.chunk_by(|a, b| a.place.path() == b.place.path()) {
            let fixable = || diagnostics.iter().filter(|diagnostic| diagnostic.fix.is_some());
            let Some(file) = fixable().next().map(|diagnostic| &diagnostic.place.file) else { continue };
            let real = files.real_path(&file.path).filter(|_| !files.has_overlay(&file.path));
            let path = real.unwrap_or_else(|| file.path.clone());
            if changed.contains(&path) || (given > 0 && !files.has_overlay(&path)) {
                continue;
            }
            let (after, applied) = fix::apply_counting(file, fixable().flat_map(|diagnostic| &diagnostic.fix));
            let entry = fixed.entry(path.clone()).or_insert_with(|| FixedFile {
                path: path.clone(),
                before: Arc::clone(file),
                after: String::new(),
                mended: 0,
                files: Arc::clone(&files),
            });
            (entry.after, entry.mended) = (after, entry.mended + applied);
            changed.extend((applied > 0).then_some(path));
        }
        if changed.is_empty() {
            checked.summary.fixed = fixed.values().map(|file| file.mended).sum();
            return Ok((checked, fixed.into_values().filter(|file| file.before.text != file.after).collect()));
        }

        request.load.overlay.truncate(given);
        request.load.overlay.extend(fixed.iter().map(|(path, file)| (files.absolute(path), file.after.clone())));
        still_fixing = checked.diagnostics.into_iter().filter(|it| it.fix.is_some()).map(|it| it.rule).collect();
    }
    still_fixing.sort_unstable();
    still_fixing.dedup();
    Err(Error::refused(
        format!("the fixes of {} never come to an end, so no file was changed", still_fixing.join(", ")),
        "Mend the rule's fix, or leave the rule out with --ignore.",
    ))
}

/// Returns why some files could not be written. They do not keep the others from being fixed, and `checked` then
/// becomes the run on the files as they are.
pub fn write_fixes(fixed: &[FixedFile], request: &Request, checked: &mut Checked) -> Vec<Error> {
    let _lock = fixed.first().map(|file| file.files.lock_for_editing());
    let failed: Vec<_> = fixed.par_iter().filter_map(|file| Some((file.write().err()?, file.mended))).collect();
    let (mut errors, unmended): (Vec<Error>, Vec<usize>) = failed.into_iter().unzip();
    if !errors.is_empty() {
        let mended = checked.summary.fixed - unmended.iter().sum::<usize>();
        errors.extend(super::run(request).map(|again| *checked = again).err());
        checked.summary.fixed = mended;
    }
    errors
}

/// Takes away the fixes that would do harm where they stand, whatever rule proposes them.
pub(super) fn withdraw_harmful_fixes(corpus: &Corpus, diagnostics: &mut [Diagnostic]) {
    let others = files_that_are_no_documents(corpus);
    for Diagnostic { place, fix, .. } in diagnostics {
        fix.take_if(|fix| others.contains(place.path()) || outgrows_overline(place, fix));
    }
}

/// Whether a fix makes a title longer than the lines above and below it. An underline alone has a fix of its own.
fn outgrows_overline(place: &Place, fix: &Fix) -> bool {
    let (file, number) = (&place.file, place.line());
    let line = |number| file.slice(file.line_span(number)).trim_end();
    let growth = fix.replacement.width().saturating_sub(place.text().width());
    let is_rule = |line: &str| line.bytes().all(|it| it.is_ascii_punctuation() && it == line.as_bytes()[0]);
    let is_overlined = || {
        let (above, below) = (line(number - 1), line(number + 1));
        !above.is_empty() && above == below && is_rule(above)
    };
    growth > 0 && is_overlined() && line(number).width() + growth > line(number + 1).len()
}

/// A PATH has any file checked as reStructuredText, but in a table of data or a patch a space at a line's end matters.
fn files_that_are_no_documents(corpus: &Corpus) -> FxHashSet<&str> {
    const SUFFIXES: [&str; 3] = [".rst", ".rest", ".rst.txt"];
    let mut others = FxHashSet::default();
    for project in &corpus.projects {
        let is_document = |path: &str| {
            let lower = path.to_ascii_lowercase();
            SUFFIXES.iter().any(|it| lower.ends_with(it)) || project.sphinx.sources.docname(path).is_some()
        };
        others.extend(project.documents.iter().map(|it| it.tree.files[0].path.as_str()).filter(|it| !is_document(it)));
    }
    // Standard input is the user's own choice of text, and no file is written for it.
    others.retain(|path| !corpus.workspace.files.has_overlay(path));
    others
}
