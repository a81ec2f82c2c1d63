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
mod item;
mod records;
mod search;
mod select;
pub mod tally;
mod template;
#[cfg(test)]
mod tests;
mod verdict;

use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;
use rayon::prelude::*;

use crate::claims::loss::Loss;
use crate::corpus::Corpus;
use crate::diagnostic::{Diagnostic, Note, Outcome, Problem};
use crate::needs::Need;
use crate::review::{NeedPosition, ReviewFault, Reviews};
use crate::rule::RuleSet;
use crate::rule::program::Finder;
use crate::vocabulary::needs::NEED;
use crate::vocabulary::{EarlierTargets, Late, Object};

use batch::Batch;
pub use earlier::EarlierClaims;
pub use examples::refuse_dead_patterns;
use finding::Finding;
use frame::{Run, Subject, reader};
use grounding::Grounder;
pub use grounding::Watch;
use item::{Item, Items};
pub use records::records;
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
    /// For the whole corpus, its problems included; sorted by file, position and rule, without repeats.
    pub diagnostics: Vec<Diagnostic>,
    pub groundings: Vec<Grounding>,
    pub notes: Vec<Note>,
}

/// Rules that have the same subjects. They take each subject in turn, while it is in the cache.
struct Group<'a> {
    subjects: &'a Finder,
    rules: Vec<usize>,
    /// The subjects are the needs that are grounded.
    is_grounded: bool,
}

#[derive(Default)]
struct PartialResults {
    findings: Vec<Finding>,
    groundings: Vec<Grounding>,
    notes: Vec<Note>,
    /// The searches that gave up.
    limits: Vec<Problem>,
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
            let run = Run::new(corpus, project, rules, &reader).with(options.lookup, earlier);
            all = all.and(run_batch(&run, position, &groups, batch, options));
        }
        all = all.and(run_batch(&run, position, &groups, last_batch, options));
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
    let told = rustc_hash::FxHashSet::from_iter(losses.iter().map(|loss| loss.need_id.clone()));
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
    run_groups(&run, None, &groups(rules, true), Batch::WHOLE, RunOptions::default()).findings
}

fn tailoring_notes(corpus: &Corpus, rules: &RuleSet) -> Vec<Note> {
    let of_rules = rules.rules.iter().flat_map(|rule| &rule.program).flat_map(|program| &program.notes);
    Note::merge(corpus.workspace.tailoring.notes.iter().chain(of_rules).cloned())
}

fn groups(rules: &RuleSet, are_late: bool) -> Vec<Group<'_>> {
    let mut groups = IndexMap::new();
    if let Some(profile) = rules.profile.as_ref().filter(|_| !are_late) {
        let group = Group { subjects: &profile.checked.finder, rules: Vec::new(), is_grounded: true };
        groups.insert(&profile.checked.key, group);
    }
    for (position, rule) in rules.rules.iter().enumerate().filter(|(_, rule)| rule.enabled) {
        if let Some(program) = rule.program.as_ref().filter(|it| it.subjects.are_late == are_late) {
            let new = || Group { subjects: &program.subjects.finder, rules: Vec::new(), is_grounded: false };
            groups.entry(&program.subjects.key).or_insert_with(new).rules.push(position);
        }
    }
    groups.into_values().collect()
}

/// Those rules have said all that they have to say with the first project.
fn drop_root_wide(groups: &mut Vec<Group>, rules: &RuleSet) {
    for group in groups.iter_mut() {
        group.rules.retain(|&rule| !rules.rules[rule].program.as_ref().is_some_and(|program| program.is_root_wide));
    }
    groups.retain(|group| group.is_grounded || !group.rules.is_empty());
}

/// `project` is the position of the run's project.
fn run_batch<'a>(
    run: &Run<'a>,
    project: usize,
    groups: &[Group<'a>],
    batch: Batch,
    options: RunOptions<'a>,
) -> PartialResults {
    let grounder = Grounder::new(run, project, options.evidence, options.watch);
    let mut results = run_groups(run, Some(&grounder), groups, batch, options);
    finding::name_needs(&mut results.findings, &run.scope.project.needs.local);
    PartialResults { limits: run.take_limits(), ..results }
}

fn run_groups<'a>(
    run: &Run<'a>,
    grounder: Option<&Grounder<'a>>,
    groups: &[Group<'a>],
    batch: Batch,
    options: RunOptions,
) -> PartialResults {
    let subjects: Vec<Items> = groups.par_iter().map(|group| run.subjects(group.subjects)).collect();
    let total = subjects.iter().map(|items| items.len()).sum();
    let done = AtomicUsize::new(batch.share(total).start);
    let shares = groups.par_iter().zip(&subjects).map(|(group, items)| (group, &items[batch.share(items.len())]));
    let work = shares.flat_map(|(group, items)| items.par_iter().map(move |item| (group, item)));
    let check = |mut harvest: PartialResults, (group, item): (&Group<'a>, &Item<'a>)| {
        let evidence = grounder.filter(|_| group.is_grounded).map_or(Evidence::None, |it| it.evidence_for(run, item));
        harvest.check(&Subject { evidence, ..Subject::new(run, item.clone()) }, group, grounder);
        if let Some(progress) = options.progress {
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        }
        harvest
    };
    work.fold(PartialResults::default, check).reduce(PartialResults::default, PartialResults::and)
}

impl PartialResults {
    fn and(mut self, mut later: PartialResults) -> PartialResults {
        self.findings.append(&mut later.findings);
        self.groundings.append(&mut later.groundings);
        self.notes.append(&mut later.notes);
        self.limits.append(&mut later.limits);
        self
    }

    fn check<'a>(&mut self, subject: &Subject<'_, 'a>, group: &Group<'a>, grounder: Option<&Grounder<'a>>) {
        let is_strict = subject.run.scope.corpus.workspace.settings.grounding.strict;
        for &rule in &group.rules {
            let evaluation = subject.evaluate(rule, false);
            let is_requested = || {
                subject.run.rules.rules[rule].is_requested
                    || is_strict && grounder.is_some_and(|it| it.is_blocker(rule, &subject.item))
            };
            let failures = evaluation.all().filter(|decision| decision.outcome == Outcome::Fail);
            self.findings
                .extend(failures.map(|decision| Finding::new(subject, rule, &evaluation, decision, is_requested())));
            self.notes.extend_from_slice(&evaluation.notes);
        }
        self.groundings.extend(grounder.filter(|_| group.is_grounded).and_then(|grounder| grounder.ground(subject)));
    }
}
