//! `matrix`: each need with its parents, code, tests and verdicts.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::claims::NeedVerdict;
use crate::corpus::{Corpus, LoadOptions};
use crate::diagnostic::Note;
use crate::engine;
use crate::error::Error;
use crate::files::git::{self, Checkout};
use crate::needs::{LinkRole, Need, NeedIndex};
use crate::review::{ReviewState, Reviews};
use crate::rule::{RuleOptions, RuleSet};
use crate::text::counted;

pub struct Matrix {
    pub corpus: Arc<Corpus>,
    /// `None` outside git, and before the first commit.
    pub checkout: Option<Checkout>,
    /// In reading order.
    pub rows: Vec<MatrixRow>,
    pub notes: Vec<Note>,
}

pub struct MatrixRow {
    pub project: usize,
    pub need: NeedIndex,
    /// The need that it is nested in, and those that it links to other than for its tests and its code.
    pub parents: Vec<String>,
    pub code: Vec<String>,
    pub grounding: NeedVerdict,
    pub review: ReviewState,
}

impl MatrixRow {
    pub fn new(
        corpus: &Corpus,
        reviews: &Reviews,
        (project, index): (usize, NeedIndex),
        grounding: NeedVerdict,
    ) -> Self {
        let (needs, settings) = (&corpus.projects[project].needs, &corpus.workspace.settings.trace);
        let need = needs.get(index);
        let linked = needs.link_ends(need, settings).filter(|it| it.role == LinkRole::Parent).map(|it| it.link.name());
        let parents =
            IndexSet::<_>::from_iter(need.parent.map(|it| needs.get(it).id.as_str()).into_iter().chain(linked));
        let parents = parents.into_iter().map(str::to_owned).collect();
        let review = reviews.state((project, index as usize));
        Self { project, need: index, parents, code: needs.implementations(need, settings), grounding, review }
    }

    pub fn need_in<'a>(&self, corpus: &'a Corpus) -> &'a Need {
        corpus.projects[self.project].needs.get(self.need)
    }
}

pub fn run(options: &LoadOptions, rule_dirs: Vec<PathBuf>) -> Result<Matrix, Error> {
    let corpus = Corpus::open(options)?;
    let rules = RuleSet::load(&corpus.workspace, &RuleOptions { dirs: rule_dirs, ..RuleOptions::default() })?;
    let (needs, dropped) = selected_needs(&corpus);

    let tied = needs.iter().filter(|&&(project, need)| corpus.projects[project].needs.get(need).is_tied());
    let tied = tied.filter(|&&(project, need)| (need as usize) < corpus.projects[project].needs.local.len());
    let groundings =
        engine::ground(&corpus, &rules, &Vec::from_iter(tied.map(|&(project, need)| (project, need as usize))));
    let verdicts: FxHashMap<_, _> =
        groundings.iter().map(|it| ((it.project, it.need as NeedIndex), it.verdict)).collect();
    let reviews = Reviews::load(&corpus);
    let row =
        |need| MatrixRow::new(&corpus, &reviews, need, verdicts.get(&need).copied().unwrap_or(NeedVerdict::Untied));
    let rows = needs.into_par_iter().map(row).collect();

    let without_results = "No test results were given, so `verified` counts every test that is not switched off.";
    let on_results = lacks_results(&corpus).then(|| Note::new(without_results));
    let notes = corpus.caveats().chain(note_on_dropped(&dropped)).chain(on_results).collect();
    Ok(Matrix { checkout: git::checkout(&corpus.workspace.root), corpus, rows, notes })
}

/// Whether a test counts although no results show that it passed.
pub fn lacks_results(corpus: &Corpus) -> bool {
    let mut tests = corpus.projects.iter().flat_map(|project| project.needs.all()).flat_map(|need| &need.tests);
    tests.any(|test| test.counts && test.cases.is_empty())
}

/// The needs that Sphinx creates, as the positions of their project and of themselves, and those that it drops.
fn selected_needs(corpus: &Corpus) -> (Vec<(usize, NeedIndex)>, Vec<&Need>) {
    let (mut accepted, mut dropped, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    for (position, project) in corpus.projects.iter().enumerate() {
        for need in project.needs.all().filter(|need| !need.is_external() && corpus.workspace.selects_need(need)) {
            // Nested projects read the same file.
            if !seen.insert((need.place.path(), need.place.span, &need.id)) {
                continue;
            }
            if need.is_accepted() { accepted.push((position, need.index)) } else { dropped.push(need) }
        }
    }
    (accepted, dropped)
}

fn note_on_dropped(dropped: &[&Need]) -> Option<Note> {
    let (first, count) = (dropped.first()?, dropped.len());
    let message = format!(
        "The matrix leaves out {} that Sphinx may drop, such as {} at {}. `creqlint check` says why.",
        counted(count, "need"),
        first.id,
        first.anchor.path_and_line()
    );
    Some(Note::new(message).counting(count, &first.anchor))
}
