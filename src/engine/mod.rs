//! Applies rules to a corpus.

mod batch;
mod claims;
mod decide;
mod earlier;
pub mod examples;
mod find;
mod finding;
mod frame;
mod grounding;
mod groups;
mod item;
mod records;
mod scope;
mod search;
mod select;
pub mod tally;
mod template;
#[cfg(test)]
mod tests;
mod verdict;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::claims::loss::Loss;
use crate::corpus::Corpus;
use crate::diagnostic::{Diagnostic, Note, Problem};
use crate::needs::Need;
use crate::review::{NeedPosition, ReviewFault, Reviews};
use crate::rule::RuleSet;
use crate::vocabulary::needs::NEED;
use crate::vocabulary::{EarlierTargets, Late, Object};

use batch::Batch;
pub use earlier::EarlierClaims;
pub use examples::refuse_dead_patterns;
use finding::Finding;
use frame::{Run, Subject, reader};
use grounding::Grounder;
pub use grounding::Watch;
use groups::{PartialResults, drop_root_wide, groups, run_batch, run_late};
use item::Item;
pub use records::records;
pub use scope::Scope;
use select::LookupMode;
use template::distinct;
pub use verdict::{AxisDetails, AxisVerdict, Grounding};

/// How much to keep on each grounded requirement, passing ones too. On a large tree each level costs much memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Evidence {
    #[default]
    None,
    Verdicts,
    /// The verdicts and the claims, with the places in the code that they rest on.
    Code,
}

#[derive(Clone, Copy, Default)]
pub struct RunOptions<'a> {
    pub evidence: Evidence,
    /// Without it, everything is checked.
    pub scope: Option<Scope<'a>>,
    pub watch: Option<Watch<'a>>,
    /// The revisions whose claims today's are compared with: two while a merge is being committed.
    pub earlier: &'a [EarlierClaims],
    /// The project as it was at the revision of `--changed-since`.
    pub earlier_corpus: Option<&'a Corpus>,
    pub reviews: Option<&'a Reviews>,
    pub lookup: LookupMode,
    /// How many needs make a batch, for tests.
    pub batch_size: Option<usize>,
    /// Called from the workers with the subjects done and the subjects in all.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

#[derive(Debug, Default)]
pub struct Results {
    /// At least those in scope, with the problems of the corpus; sorted by file, position and rule, without repeats.
    pub diagnostics: Vec<Diagnostic>,
    pub groundings: Vec<Grounding>,
    pub notes: Vec<Note>,
}

pub fn run(corpus: &Corpus, rules: &RuleSet, options: RunOptions) -> Results {
    let mut groups = groups(rules, false);
    let readers = Vec::from_iter(corpus.projects.iter().map(|project| reader(corpus, project, rules)));
    let targets_of = |project| options.earlier_corpus.map(|earlier| EarlierTargets::of(project, earlier));
    let earlier_targets = Vec::from_iter(corpus.projects.iter().map(targets_of));
    let mut previous = None;
    let mut all = PartialResults::default();
    for (position, project) in corpus.projects.iter().enumerate() {
        let earlier = earlier_targets[position].as_ref();
        let mut run = Run::new(corpus, project, rules, &readers[position]).with(options.lookup, earlier);
        if let Some(previous) = previous.take() {
            run.inherit(previous);
            drop_root_wide(&mut groups, rules);
        }
        let (first_batches, last_batch) = Batch::split(project.needs.local.len(), options.batch_size);
        for batch in first_batches {
            let reader = reader(corpus, project, rules);
            let mut of_batch = Run::new(corpus, project, rules, &reader).with(options.lookup, earlier);
            of_batch.take_word_indexes(&mut run);
            all = all.and(run_batch(&mut of_batch, position, &groups, batch, options));
            run.take_word_indexes(&mut of_batch);
        }
        all = all.and(run_batch(&mut run, position, &groups, last_batch, options));
        previous = Some(run);
    }
    let losses = losses(corpus, &all.groundings, options);
    let review_faults = review_faults(corpus, options);
    let late = Late { problems: &corpus.problems, losses: &losses, review_faults: &review_faults };
    all.findings.extend(late_findings(corpus, rules, late));
    let on_limits = late_findings(corpus, rules, Late { problems: &all.limits, ..Late::default() });
    // The rule that words a limit may be off, and the search that gave up must not pass in silence even then.
    all.notes.extend(all.limits.iter().filter(|_| on_limits.is_empty()).map(Problem::as_note));
    all.findings.extend(on_limits);
    let notes = tailoring_notes(corpus, rules);
    for grounding in all.groundings.iter_mut().filter(|_| options.evidence != Evidence::None) {
        grounding.notes.extend_from_slice(&notes);
    }
    Results {
        diagnostics: finding::settle(all.findings, rules),
        groundings: all.groundings,
        notes: Note::merge(notes.into_iter().chain(all.notes)),
    }
}

