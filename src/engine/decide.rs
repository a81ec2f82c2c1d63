//! Sends the items of one subject down a rule's steps.

use std::rc::Rc;
use std::sync::Arc;

use super::frame::{Frame, Lets, Subject};
use super::item::{GO_ON, Item, STOP, first};
use super::template::distinct;
use super::{AxisDetails, AxisVerdict, Evidence};
use crate::claims::evidence::Site;
use crate::diagnostic::{Note, Outcome, Related};
use crate::rule::Rule;
use crate::rule::program::Step;

/// For one rule and one subject. It bounds the memory that a generated or hostile file can take.
const MAX_DECISIONS: usize = 100_000;

/// The step that decided an item. Its messages are rendered only if someone asks for them.
pub struct Decision<'a> {
    pub item: Item<'a>,
    pub found: Option<Item<'a>>,
    pub step: &'a Step,
    pub outcome: Outcome,
    pub on_request: bool,
    /// What the step's `evidence` found, if the run keeps that or the item failed.
    pub sites: Vec<Site>,
}

/// What one rule made of one subject.
pub struct Evaluation<'a> {
    pub decisions: Vec<Decision<'a>>,
    /// A `given` step decided the subject as a whole.
    pub is_of_subject: bool,
    /// `if_none`, when no item passed or failed.
    pub fallback: Option<Decision<'a>>,
    pub notes: Vec<Note>,
    lets: Lets<'a>,
}

impl<'a> Subject<'_, 'a> {
    /// Evaluates a rule, once if other rules read it. Unless `in_full`, only failures are kept.
    pub fn evaluate(&self, rule: usize, in_full: bool) -> Rc<Evaluation<'a>> {
        if let Some((_, known)) = self.results.borrow().iter().find(|(known, _)| *known == rule) {
            return Rc::clone(known);
        }
        let entry = &self.run.rules.rules[rule];
        let evaluation = Rc::new(self.apply(entry, in_full || entry.is_read()));
        if entry.is_read() {
            self.results.borrow_mut().push((rule, Rc::clone(&evaluation)));
        }
        evaluation
    }

    fn apply(&self, rule: &'a Rule, in_full: bool) -> Evaluation<'a> {
        let program = rule.program();
        let lets = Lets::new(program.map_or(&[], |program| &program.lets));
        let (mut decisions, mut notes, mut fallback, mut is_of_subject) = (Vec::new(), Vec::new(), None, false);
        if let Some(program) = program {
            let frame = self.frame(&lets);
            decisions.extend(frame.decide(self.item.clone(), &program.given, &mut notes));
            is_of_subject = !decisions.is_empty();
            let mut is_judged = is_of_subject;
            let mut judge = |item| {
                let decision = frame.decide(item, &program.steps, &mut notes);
                is_judged |= decision.as_ref().is_some_and(|it| it.outcome != Outcome::Skip);
                decisions.extend(decision.filter(|it| in_full || it.outcome == Outcome::Fail));
                if decisions.len() < MAX_DECISIONS {
                    return GO_ON;
                }
                let path = self.item.place().map(|place| format!(" in {}", place.path())).unwrap_or_default();
                notes.push(Note::new(format!(
                    "{} stopped after {MAX_DECISIONS} items{path}, so there may be more findings.",
                    rule.id
                )));
                STOP
            };
            let _ = match &program.each {
                _ if is_of_subject => GO_ON,
                Some(each) => frame.find(each, &mut judge),
                None => judge(self.item.clone()),
            };
            if let Some(step) = program.if_none.as_ref().filter(|_| !is_judged) {
                fallback = frame.decide(self.item.clone(), std::slice::from_ref(step), &mut notes);
            }
        }
        Evaluation { decisions, is_of_subject, fallback, notes, lets }
    }
}

