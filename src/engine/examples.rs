//! Runs a rule's examples through the real pipeline, and finds the parts that none of them reaches.

use std::sync::Arc;

use rayon::prelude::*;

use super::frame::{Run, Subject, reader};
use super::{AxisVerdict, EarlierClaims, Evidence, RunOptions, report_problems, run};
use crate::config::yaml::{self, Key};
use crate::corpus::{Corpus, Workspace};
use crate::diagnostic::ProblemKind;
use crate::diagnostic::{Diagnostic, Note, Outcome, Problem};
use crate::error::{Error, Mistake};
use crate::review::{Reviews, reviewable, store};
use crate::rule::syntax::{Example, Expectation};
use crate::rule::{Library, RuleSet, Watched, Watching};
use crate::text::Place;

#[derive(Default)]
pub struct RuleTest {
    pub examples: usize,
    pub dead_patterns: Vec<Mistake>,
    /// Misses, false alarms and steps that no example reaches.
    pub errors: Vec<Mistake>,
    pub warnings: Vec<Mistake>,
    /// The patterns of shared files that it uses. Another rule may be the one that reaches them.
    pub shared_patterns: Vec<Watched>,
}

/// Refuses a project's own rule with a pattern that matches none of its examples, since that rule
/// would pass for ever. Gives notes on the rules that their examples do not vouch for.
pub fn refuse_dead_patterns(rules: &RuleSet) -> Result<Vec<Note>, Error> {
    let is_own = |&rule: &usize| rules.rules[rule].enabled && rules.rules[rule].is_own();
    let own: Vec<usize> = (0..rules.rules.len()).filter(is_own).collect();
    let tests: Vec<RuleTest> = own.par_iter().map(|&rule| test_rule(&rules.library, rule)).collect();
    let dead: Vec<Mistake> = tests.iter().flat_map(|test| test.dead_patterns.clone()).collect();
    if !dead.is_empty() {
        return Err(Error::Mistakes(dead));
    }
    let doubts = own.iter().zip(&tests).filter_map(|(&rule, test)| {
        let doubt = test.errors.iter().chain(&test.warnings).next()?;
        let message =
            format!("The rule {} may be wrong ({}). Run `creqlint rules test`.", rules.rules[rule].id, doubt.message);
        Some(Note::new(message).counting(1, &doubt.place))
    });
    Ok(doubts.collect())
}

pub fn test_rule(library: &Arc<Library>, rule: usize) -> RuleTest {
    let written = library.rules[rule].whole();
    let examples = &written.value.examples;
    let mut test = RuleTest { examples: examples.len(), ..RuleTest::default() };
    if examples.iter().all(|example| example.expect != Expectation::Fail) {
        let lack = if examples.is_empty() { "no examples" } else { "no failing example" };
        test.warnings.push(
            Mistake::new(written.place_of("id"), format!("the rule has {lack}"))
                .with_help("Add one with `expect: fail`: without it, nothing shows that the rule can fire."),
        );
    }
    if written.value.is_fixable() && examples.iter().all(|example| example.fixed.is_none()) {
        let mistake = Mistake::new(written.place_of("id"), "no example binds the rule's fix");
        test.errors.push(mistake.with_help("Add `fixed` to a failing example."));
    }
    let mut watched: Vec<Watched> = Vec::new();
    for (index, example) in examples.iter().enumerate() {
        let path = [Key::Name("examples".into()), Key::Index(index), Key::Name("expect".into())];
        let mistake = |message| Mistake::new(yaml::locate(&written.file, &path), message);
        match Trial::run(library, rule, example) {
            Ok(trial) => {
                test.errors.extend(trial.disagreement(example).map(mistake));
                watched.extend(trial.watched);
            }
            Err(error) => test.errors.push(mistake(format!("the example cannot run: {error}"))),
        }
    }
    test.shared_patterns.extend(watched.extract_if(.., |part| !Arc::ptr_eq(&part.file, &written.file)));
    for (index, part) in watched.iter().enumerate() {
        let is_same =
            |other: &&Watched| (other.what, &other.path, other.number) == (part.what, &part.path, part.number);
        if watched[..index].iter().any(|other| is_same(&other))
            || watched.iter().filter(is_same).any(|it| it.probe.was_hit())
        {
            continue;
        }
        let place = yaml::locate(&written.file, &part.path);
        match part.what {
            Watching::Pattern => test.dead_patterns.push(
                Mistake::new(place, "this pattern matches none of the rule's examples")
                    .with_help("Correct it or the field that it tests, or add an example that it matches. Under `not`, that is usually a passing one."),
            ),
            Watching::Key => test.warnings.push(
                Mistake::new(place, "this names an option or key that has a value in none of the rule's examples")
                    .with_help("Correct its spelling, or give it a value in an example."),
            ),
            Watching::Step => test.errors.push(
                Mistake::new(place, "no example reaches this step").with_help("Add an example that this step decides."),
            ),
        }
    }
    test
}

/// What a rule made of one example.
struct Trial {
    diagnostics: Vec<Diagnostic>,
    verdicts: Vec<AxisVerdict>,
    notes: Vec<Note>,
    watched: Vec<Watched>,
}

