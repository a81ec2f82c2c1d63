//! Keeps a report from replacing a file that the check rests on.

use std::path::Path;

use super::Checked;
use crate::code::Language;
use crate::error::Error;
use crate::files::paths;

/// `baselines` are those that flags name, to read or to write.
pub fn refuse_as_output(output: &Path, checked: &Checked, baselines: &[&Path]) -> Result<(), Error> {
    let (corpus, real) = (&checked.corpus, paths::resolve(output));
    let (files, settings) = (&corpus.workspace.files, &corpus.workspace.settings);
    let path = files.relative(&real);
    let is_it = |other: &str| paths::resolve(&files.absolute(other)) == real;
    let is_cited = || {
        let ties = corpus.projects.iter().flat_map(|project| &project.needs.local).flat_map(|need| need.ties());
        std::collections::BTreeSet::from_iter(ties.map(|tie| tie.source.path.as_str())).into_iter().any(is_it)
    };
    let is_rule = || checked.rules.library.own_files.contains(&real);
    let what = match () {
        _ if baselines.iter().any(|it| paths::resolve(it) == real) => "the baseline",
        _ if settings.baseline.as_deref().is_some_and(is_it) => "the baseline",
        _ if !real.is_file() => return Ok(()),
        _ if path.ends_with(".rst") && !paths::is_outside(&path) => "a document",
        _ if (Language::of_path(&path).is_some() && !paths::is_outside(&path)) || is_cited() => "a source file",
        _ if is_rule() || files.asked_for().iter().any(|it| is_it(it)) => "a file that the check reads",
        _ => return Ok(()),
    };
    let reason = format!("--output would overwrite {}, which is {what}", output.display());
    Err(Error::refused(reason, "Nothing was written. Give the report a file of its own."))
}
