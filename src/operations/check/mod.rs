//! One run of `check`, from options to what is reported.

pub mod baseline;
mod changes;
mod fixing;
mod identity;
mod inputs;
mod revisions;
mod scope;
mod summary;
mod suppress;
mod unread;
mod untracked;

use std::sync::Arc;

use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::diagnostic::{Diagnostic, Note, Severity};
use crate::engine::{self, Evidence, Grounding, Results, RunOptions, Watch};
use crate::error::Error;
use crate::needs::{Need, NeedIndex};
use crate::review::{Reviews, idle_demands};
use crate::rule::{Compilation, Examples, REVIEW, Rule, RuleOptions, RuleSet, family};

pub use baseline::BaselineUse;
use baseline::{Baseline, Stored};
use changes::Changes;
pub use fixing::{FixedFile, run_fixing, write_fixes};
pub use identity::Identity;
pub use inputs::refuse_as_output;
use revisions::Revisions;
use scope::{ReportScope, place_and_id};
pub use summary::Summary;

#[derive(Clone, Default)]
pub struct Request<'a> {
    pub load: LoadOptions,
    pub rules: RuleOptions,
    /// Keep the verdicts of every grounded requirement, which only some formats show.
    pub evidence: Evidence,
    pub baseline: BaselineUse,
    /// A git revision: report only what the changes since then can have affected.
    pub changed_since: Option<String>,
    /// A git revision: also report the claims that held then, and no longer do.
    pub evidence_since: Option<String>,
    /// Called from the workers with the subjects done and the subjects in all.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

/// A finished run. All but `corpus` and `rules` is narrowed to what was asked about.
pub struct Checked {
    pub corpus: Arc<Corpus>,
    pub rules: RuleSet,
    /// Sorted by file, position and rule.
    pub diagnostics: Vec<Diagnostic>,
    /// Sorted by file and position.
    pub groundings: Vec<Grounding>,
    /// Grounded or not, as positions in `Corpus::projects` and in that project's needs.
    pub needs: Vec<(usize, NeedIndex)>,
    pub reviews: Reviews,
    pub notes: Vec<Note>,
    pub summary: Summary,
    /// What to write for [`BaselineUse::Renew`].
    pub renewed_baseline: Option<Baseline>,
}

impl Checked {
    pub fn need(&self, grounding: &Grounding) -> &Need {
        grounding.need_in(&self.corpus)
    }

    /// The requirements that get a findings object.
    pub fn with_findings(&self) -> Vec<&Grounding> {
        self.groundings.iter().filter(|grounding| grounding.has_findings).collect()
    }

    pub fn rule(&self, id: &str) -> Option<&Rule> {
        self.rules.rules.iter().find(|rule| *rule.id == *id)
    }
}

pub fn run(request: &Request) -> Result<Checked, Error> {
    run_in(Workspace::open(&request.load)?, request, None)
}

