//! What is kept of each requirement that is compared with code.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::frame::{Run, Subject};
use super::item::Item;
use super::template::distinct;
use super::{Evidence, Grounding, finding};
use crate::claims::{Examination, NeedVerdict};
use crate::diagnostic::Note;
use crate::needs::Need;
use crate::rule::{GROUNDING, Rule, RuleSet, family};

/// The needs whose claims are kept whatever the [`Evidence`], in order to compare two revisions.
#[derive(Clone, Copy)]
pub enum Watch<'a> {
    /// Those whose scope has one of these files.
    Files(&'a FxHashSet<String>),
    Needs(&'a FxHashSet<String>),
}

/// The built-in rules that a grounding may ask.
pub fn judges(rules: &RuleSet) -> Vec<usize> {
    let is_judge = |rule: &Rule| rule.is_witness || rule.enabled && family(&rule.id) == GROUNDING;
    let axes = rules.profile.iter().flat_map(|profile| &profile.axes).copied();
    (0..rules.rules.len()).filter(|&position| is_judge(&rules.rules[position])).chain(axes).collect()
}

/// Grounds the needs of one project.
pub struct Grounder<'a> {
    axes: &'a [usize],
    claim_rules: Vec<usize>,
    /// The positions of the needs that get a findings object. `None` is all.
    with_findings: Option<FxHashSet<u32>>,
    project: usize,
    evidence: Evidence,
    watch: Option<Watch<'a>>,
}

impl<'a> Grounder<'a> {
    pub fn new(run: &Run<'a>, project: usize, evidence: Evidence, watch: Option<Watch<'a>>) -> Self {
        let subjects = run.rules.profile.iter().flat_map(|profile| run.subjects(&profile.subjects.finder).to_vec());
        let with_findings = Some(subjects.filter_map(|item| Some(finding::need(&item)?.index)).collect());
        let mut grounder = Self { with_findings, evidence, watch, ..Self::of_any_need(run.rules, project) };
        if watch.is_none() {
            grounder.claim_rules.retain(|rule| run.rules.rules[*rule].enabled || grounder.axes.contains(rule));
        }
        // The axes are compiled even when a run is about markup alone, and then no claim has to be judged.
        if watch.is_none() && !grounder.claim_rules.iter().any(|&rule| run.rules.rules[rule].enabled) {
            grounder.claim_rules.clear();
        }
        grounder
    }

    pub fn of_any_need(rules: &'a RuleSet, project: usize) -> Self {
        let axes = rules.profile.as_ref().map_or(&[][..], |profile| &profile.axes);
        let judges_claims = |&rule: &usize| {
            let entry = &rules.rules[rule];
            entry.program().is_some_and(|it| it.judges_claims)
                && (entry.enabled || entry.is_witness || axes.contains(&rule))
        };
        let claim_rules = (0..rules.rules.len()).filter(judges_claims).collect();
        Self { axes, claim_rules, with_findings: None, project, evidence: Evidence::Code, watch: None }
    }

    pub fn is_blocker(&self, rule: usize, item: &Item) -> bool {
        self.axes.contains(&rule) && finding::need(item).is_some_and(|need| self.has_findings(need))
    }

    /// How much of its decisions the subject has to keep for [`Self::ground`].
    pub fn evidence_for(&self, run: &Run<'a>, item: &Item<'a>) -> Evidence {
        let is_watched = |need: &Need| match self.watch {
            None => false,
            Some(Watch::Needs(ids)) => ids.contains(&need.id),
            Some(Watch::Files(paths)) => run.scope.claims.reaches_any(need, paths),
        };
        if finding::need(item).is_some_and(is_watched) { Evidence::Code } else { self.evidence }
    }

    pub fn ground(&self, subject: &Subject<'_, 'a>) -> Option<Grounding> {
        let (run, need) = (subject.run, finding::need(&subject.item)?);
        let position = run.scope.project.needs.local.element_offset(need)?;
        let has_findings = self.has_findings(need);
        let axes = if has_findings && self.evidence != Evidence::None { self.axes } else { &[] };
        let (mut verdicts, mut notes) = (Vec::with_capacity(axes.len()), Vec::new());
        for &axis in axes {
            let evaluation = subject.evaluate(axis, true);
            verdicts.push(evaluation.verdict(subject, Arc::clone(&run.rules.rules[axis].name), self.evidence));
            notes.extend_from_slice(&evaluation.notes);
        }
        let reading = (!self.claim_rules.is_empty()).then(|| run.scope.claims.read(need)).flatten();
        let claim_verdicts =
            reading.map(|reading| subject.claim_verdicts(&self.claim_rules, reading)).unwrap_or_default();
        let examination = reading.filter(|_| subject.evidence == Evidence::Code).map(|reading| {
            let roots = IndexSet::<_>::from_iter(reading.scopes_in_use().flat_map(|scope| scope.roots()).cloned());
            let all = reading.scopes_in_use().flat_map(|scope| &scope.reach.certain);
            let reached = distinct(all.filter(|symbol| !roots.contains(*symbol)).cloned());
            let claims = subject.judged_claims(&self.claim_rules, reading);
            Box::new(Examination { claims, roots: roots.into_iter().collect(), reached })
        });
        Some(Grounding {
            project: self.project,
            need: position,
            verdict: if need.is_tied() { NeedVerdict::of(claim_verdicts.into_iter()) } else { NeedVerdict::Untied },
            has_findings,
            verdicts,
            notes: Note::merge(notes),
            examination,
        })
    }

    fn has_findings(&self, need: &Need) -> bool {
        self.with_findings.as_ref().is_none_or(|needs| needs.contains(&need.index))
    }
}
