//! One run of `check`, from options to what is reported.

mod scope;
mod summary;

use std::path::PathBuf;

use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::diagnostic::{Diagnostic, Grounding};
use crate::engine::{self, RunOptions};
use crate::error::Error;
use crate::needs::Need;
use crate::rule::{Rule, RuleOptions, RuleSet};

use scope::Scope;
pub use summary::Summary;

/// The shape of a rule ID, for the schemas.
pub const RULE_ID: &str = r"^[a-z][a-z0-9_]*\.[a-z][a-z0-9_]*$";

#[derive(Clone, Default)]
pub struct Request<'a> {
    pub load: LoadOptions,
    pub rules: RuleOptions,
    /// Keep the verdicts of every grounded requirement, which only some formats show.
    pub evidence: bool,
    pub baseline: BaselineUse,
    /// Called from the workers with the subjects done and the subjects in all.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

#[derive(Clone, Default)]
pub enum BaselineUse {
    /// The one that the configuration names, if any.
    #[default]
    Configured,
    Read(PathBuf),
}

/// A finished run. All but `corpus` and `rules` is narrowed to what was asked about.
pub struct Checked {
    pub corpus: Corpus,
    pub rules: RuleSet,
    /// Sorted by file, position and rule.
    pub diagnostics: Vec<Diagnostic>,
    /// Sorted by file and position.
    pub groundings: Vec<Grounding>,
    pub notes: Vec<String>,
    pub summary: Summary,
}

impl Checked {
    pub fn need(&self, grounding: &Grounding) -> &Need {
        need_of(&self.corpus, grounding)
    }

    pub fn rule(&self, id: &str) -> Option<&Rule> {
        self.rules.rules.iter().find(|rule| *rule.id == *id)
    }
}

pub fn run(request: &Request) -> Result<Checked, Error> {
    let workspace = Workspace::open(&request.load)?;
    let rules = RuleSet::load(&workspace, &request.rules)?;
    let (sound_rules, corpus) = rayon::join(|| engine::refuse_dead_patterns(&rules), || Corpus::load(workspace));
    sound_rules?;
    let corpus = corpus?;
    let results = engine::run(&corpus, &rules, RunOptions { evidence: request.evidence, progress: request.progress });
    let (mut diagnostics, mut groundings) = (results.diagnostics, results.groundings);

    let scope = Scope::new(&corpus);
    diagnostics.retain(|diagnostic| scope.has_diagnostic(diagnostic));
    groundings.retain(|grounding| scope.has_need(need_of(&corpus, grounding)));
    groundings.sort_by_key(|grounding| {
        let place = &need_of(&corpus, grounding).place;
        (place.path(), place.span.start)
    });
    let summary = Summary::new(&scope, &diagnostics, groundings.len());

    let mut notes = indexmap::IndexSet::new();
    notes.extend(corpus.notes.iter().cloned().chain(results.notes));
    Ok(Checked { notes: notes.into_iter().collect(), corpus, rules, diagnostics, groundings, summary })
}

fn need_of<'a>(corpus: &'a Corpus, grounding: &Grounding) -> &'a Need {
    &corpus.projects[grounding.project].needs.local[grounding.need]
}