/// `watch` is set for the run on an earlier revision.
fn run_in(workspace: Workspace, request: &Request, watch: Option<Watch>) -> Result<Checked, Error> {
    let baseline = Stored::open(&request.baseline, &workspace)?;
    let mut revisions = Revisions::load(request, &workspace)?;
    let (LoadedRules { rules, notes: notes_on_rules }, corpus) =
        load(&workspace, &request.rules, revisions.rules.take())?;
    let (changes, mut watched) = (revisions.changes.as_ref(), revisions.watched_needs());

    let reviews = Reviews::load(&corpus);
    watched.extend(reviews.with_changed_code());
    let watch = watch.or((!watched.is_empty()).then_some(Watch::Needs(&watched)));
    let failing_reviews = reviews.files_by_failing_need(&corpus);
    let scope = ReportScope::new(&corpus, changes, &failing_reviews);
    let accepted_needs = baseline.iter().flat_map(|baseline| baseline.needs_in(&scope));
    let is_checked = scope.files_to_check(accepted_needs.collect());
    let options = RunOptions {
        evidence: request.evidence,
        scope: (!workspace.covers_root()).then_some(&is_checked),
        watch,
        earlier: &revisions.claims,
        earlier_corpus: revisions.corpus.as_deref(),
        reviews: Some(&reviews),
        progress: request.progress,
        ..RunOptions::default()
    };
    let mut results = engine::run(&corpus, &rules, options);
    let covered = baseline.as_ref().map(|baseline| baseline.covered(&corpus.problems)).unwrap_or_default();
    let seen_past = unread::look_past(&covered, (&corpus, &rules, request), options, &mut results)?;
    let Results { mut diagnostics, mut groundings, notes } = results;
    fixing::withdraw_harmful_fixes(&corpus, &mut diagnostics);
    let suppressed = suppress::apply(&corpus, &rules, &request.rules, &mut diagnostics)?;

    // Only a new review accepts a change. An entry for it would hide every later change to the same code.
    let awaits_review = |it: &mut Diagnostic| {
        family(&it.rule) == REVIEW && it.need_id.as_deref().is_some_and(|id| failing_reviews.contains_key(id))
    };
    let unacceptable = Vec::from_iter(diagnostics.extract_if(.., awaits_review));
    // The baseline comes before narrowing, so that the entry of a need that has moved out of scope is not stale.
    let accepted =
        baseline.map(|baseline| baseline.accept(&mut diagnostics, &corpus, &scope, &rules)).unwrap_or_default();
    add_sorted(&mut diagnostics, unacceptable);
    diagnostics.retain(|diagnostic| !diagnostic.is_withheld && scope.has_diagnostic(diagnostic));
    add_sorted(&mut diagnostics, engine::report_problems(&corpus, &rules, &accepted.stale));

    groundings.retain(|grounding| scope.has_need(grounding.need_in(&corpus)));
    groundings.sort_by_key(|grounding| place_and_id(grounding.need_in(&corpus)));
    groundings.dedup_by_key(|grounding| place_and_id(grounding.need_in(&corpus)));
    let needs = scope.needs(&groundings);
    let summary = Summary {
        files: scope.count_files(&diagnostics),
        needs: needs.len(),
        groundable: corpus.projects.iter().filter(|it| it.selected).map(|it| it.needs.groundable_by_markers).sum(),
        suppressed: scope.count_within(&suppressed),
        baselined: scope.count_within(&accepted.diagnostics),
        ..Summary::of(&diagnostics, &groundings)
    };
    drop(is_checked);
    drop(scope);

    let notes = [
        untracked::notes(&corpus, &rules, request),
        notes_on_rules,
        idle_demands(&corpus),
        seen_past.as_ref().unwrap_or(&corpus).notes.clone(),
        accepted.notes,
        notes,
        revisions.notes.clone(),
    ]
    .into_iter()
    .flatten();
    let notes = Note::merge(notes.chain(changes.and_then(Changes::note)));
    Ok(Checked {
        corpus,
        rules,
        diagnostics,
        groundings,
        needs,
        reviews,
        notes,
        summary,
        renewed_baseline: accepted.renewed,
    })
}

struct LoadedRules {
    rules: RuleSet,
    /// On those of the project's own rules that their examples do not vouch for.
    notes: Vec<Note>,
}

impl LoadedRules {
    fn of(workspace: &Workspace, options: &RuleOptions) -> Result<Self, Error> {
        let rules = RuleSet::load_with(workspace, options, Examples::Omit, Compilation::OnDemand)?;
        engine::refuse_dead_patterns(&rules).map(|notes| Self { rules, notes })
    }
}

/// `at_hand` are the rules, if they have been loaded already.
fn load(
    workspace: &Workspace,
    options: &RuleOptions,
    at_hand: Option<LoadedRules>,
) -> Result<(LoadedRules, Arc<Corpus>), Error> {
    let load_rules = || at_hand.map_or_else(|| LoadedRules::of(workspace, options), Ok);
    let (rules, corpus) = rayon::join(load_rules, || Corpus::load(workspace.clone()));
    Ok((rules?, corpus?))
}

/// Whether a diagnostic of this severity fails the run.
pub fn fails(severity: Severity, strict: bool) -> bool {
    severity == Severity::Error || (strict && severity == Severity::Warning)
}

/// Keeps the order, and drops repeats: a file that two documents include gives each of its own twice.
fn add_sorted(diagnostics: &mut Vec<Diagnostic>, more: Vec<Diagnostic>) {
    fn key(it: &Diagnostic) -> (&str, u32, &str) {
        (it.place.path(), it.place.span.start, &it.rule)
    }
    if more.is_empty() {
        return;
    }
    diagnostics.extend(more);
    diagnostics.sort_by(|a, b| key(a).cmp(&key(b)));
    diagnostics.dedup_by(|a, b| key(a) == key(b) && a.place.span == b.place.span && a.message == b.message);
}