impl<'a> Frame<'_, 'a> {
    fn decide(self, mut item: Item<'a>, steps: &'a [Step], notes: &mut Vec<Note>) -> Option<Decision<'a>> {
        for step in steps {
            self.set(&mut item, &step.set);
            let (frame, mut found) = (Frame { item: &item, ..self }, None);
            let holds = step.test.as_ref().is_none_or(|test| frame.holds(test, &mut found));
            let tested = Frame { found: found.as_ref(), ..frame };
            let evidence = step.evidence.as_ref().filter(|_| holds);
            let first_evidence = evidence.and_then(|evidence| first(|visit| tested.find(evidence, visit)));
            if !step.probe.record(holds && (step.evidence.is_none() || first_evidence.is_some())) {
                continue;
            }
            // To rank takes time, so it is left out where nobody will read the result.
            let is_shown = self.subject.evidence != Evidence::None || step.outcome == Some(Outcome::Fail);
            let (ranked, sites): (Vec<_>, _) =
                evidence.filter(|_| is_shown).into_iter().flat_map(|it| tested.ranked(it)).unzip();
            let found = ranked.into_iter().next().or(first_evidence).or(found);
            if !step.note.is_empty() {
                let message = Frame { found: found.as_ref(), ..frame }.render(&step.note);
                notes.push(Note { first: item.place(), ..Note::new(message) });
            }
            if let Some(outcome) = step.outcome {
                let decided = Frame { found: found.as_ref(), ..frame };
                let on_request = step.on_request.as_ref().is_some_and(|test| decided.holds(test, &mut None));
                return Some(Decision { item, found, step, outcome, on_request, sites });
            }
        }
        None
    }
}

impl<'a> Evaluation<'a> {
    pub fn all(&self) -> impl Iterator<Item = &Decision<'a>> {
        self.decisions.iter().chain(&self.fallback)
    }

    /// Any failed item fails the rule; otherwise any passed item passes it.
    pub fn outcome(&self) -> Outcome {
        let occurs = |outcome: &Outcome| self.all().any(|decision| decision.outcome == *outcome);
        [Outcome::Fail, Outcome::Pass].into_iter().find(occurs).unwrap_or(Outcome::Skip)
    }

    /// The frame in which a decision was made.
    pub fn frame<'f>(&'f self, subject: &'f Subject<'f, 'a>, decision: &'f Decision<'a>) -> Frame<'f, 'a> {
        Frame { item: &decision.item, found: decision.found.as_ref(), ..subject.frame(&self.lets) }
    }

    pub fn verdict(&self, subject: &Subject<'_, 'a>, axis: Arc<str>, evidence: Evidence) -> AxisVerdict {
        let outcome = self.outcome();
        let mut deciding: Vec<&Decision> = self.decisions.iter().filter(|it| it.outcome == outcome).collect();
        // Why an item was skipped says more than that there was nothing to judge.
        if deciding.iter().all(|it| it.step.message.is_empty()) {
            deciding.extend(&self.fallback);
        }
        let joined = |message: fn(&'a Step) -> &'a [_], separator| {
            let texts = deciding.iter().map(|it| self.frame(subject, it).render(message(it.step)));
            distinct(texts.filter(|text| !text.is_empty())).join(separator)
        };
        let message = joined(|step| &step.message, "; ");
        let action = (outcome == Outcome::Fail).then(|| {
            Some(joined(|step| &step.help, " ")).filter(|help| !help.is_empty()).unwrap_or_else(|| message.clone())
        });
        let code: Vec<Related> = deciding
            .iter()
            .filter(|_| evidence == Evidence::Code)
            .flat_map(|it| self.frame(subject, it).related(it.step))
            .collect();
        let details = (action.is_some() || !code.is_empty()).then(|| Box::new(AxisDetails { action, code }));
        let score = deciding.iter().filter_map(|it| it.step.score).min();
        AxisVerdict { axis, outcome, score, message: message.into(), details }
    }
}

impl<'a> Frame<'_, 'a> {
    pub fn related(self, step: &'a Step) -> Vec<Related> {
        let mut related = Vec::new();
        for (finder, say) in &step.related {
            let _ = self.find(finder, &mut |item| {
                let frame = Frame { found: self.found.or(Some(&item)), ..self };
                related.extend(item.place().map(|place| Related { place, message: frame.render(say) }));
                GO_ON
            });
        }
        related
    }
}