impl Trial {
    fn run(library: &Arc<Library>, rule: usize, example: &Example) -> Result<Self, Error> {
        let mut files = example.project();
        let mut rules = RuleSet::for_example(library, rule, example, &Workspace::in_memory(files.clone())?)?;
        let options = RunOptions { evidence: Evidence::Code, ..RunOptions::default() };
        let then = example.earlier_project().map(|files| Corpus::load(Workspace::in_memory(files)?)).transpose()?;
        let mut earlier = Vec::new();
        match &then {
            Some(then) if example.reviewed => files.extend(record_files(then, &rules)),
            Some(then) => {
                let paths = then.workspace.files.all().into_iter().map(str::to_owned).collect();
                earlier.push(EarlierClaims::new(then, run(then, &rules, options).groundings, &paths));
            }
            None => {}
        }
        let corpus = Corpus::load(Workspace::in_memory(files)?)?;
        let (reviews, earlier_corpus) = (Reviews::load(&corpus), then.as_deref().filter(|_| !example.reviewed));
        let options = RunOptions { earlier: &earlier, earlier_corpus, reviews: Some(&reviews), ..options };
        let mut results = run(&corpus, &rules, options);
        if let Some(name) = &example.problem {
            let unknown = || Error::unknown("kind of problem", name, ProblemKind::NAMES.iter().copied());
            let problem = Problem::new(
                ProblemKind::named(name).ok_or_else(unknown)?,
                Place::unread(example.document_path()),
                "the cause",
            );
            results.diagnostics.extend(report_problems(&corpus, &rules, &[problem]));
        }
        results.diagnostics.retain(|diagnostic| diagnostic.rule == rules.rules[rule].id);
        let verdicts = verdicts(&corpus, &rules, rule);
        Ok(Self {
            diagnostics: results.diagnostics,
            verdicts,
            notes: results.notes,
            watched: std::mem::take(&mut rules.watched),
        })
    }

    fn disagreement(&self, example: &Example) -> Option<String> {
        let passed = self.verdicts.iter().find(|verdict| verdict.outcome == Outcome::Pass);
        match (example.expect, self.diagnostics.first(), passed) {
            (Expectation::Fail, None, _) => return Some("a miss: the rule finds nothing in this example".to_owned()),
            (Expectation::Pass | Expectation::Skip, Some(found), _) => {
                return Some(format!("a false alarm: the rule reports \"{}\"", found.message));
            }
            (Expectation::Skip, _, Some(passed)) => {
                return Some(format!("the rule passes, with \"{}\"", passed.message));
            }
            _ => {}
        }
        if let Some(found) = self.diagnostics.iter().find(|it| it.is_withheld != example.on_request) {
            let when = if found.is_withheld { "only on request" } else { "without a request" };
            return Some(format!("the rule reports \"{}\" {when}", found.message));
        }
        let score = self.verdicts.iter().find_map(|verdict| verdict.score);
        if example.score.is_some() && example.score != score {
            return Some(score.map_or("there is no score".to_owned(), |score| format!("the score is {score}")));
        }
        let marks: Vec<&str> = self.diagnostics.iter().map(|diagnostic| diagnostic.place.text()).collect();
        if example.marks.as_ref().is_some_and(|expected| *expected != marks) {
            return Some(format!("the rule marks {marks:?}"));
        }
        let said = self.said();
        if let Some(words) = example.says.iter().flat_map(|texts| &texts.0).find(|words| !said.contains(words.as_str()))
        {
            return Some(format!("the rule does not say {words:?}, but {said:?}"));
        }
        self.wrong_fix(example)
    }

    fn said(&self) -> String {
        let of_findings = self.diagnostics.iter().flat_map(|it| {
            std::iter::once(&it.message).chain(&it.help).chain(&it.label).chain(it.related.iter().map(|it| &it.message))
        });
        let of_verdicts = self.verdicts.iter().map(|verdict| &*verdict.message);
        let all =
            of_findings.map(String::as_str).chain(of_verdicts).chain(self.notes.iter().map(|note| &*note.message));
        super::distinct(all).join(" ")
    }

    fn wrong_fix(&self, example: &Example) -> Option<String> {
        let expected = example.document(example.fixed.as_ref()?);
        let in_document =
            || self.diagnostics.iter().filter(|it| it.place.path() == example.document_path() && it.fix.is_some());
        let Some(first) = in_document().next() else { return Some("the rule has no fix here".to_owned()) };
        let fixed = crate::fix::apply(&first.place.file, in_document().flat_map(|it| &it.fix));
        (fixed != expected).then(|| format!("the fix gives {fixed:?}"))
    }
}

/// The path and the text of a record for each need.
fn record_files(corpus: &Corpus, rules: &RuleSet) -> impl Iterator<Item = (String, String)> + use<> {
    let needs = Vec::from_iter(reviewable(corpus).into_iter().map(|(position, _)| position));
    let records = super::records(corpus, rules, &needs, None).into_iter();
    records.map(|(_, record)| (store::path_of(&record.id, None), store::text_of(&record)))
}

fn verdicts(corpus: &Corpus, rules: &RuleSet, rule: usize) -> Vec<AxisVerdict> {
    let mut verdicts = Vec::new();
    for (project, program) in corpus.projects.iter().zip(rules.rules[rule].program().into_iter().cycle()) {
        let reader = reader(corpus, project, rules);
        let run = Run::new(corpus, project, rules, &reader);
        for item in run.subjects(&program.subjects.finder).iter() {
            let subject = Subject { evidence: Evidence::Code, ..Subject::new(&run, item.clone()) };
            verdicts.push(subject.evaluate(rule, true).verdict(
                &subject,
                Arc::clone(&rules.rules[rule].name),
                Evidence::Code,
            ));
        }
    }
    verdicts
}