/// The verdicts on these needs and on their claims, whether or not a run would ground them. Each is given by the
/// positions of its project and of itself.
pub fn ground(corpus: &Corpus, rules: &RuleSet, needs: &[NeedPosition]) -> Vec<Grounding> {
    let (mut groundings, limits) = with_groundings(corpus, rules, needs, |_, _| true, |_, grounding| grounding);
    let notes = Vec::from_iter(tailoring_notes(corpus, rules).into_iter().chain(limits.iter().map(Problem::as_note)));
    groundings.iter_mut().for_each(|grounding| grounding.notes.extend_from_slice(&notes));
    groundings
}

/// The claims of the needs that a run would ground and that may rest on one of these files. No finding is looked for.
pub fn examine(corpus: &Corpus, rules: &RuleSet, paths: &FxHashSet<String>) -> Vec<Grounding> {
    let Some(profile) = &rules.profile else { return Vec::new() };
    let mut groundings = Vec::new();
    for (position, project) in corpus.projects.iter().enumerate() {
        let reader = reader(corpus, project, rules);
        let mut run = Run::new(corpus, project, rules, &reader);
        let needs = run.subjects(&profile.checked.finder);
        if needs.is_empty() {
            continue;
        }
        let reach_test = reader.reach_test(paths);
        let reaches_any = |item: &&Item| finding::need(item).is_some_and(&reach_test);
        let needs: Vec<&Item> = needs.par_iter().filter(reaches_any).collect();
        if needs.is_empty() {
            continue;
        }
        rules.compile(&grounding::judges(rules));
        run.add_caches();
        let grounder = Grounder::new(&run, position, Evidence::None, Some(Watch::Files(paths)));
        groundings.par_extend(needs.into_par_iter().filter_map(|need| {
            grounder.ground(&Subject { evidence: Evidence::Code, ..Subject::new(&run, need.clone()) })
        }));
    }
    groundings
}

/// What `finish` makes of the grounding of each wanted need, and the searches that gave up.
fn with_groundings<T: Send>(
    corpus: &Corpus,
    rules: &RuleSet,
    needs: &[NeedPosition],
    is_wanted: impl Fn(&Run, &Need) -> bool + Sync,
    finish: impl Fn(&Run, Grounding) -> T + Sync,
) -> (Vec<T>, Vec<Problem>) {
    let (mut results, mut limits) = (Vec::new(), Vec::new());
    for of_one_project in needs.chunk_by(|a, b| a.0 == b.0) {
        let (position, _) = of_one_project[0];
        let project = &corpus.projects[position];
        let reader = reader(corpus, project, rules);
        let (run, grounder) = (Run::new(corpus, project, rules, &reader), Grounder::of_any_need(rules, position));
        results.par_extend(of_one_project.par_iter().filter_map(|&(_, need)| {
            let need = Some(&project.needs.local[need]).filter(|need| is_wanted(&run, need))?;
            let subject = Subject { evidence: Evidence::Code, ..Subject::new(&run, Object::new(&NEED, need).into()) };
            Some(finish(&run, grounder.ground(&subject)?))
        }));
        limits.extend(run.take_limits());
    }
    (results, limits)
}

/// What was lost since a revision or since a review. A revision tells more, so it has the word where both know.
fn losses(corpus: &Corpus, groundings: &[Grounding], options: RunOptions) -> Vec<Loss> {
    let mut losses = earlier::losses(options.earlier, corpus, groundings);
    let Some(reviews) = options.reviews else { return losses };
    let told = FxHashSet::from_iter(losses.iter().map(|loss| loss.need_id.clone()));
    let untold = groundings.iter().filter(|it| !it.claims().is_empty() && !told.contains(&it.need_in(corpus).id));
    losses.extend(untold.flat_map(|it| reviews.losses((it.project, it.need), it.claims(), corpus)));
    losses
}

fn review_faults(corpus: &Corpus, options: RunOptions) -> Vec<ReviewFault> {
    let versions = options.earlier_corpus.map(|before| crate::review::versions::unchanged(before, corpus));
    options.reviews.map(|reviews| reviews.faults(corpus)).into_iter().chain(versions).flatten().collect()
}

/// Words the problems that only the findings of a run can show: an unused suppression, a stale baseline entry.
pub fn report_problems(corpus: &Corpus, rules: &RuleSet, problems: &[Problem]) -> Vec<Diagnostic> {
    finding::settle(late_findings(corpus, rules, Late { problems, ..Late::default() }), rules)
}

/// What comes to light late belongs to no one project, so its rules run once.
fn late_findings(corpus: &Corpus, rules: &RuleSet, late: Late) -> Vec<Finding> {
    let Some(project) = corpus.projects.first().filter(|_| !late.is_empty()) else {
        return Vec::new();
    };
    let reader = reader(corpus, project, rules);
    let mut run = Run::new(corpus, project, rules, &reader);
    run.scope.late = late;
    run_late(&mut run)
}

fn tailoring_notes(corpus: &Corpus, rules: &RuleSet) -> Vec<Note> {
    let of_rules = rules.rules.iter().flat_map(|rule| rule.program()).flat_map(|program| &program.notes);
    Note::merge(corpus.workspace.tailoring.notes.iter().chain(of_rules).cloned())
}
