//! Rules that have the same subjects run together, and take each subject in turn while it is in the cache.

use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;
use rayon::prelude::*;

use super::batch::Batch;
use super::finding::{self, Finding};
use super::frame::{Run, Subject};
use super::grounding::{self, Grounder};
use super::item::{Item, Items};
use super::scope::is_written_in;
use super::{Evidence, Grounding, RunOptions};
use crate::diagnostic::{Note, Outcome, Problem};
use crate::rule::RuleSet;
use crate::rule::program::Finder;

/// With longer jobs, one worker would often be left alone at the end.
const SUBJECTS_OF_A_JOB: usize = 8;
const RULES_OF_A_JOB: usize = 8;

pub struct Group<'a> {
    subjects: &'a Finder,
    rules: Vec<usize>,
    /// The subjects are the needs that are grounded.
    is_grounded: bool,
}

#[derive(Default)]
pub struct PartialResults {
    pub findings: Vec<Finding>,
    pub groundings: Vec<Grounding>,
    pub notes: Vec<Note>,
    /// The searches that gave up.
    pub limits: Vec<Problem>,
}

pub fn groups(rules: &RuleSet, are_late: bool) -> Vec<Group<'_>> {
    let mut groups = IndexMap::new();
    if let Some(profile) = rules.profile.as_ref().filter(|_| !are_late) {
        let group = Group { subjects: &profile.checked.finder, rules: Vec::new(), is_grounded: true };
        groups.insert(&profile.checked.key, group);
    }
    for (position, rule) in rules.rules.iter().enumerate().filter(|(_, rule)| rule.enabled) {
        if let Some(subjects) = rule.subjects.as_ref().filter(|subjects| subjects.are_late == are_late) {
            let new = || Group { subjects: &subjects.finder, rules: Vec::new(), is_grounded: false };
            groups.entry(&subjects.key).or_insert_with(new).rules.push(position);
        }
    }
    groups.into_values().collect()
}

/// Those rules have said all that they have to say with the first project.
pub fn drop_root_wide(groups: &mut Vec<Group>, rules: &RuleSet) {
    for group in groups.iter_mut() {
        group.rules.retain(|&rule| !rules.rules[rule].program().is_some_and(|program| program.is_root_wide));
    }
    groups.retain(|group| group.is_grounded || !group.rules.is_empty());
}

/// `project` is the position of the run's project.
pub fn run_batch<'a>(
    run: &mut Run<'a>,
    project: usize,
    groups: &[Group<'a>],
    batch: Batch,
    options: RunOptions<'a>,
) -> PartialResults {
    let subjects = prepare(run, groups);
    let grounder = Grounder::new(run, project, options.evidence, options.watch);
    let mut results = run_groups(run, Some(&grounder), groups, &subjects, batch, options);
    finding::name_needs(&mut results.findings, &run.scope.project.needs.local);
    PartialResults { limits: run.take_limits(), ..results }
}

/// Runs the rules about what came to light late.
pub fn run_late(run: &mut Run) -> Vec<Finding> {
    let groups = groups(run.rules, true);
    let subjects = prepare(run, &groups);
    run_groups(run, None, &groups, &subjects, Batch::WHOLE, RunOptions::default()).findings
}

/// Finds the subjects of each group, and compiles the rules that have any.
fn prepare<'a>(run: &mut Run<'a>, groups: &[Group<'a>]) -> Vec<Items<'a>> {
    let (shared, rules) = (&*run, run.rules);
    let prepare_group = |group: &Group<'a>| {
        let subjects = shared.subjects(group.subjects);
        if group.is_grounded && !subjects.is_empty() {
            let all = [&group.rules[..], &grounding::judges(rules)].concat();
            // Otherwise every worker would wait while the first one compiles the wordings.
            let reads_claims = rules.rules.iter().any(|rule| rule.is_witness);
            rayon::join(|| rules.compile(&all), || reads_claims.then(|| rules.library.wordings.get()));
        } else if !subjects.is_empty() {
            group.rules.par_chunks(RULES_OF_A_JOB).for_each(|some| rules.compile(some));
        }
        subjects
    };
    let subjects = groups.par_iter().with_max_len(1).map(prepare_group).collect();
    run.add_caches();
    subjects
}

/// `subjects` is in step with `groups`.
fn run_groups<'a>(
    run: &Run<'a>,
    grounder: Option<&Grounder<'a>>,
    groups: &[Group<'a>],
    subjects: &[Items<'a>],
    batch: Batch,
    options: RunOptions,
) -> PartialResults {
    let total = subjects.iter().map(|items| items.len()).sum();
    let done = AtomicUsize::new(batch.share(total).start);
    let shares = groups.par_iter().zip(subjects).map(|(group, items)| (group, &items[batch.share(items.len())]));
    let work = shares
        .flat_map(|(group, items)| items.par_iter().with_max_len(SUBJECTS_OF_A_JOB).map(move |item| (group, item)));
    let check = |mut harvest: PartialResults, (group, item): (&Group<'a>, &Item<'a>)| {
        let is_in_scope = options.scope.and_then(|scope| is_written_in(scope, item, group.is_grounded)) != Some(false);
        let grounds = grounder.filter(|_| group.is_grounded && is_in_scope);
        let evidence = grounds.map_or(Evidence::None, |grounder| grounder.evidence_for(run, item));
        let subject = Subject { evidence, ..Subject::new(run, item.clone()) };
        for &rule in group.rules.iter().filter(|&&rule| is_in_scope || !run.rules.rules[rule].is_all_built_in) {
            harvest.check(&subject, rule, group, grounder);
        }
        harvest.groundings.extend(grounds.and_then(|grounder| grounder.ground(&subject)));
        if let Some(progress) = options.progress {
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        }
        harvest
    };
    work.fold(PartialResults::default, check).reduce(PartialResults::default, PartialResults::and)
}

impl PartialResults {
    pub fn and(mut self, mut later: PartialResults) -> PartialResults {
        self.findings.append(&mut later.findings);
        self.groundings.append(&mut later.groundings);
        self.notes.append(&mut later.notes);
        self.limits.append(&mut later.limits);
        self
    }

    fn check<'a>(&mut self, subject: &Subject<'_, 'a>, rule: usize, group: &Group, grounder: Option<&Grounder<'a>>) {
        let (entry, evaluation) = (&subject.run.rules.rules[rule], subject.evaluate(rule, false));
        let is_strict = subject.run.scope.corpus.workspace.settings.grounding.strict;
        for decision in evaluation.all().filter(|decision| decision.outcome == Outcome::Fail) {
            let is_requested =
                entry.is_requested || is_strict && grounder.is_some_and(|it| it.is_blocker(rule, &subject.item));
            let finding = Finding::new(subject, rule, &evaluation, decision, is_requested);
            let is_its_file = |path: &str| path == finding.diagnostic.place.path();
            debug_assert!(
                !entry.is_all_built_in || is_written_in(is_its_file, &subject.item, group.is_grounded) != Some(false),
                "{} reports outside its subject, where a narrowed run would miss it",
                entry.id
            );
            self.findings.push(finding);
        }
        self.notes.extend_from_slice(&evaluation.notes);
    }
}
