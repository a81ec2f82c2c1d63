//! `rules test`: runs the examples of rules and wordings.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::claims::wordings;
use crate::corpus::Workspace;
use crate::engine::examples::test_rule;
use crate::error::{Error, Mistake};
use crate::rule::Library;
use crate::text::TextFile;

#[derive(Default)]
pub struct TestResults {
    pub rules: usize,
    pub wordings_files: usize,
    pub examples: usize,
    pub errors: Vec<Mistake>,
    pub warnings: Vec<Mistake>,
}

/// Tests the files in `folder` or, without one, all that the library has.
pub fn test(library: &Arc<Library>, workspace: &Workspace, folder: Option<&Path>) -> Result<TestResults, Error> {
    let folder = folder.map(|folder| folder.canonicalize().map_err(|error| Error::io(folder, error))).transpose()?;
    let is_wanted = |file: &TextFile, built_in: bool| {
        folder.as_ref().is_none_or(|folder| !built_in && workspace.root.join(&file.path).starts_with(folder))
    };
    let rules = library.rules.par_iter().enumerate().filter(|(_, rule)| is_wanted(&rule.file, rule.built_in));
    let mut results = TestResults::default();
    for test in rules.map(|(position, _)| test_rule(library, position)).collect::<Vec<_>>() {
        results.rules += 1;
        results.examples += test.examples;
        results.errors.extend(test.dead_patterns.into_iter().chain(test.errors));
        results.warnings.extend(test.warnings);
    }
    for (file, _) in library.wordings.files().filter(|(file, built_in)| is_wanted(file, *built_in)) {
        let test = wordings::examples::test(library.wordings.get(), file);
        results.wordings_files += 1;
        results.examples += test.examples;
        results.errors.extend(test.errors);
        results.warnings.extend(test.warnings);
    }
    Ok(results)
}
