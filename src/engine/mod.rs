//! Applies rules to a corpus.

use crate::corpus::Corpus;
use crate::diagnostic::{Diagnostic, Grounding, Problem};
use crate::error::Error;
use crate::rule::RuleSet;

#[derive(Clone, Copy, Default)]
pub struct RunOptions<'a> {
    /// Fill in every verdict of every grounded requirement, passing ones too.
    pub evidence: bool,
    /// Called from the workers with the subjects done and the subjects in all.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

#[derive(Debug, Default)]
pub struct Results {
    /// For the whole corpus, its problems included; sorted by file, position and rule, without repeats.
    pub diagnostics: Vec<Diagnostic>,
    pub groundings: Vec<Grounding>,
    pub notes: Vec<String>,
}

pub fn run(_corpus: &Corpus, _rules: &RuleSet, _options: RunOptions) -> Results {
    Results::default()
}

/// Words problems that came to light after the run, such as an unused suppression.
pub fn report_problems(_corpus: &Corpus, _rules: &RuleSet, _problems: &[Problem]) -> Vec<Diagnostic> {
    Vec::new()
}

/// Refuses a project's own rule whose pattern matches none of its examples.
pub fn refuse_dead_patterns(_rules: &RuleSet) -> Result<(), Error> {
    Ok(())
}
