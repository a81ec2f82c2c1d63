//! `rules test`: runs the examples of rules and wordings.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::claims::wordings;
use crate::config::yaml;
use crate::corpus::Workspace;
use crate::engine::examples::test_rule;
use crate::error::{Error, Mistake};
use crate::rule::{Library, Watched};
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
    let rules =
        library.rules.par_iter().enumerate().filter(|(_, rule)| is_wanted(&rule.heading.file, rule.is_built_in()));
    let mut results = TestResults::default();
    let mut shared_patterns = Vec::new();
    for test in rules.map(|(position, _)| test_rule(library, position)).collect::<Vec<_>>() {
        results.rules += 1;
        results.examples += test.examples;
        results.errors.extend(test.dead_patterns.into_iter().chain(test.errors));
        results.warnings.extend(test.warnings);
        shared_patterns.extend(test.shared_patterns);
    }
    // The tests of one folder cannot speak for a built-in pattern, which other rules use too.
    shared_patterns.retain(|pattern| is_wanted(&pattern.file, pattern.is_built_in));
    results.warnings.extend(dead_shared_patterns(&shared_patterns));
    for (file, _) in library.wordings.files().filter(|(file, built_in)| is_wanted(file, *built_in)) {
        let test = wordings::examples::test(library.wordings.get(), file);
        results.wordings_files += 1;
        results.examples += test.examples;
        results.errors.extend(test.errors);
        results.warnings.extend(test.warnings);
    }
    Ok(results)
}

fn dead_shared_patterns(uses: &[Watched]) -> Vec<Mistake> {
    let mut patterns: Vec<(&Watched, bool)> = Vec::new();
    for used in uses {
        match patterns.iter_mut().find(|(it, _)| Arc::ptr_eq(&it.file, &used.file) && it.path == used.path) {
            Some((_, has_matched)) => *has_matched |= used.probe.was_hit(),
            None => patterns.push((used, used.probe.was_hit())),
        }
    }
    let dead = patterns.into_iter().filter(|(_, has_matched)| !has_matched);
    let warn = |(pattern, _): (&Watched, _)| {
        Mistake::new(yaml::locate(&pattern.file, &pattern.path), "this shared pattern matches no example of any rule")
            .with_help("Correct it, or add an example that it matches to a rule that uses it.")
    };
    dead.map(warn).collect()
}
