//! Applies rules to a corpus.

mod decide;
pub mod examples;
mod find;
mod finding;
mod frame;
mod item;
mod search;
mod select;
pub mod tally;
mod template;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;
use rayon::prelude::*;

use crate::corpus::Corpus;
use crate::diagnostic::{Diagnostic, Grounding, Outcome, Problem};
use crate::model::needs::NEED;
use crate::model::{Scope, Thing};
use crate::rule::RuleSet;
use crate::rule::program::Finder;

pub use examples::refuse_dead_patterns;
use finding::Finding;
use frame::{Run, Subject};
use item::{Item, Items};
use template::distinct;

/// How much to keep on each grounded requirement, passing ones too. On a large tree each level costs much memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Evidence {
    #[default]
    None,
    Verdicts,
    /// The verdicts, with the places in the code that they rest on.
    Code,
}

#[derive(Clone, Copy, Default)]
pub struct RunOptions<'a> {
    pub evidence: Evidence,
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

/// Rules that have the same subjects. They take each subject in turn, while it is in the cache.
struct Group<'a> {
    subjects: &'a Finder,
    rules: Vec<usize>,
    /// The subjects get a findings object with these axes.
    axes: Option<&'a [usize]>,
}

#[derive(Default)]
struct Harvest {
    findings: Vec<Finding>,
    groundings: Vec<Grounding>,
    notes: Vec<String>,
}

pub fn run(corpus: &Corpus, rules: &RuleSet, options: RunOptions) -> Results {
    let groups = groups(rules, false);
    let mut all = Harvest::default();
    for (position, project) in corpus.projects.iter().enumerate() {
        let run = Run::new(Scope { corpus, project, problems: &corpus.problems }, rules);
        let mut harvest = run_groups(&run, position, &groups, options);
        finding::name_needs(&mut harvest.findings, &project.needs.local);
        all = all.and(harvest);
    }
    all.findings.extend(problem_findings(corpus, rules, &corpus.problems));
    let notes = tailoring_notes(corpus, rules);
    for grounding in all.groundings.iter_mut().filter(|_| options.evidence != Evidence::None) {
        grounding.notes.extend_from_slice(&notes);
    }
    Results {
        diagnostics: finding::settle(all.findings, rules),
        groundings: all.groundings,
        notes: distinct(notes.into_iter().chain(all.notes)),
    }
}

/// The verdicts on one need, whether or not a run would ground it.
pub fn ground(corpus: &Corpus, rules: &RuleSet, project: usize, need: usize) -> Grounding {
    let run = Run::new(Scope { corpus, project: &corpus.projects[project], problems: &[] }, rules);
    let subject = Subject::new(&run, Thing::new(&NEED, &run.scope.project.needs.local[need]).into());
    let mut grounding =
        grounding(&subject, rules.profile.as_ref().map_or(&[], |it| &it.axes), Evidence::Verdicts, project, need);
    grounding.notes.extend(tailoring_notes(corpus, rules));
    grounding
}

/// Words problems that came to light after the run, such as an unused suppression.
pub fn report_problems(corpus: &Corpus, rules: &RuleSet, problems: &[Problem]) -> Vec<Diagnostic> {
    finding::settle(problem_findings(corpus, rules, problems), rules)
}

/// Problems belong to no one project, so their rules run once.
fn problem_findings(corpus: &Corpus, rules: &RuleSet, problems: &[Problem]) -> Vec<Finding> {
    let Some(project) = corpus.projects.first().filter(|_| !problems.is_empty()) else { return Vec::new() };
    let run = Run::new(Scope { corpus, project, problems }, rules);
    run_groups(&run, 0, &groups(rules, true), RunOptions::default()).findings
}

fn tailoring_notes(corpus: &Corpus, rules: &RuleSet) -> Vec<String> {
    let of_rules = rules.rules.iter().flat_map(|rule| &rule.program).flat_map(|program| &program.notes);
    distinct(corpus.workspace.tailoring.notes.iter().chain(of_rules).cloned())
}

fn groups(rules: &RuleSet, of_problems: bool) -> Vec<Group<'_>> {
    let mut groups = IndexMap::new();
    if let Some(profile) = rules.profile.as_ref().filter(|_| !of_problems) {
        let group = Group { subjects: &profile.subjects.finder, rules: Vec::new(), axes: Some(&profile.axes) };
        groups.insert(&profile.subjects.key, group);
    }
    for (position, rule) in rules.rules.iter().enumerate().filter(|(_, rule)| rule.enabled) {
        if let Some(program) = rule.program.as_ref().filter(|it| it.subjects.are_problems == of_problems) {
            let new = || Group { subjects: &program.subjects.finder, rules: Vec::new(), axes: None };
            groups.entry(&program.subjects.key).or_insert_with(new).rules.push(position);
        }
    }
    groups.into_values().collect()
}

fn run_groups<'a>(run: &Run<'a>, project: usize, groups: &[Group<'a>], options: RunOptions) -> Harvest {
    let subjects: Vec<Items> = groups.par_iter().map(|group| run.subjects(group.subjects)).collect();
    let (done, total) = (AtomicUsize::new(0), subjects.iter().map(|items| items.len()).sum());
    let work =
        groups.par_iter().zip(&subjects).flat_map(|(group, items)| items.par_iter().map(move |item| (group, item)));
    let check = |mut harvest: Harvest, (group, item): (&Group<'a>, &Item<'a>)| {
        harvest.check(&Subject::new(run, item.clone()), group, project, options.evidence);
        if let Some(progress) = options.progress {
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        }
        harvest
    };
    work.fold(Harvest::default, check).reduce(Harvest::default, Harvest::and)
}

impl Harvest {
    fn and(mut self, mut later: Harvest) -> Harvest {
        self.findings.append(&mut later.findings);
        self.groundings.append(&mut later.groundings);
        self.notes.append(&mut later.notes);
        self
    }

    fn check<'a>(&mut self, subject: &Subject<'_, 'a>, group: &Group<'a>, project: usize, evidence: Evidence) {
        for &rule in &group.rules {
            let evaluation = subject.evaluate(rule, false);
            let failures = evaluation.all().filter(|decision| decision.outcome == Outcome::Fail);
            self.findings.extend(failures.map(|decision| Finding::new(subject, rule, &evaluation, decision)));
            self.notes.extend_from_slice(&evaluation.notes);
        }
        let needs = &subject.run.scope.project.needs.local;
        let position = finding::need(&subject.item).and_then(|need| needs.element_offset(need));
        if let Some((axes, need)) = group.axes.zip(position) {
            self.groundings.push(grounding(subject, axes, evidence, project, need));
        }
    }
}

fn grounding(subject: &Subject, axes: &[usize], evidence: Evidence, project: usize, need: usize) -> Grounding {
    let axes = if evidence == Evidence::None { &[] } else { axes };
    let (mut verdicts, mut notes) = (Vec::with_capacity(axes.len()), Vec::new());
    for &axis in axes {
        let evaluation = subject.evaluate(axis, true);
        verdicts.push(evaluation.verdict(subject, Arc::clone(&subject.run.rules.rules[axis].name), evidence));
        notes.extend_from_slice(&evaluation.notes);
    }
    Grounding { project, need, verdicts, notes: distinct(notes.into_iter()) }
}
