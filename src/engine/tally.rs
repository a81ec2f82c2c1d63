//! Counts what rules pass as well as what they fail, which is how coverage is measured.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::frame::{Run, Subject, reader};
use super::item::Item;
use crate::corpus::Corpus;
use crate::diagnostic::Outcome;
use crate::rule::RuleSet;

/// The items that one rule judged.
#[derive(Debug, Serialize)]
pub struct Tally {
    #[serde(skip)]
    pub rule: Arc<str>,
    #[serde(skip)]
    pub summary: String,
    pub covered: usize,
    pub total: usize,
    /// Sorted by file and line.
    pub uncovered: Vec<Judged>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Judged {
    pub file: String,
    pub line: usize,
    /// Absent for a whole file.
    pub name: Option<String>,
}

/// One tally for each enabled rule, in the order of their IDs.
pub fn tally(corpus: &Corpus, rules: &RuleSet) -> Vec<Tally> {
    let readers = Vec::from_iter(corpus.projects.iter().map(|project| reader(corpus, project, rules)));
    let runs =
        Vec::from_iter(corpus.projects.iter().zip(&readers).map(|(project, it)| Run::new(corpus, project, rules, it)));
    let mut tallies = Vec::new();
    for (position, rule) in rules.rules.iter().enumerate().filter(|(_, rule)| rule.enabled) {
        let Some(program) = rule.program() else { continue };
        // Projects share their code, so each of them may judge the same item.
        let mut judged = BTreeMap::new();
        for run in &runs {
            let subjects = run.subjects(&program.subjects.finder);
            judged.par_extend(subjects.par_iter().flat_map_iter(|subject| outcomes(run, subject, position)));
        }
        let total = judged.len();
        let uncovered: Vec<_> = judged.into_iter().filter(|(_, passed)| !passed).map(|(item, _)| item).collect();
        let (rule, summary) = (Arc::clone(&rule.id), rule.summary().to_owned());
        tallies.push(Tally { rule, summary, covered: total - uncovered.len(), total, uncovered });
    }
    tallies.sort_by(|one, other| one.rule.cmp(&other.rule));
    tallies
}

/// Each item of a subject that was not skipped, and whether it passed.
fn outcomes<'a>(run: &Run<'a>, subject: &Item<'a>, rule: usize) -> Vec<(Judged, bool)> {
    let evaluation = Subject::new(run, subject.clone()).evaluate(rule, true);
    let decided = evaluation.all().filter(|decision| decision.outcome != Outcome::Skip);
    decided
        .filter_map(|decision| {
            let place = decision.item.place()?;
            let name = (!place.span.is_empty()).then(|| decision.item.text().into_owned());
            Some((
                Judged { file: place.path().to_owned(), line: place.line(), name },
                decision.outcome == Outcome::Pass,
            ))
        })
        .collect()
}
