//! Finds and reads the files of test results.

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::junit::{self, TestCase};
use crate::config::settings::Settings;
use crate::diagnostic::Note;
use crate::error::{Error, Mistake};
use crate::files::{Files, paths};
use crate::text::TextFile;

const SETTING: [&str; 2] = ["trace", "test_results"];

/// Which test results a run reads.
#[derive(Clone, Debug, Default)]
pub enum ResultFiles {
    /// Those that the setting's globs match.
    #[default]
    Configured,
    /// These, which may lie anywhere.
    Named(Vec<PathBuf>),
    /// None: today's results say nothing about an earlier revision.
    Ignored,
}

impl ResultFiles {
    /// The flag wins over the setting.
    pub fn from_flags(paths: Vec<PathBuf>) -> Self {
        if paths.is_empty() { Self::Configured } else { Self::Named(paths) }
    }

    /// `None` if there is no file, which differs from files without a case.
    pub(super) fn read(
        &self,
        settings: &Settings,
        files: &Files,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Vec<Arc<TestCase>>>, Error> {
        let mut texts = match self {
            Self::Configured => configured(settings, files, notes)?,
            Self::Named(paths) => paths.iter().map(|path| named(path, files)).collect::<Result<_, _>>()?,
            Self::Ignored => Vec::new(),
        };
        texts.sort_by(|one, other| one.path.cmp(&other.path));
        texts.dedup_by(|one, other| one.path == other.path);
        let read: Vec<_> = texts.par_iter().map(|it| junit::read(it, &settings.trace.verifies_properties)).collect();
        let (mut cases, mut mistakes) = (Vec::new(), Vec::new());
        for result in read {
            match result {
                Ok(more) => cases.extend(more.into_iter().map(Arc::new)),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        if mistakes.is_empty() { Ok((!texts.is_empty()).then_some(cases)) } else { Err(Error::Mistakes(mistakes)) }
    }
}

fn named(path: &PathBuf, files: &Files) -> Result<Arc<TextFile>, Error> {
    TextFile::read(path, files.relative(&paths::resolve(path))).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => Error::PathNotFound(path.clone()),
        _ => Error::io(path, error),
    })
}

fn configured(settings: &Settings, files: &Files, notes: &mut Vec<Note>) -> Result<Vec<Arc<TextFile>>, Error> {
    let patterns = &settings.trace.test_results;
    let globs = settings.globs(&SETTING, patterns)?;
    let mut texts = Vec::new();
    for pattern in patterns.iter().filter(|pattern| !pattern.starts_with('!')) {
        let place = || settings.locate(&[SETTING[0], SETTING[1], pattern]);
        let own = settings.globs(&SETTING, std::slice::from_ref(pattern))?;
        // Results are build output, which git ignores and other walks pass over. So this one starts inside it.
        let fixed = pattern.split(['*', '?', '[', '{']).next().unwrap_or_default();
        let folder = paths::join("", if fixed == pattern && !is_xml(fixed) { fixed } else { paths::parent(fixed) });
        let mut found = files.list_through_links(&folder, |_| false).files;
        found.retain(|path| is_xml(path) && own.matches(path) && globs.matches(path));
        if found.is_empty() {
            notes.push(Note::at(
                &place(),
                format!("no XML file matches {pattern}, so those test results were not read."),
            ));
        }
        for path in found {
            let unreadable =
                |error| Mistake::new(place(), format!("the test results in {path} cannot be read: {error}"));
            texts.push(files.read(&path).map_err(unreadable)?);
        }
    }
    Ok(texts)
}

fn is_xml(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("xml"))
}
