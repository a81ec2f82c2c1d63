//! `impact`: the needs that a change touches, between a revision and the working tree or between two revisions.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::diagnostic::Note;
use crate::engine;
use crate::error::Error;
use crate::files::git;
use crate::needs::Need;
use crate::review::{Change, ChangeKind, NeedPosition, Recorder, Wording, counterpart, has_other_ties, reviewable};
use crate::rule::{RuleOptions, RuleSet};
use crate::text::Place;

pub struct ImpactRequest {
    pub load: LoadOptions,
    pub rule_dirs: Vec<PathBuf>,
    pub from: String,
    /// Absent for the working tree, which is compared with the commit where it forked from `from`.
    pub to: Option<String>,
    /// How many links to follow backwards from a touched need.
    pub depth: usize,
}

pub struct Impact {
    /// The IDs of the commits.
    pub from: String,
    pub to: Option<String>,
    /// In reading order, with the removed ones last.
    pub needs: Vec<TouchedNeed>,
    pub notes: Vec<Note>,
}

pub struct TouchedNeed {
    pub id: String,
    pub title: String,
    /// For a removed need, where it was.
    pub place: Place,
    pub reasons: Vec<Change>,
}

type Reasons = BTreeMap<NeedPosition, Vec<Change>>;

pub fn run(request: &ImpactRequest) -> Result<Impact, Error> {
    let today = Workspace::open(&request.load)?;
    let to = request.to.as_ref().map(|name| git::commit_named(&today.root, name)).transpose()?;
    let from = match to {
        Some(_) => git::commit_named(&today.root, &request.from)?,
        None => git::fork_point(&today.root, &request.from)?,
    };
    let at = |commit: &str| Workspace::open(&request.load.at(commit));
    let (before, after) = (at(&from)?, to.as_deref().map_or_else(|| Ok(today.clone()), at)?);
    let changed_files = FxHashSet::from_iter(before.files.changed_paths(&after.files));
    let submodules = before.files.unknown_submodules().into_iter().chain(after.files.unknown_submodules());
    let mut notes = Vec::from_iter(
        submodules.map(|it| Note::new(format!("The submodule {it} lacks a commit, so it was not compared."))),
    );

    let (needs, corpora) = match rayon::join(|| load(before), || load(after)) {
        (Err(error), _) | (_, Err(error)) => return Err(error),
        (Ok(Some(before)), Ok(Some(after))) => {
            let rules =
                || RuleSet::load(&today, &RuleOptions { dirs: request.rule_dirs.clone(), ..RuleOptions::default() });
            let code = code_changes(&before, &after, &changed_files, rules)?;
            (touched(&before, &after, code, request.depth), vec![before, after])
        }
        (Ok(None), Ok(Some(after))) => (all_of(&after, added), vec![after]),
        (Ok(Some(before)), Ok(None)) => (all_of(&before, removed), vec![before]),
        (Ok(None), Ok(None)) => return Err(Error::NoDocuments("either revision".to_owned())),
    };
    // The needs of a document that could not be read look added or removed.
    notes.extend(corpora.iter().flat_map(|corpus| &corpus.problems).map(|problem| problem.as_note()));
    Ok(Impact { from, to, needs, notes: Note::merge(notes) })
}

/// A revision from before the first document has no needs.
fn load(workspace: Workspace) -> Result<Option<Arc<Corpus>>, Error> {
    match Corpus::load(workspace) {
        Err(Error::NoDocuments(_)) => Ok(None),
        loaded => loaded.map(Some),
    }
}

fn all_of(corpus: &Corpus, reason: fn(&Need) -> Change) -> Vec<TouchedNeed> {
    reviewable(corpus).into_iter().map(|(_, need)| TouchedNeed::new(need, vec![reason(need)])).collect()
}

fn added(need: &Need) -> Change {
    Change::new(ChangeKind::Added, format!("it is new in {}", need.place.path()))
}

fn removed(need: &Need) -> Change {
    Change::new(ChangeKind::Removed, format!("it is gone from {}", need.place.path()))
}

/// What a review of the earlier revision would find changed in the code and the tests, by each need's later position.
fn code_changes(
    before: &Corpus,
    after: &Corpus,
    changed_files: &FxHashSet<String>,
    rules: impl FnOnce() -> Result<RuleSet, Error>,
) -> Result<Reasons, Error> {
    let later = |(project, need): NeedPosition| {
        let project = &before.projects[project];
        counterpart(after, project, &project.needs.local[need].id)
    };
    let kept = reviewable(before).into_iter().filter_map(|(position, need)| Some((position, need, later(position)?.1)));
    let (retied, others): (Vec<_>, Vec<_>) =
        kept.collect::<Vec<_>>().into_par_iter().partition(|(_, old, new)| has_other_ties(old, new));
    let positions = |all: &[(NeedPosition, &Need, &Need)]| Vec::from_iter(all.iter().map(|(position, ..)| *position));
    let rules = rules()?;
    let mut records = engine::records(before, &rules, &positions(&retied), None);
    records.extend(engine::records(before, &rules, &positions(&others), Some(changed_files)));
    let recorder = Recorder::new(after);
    let compare = |(position, record): (NeedPosition, _)| {
        let (position, need) = later(position)?;
        Some((position, recorder.changes_of_code(&record, need)))
    };
    Ok(records.into_par_iter().filter_map(compare).collect())
}

fn touched(before: &Corpus, after: &Corpus, mut code: Reasons, depth: usize) -> Vec<TouchedNeed> {
    let settings = &after.workspace.settings.review;
    let wording =
        |corpus: &Corpus, project: usize, need: &Need| Wording::of(need, &corpus.projects[project].needs, settings);
    let own_changes = |((project, index), need): (NeedPosition, &Need)| {
        let changes = match counterpart(before, &after.projects[project], &need.id) {
            Some(((old_project, _), old)) => {
                wording(before, old_project, old).changes(&wording(after, project, need), settings)
            }
            None => vec![added(need)],
        };
        ((project, index), changes)
    };
    let mut reasons: Reasons = reviewable(after).into_par_iter().map(own_changes).collect();
    reasons.iter_mut().for_each(|(position, all)| all.extend(code.remove(position).unwrap_or_default()));
    reasons.retain(|_, all| !all.is_empty());

    let is_gone = |((project, _), need): &(NeedPosition, &Need)| {
        counterpart(after, &before.projects[*project], &need.id).is_none()
    };
    let gone = Vec::from_iter(reviewable(before).into_iter().filter(is_gone).map(|(_, need)| need));
    let need_at = |&(project, need): &NeedPosition| &after.projects[project].needs.local[need];
    let own = reasons.iter().map(|(position, all)| (need_at(position).id.as_str(), what_happened(all[0].kind)));
    let targets = own.chain(gone.iter().map(|need| (need.id.as_str(), "was removed")));
    let targets = Vec::from_iter(targets.chain(changed_borrowed_needs(before, after).map(|id| (id, "changed"))));
    add_links(after, targets, depth, &mut reasons);

    let kept = reasons.into_iter().map(|(position, all)| TouchedNeed::new(need_at(&position), all));
    kept.chain(gone.into_iter().map(|need| TouchedNeed::new(need, vec![removed(need)]))).collect()
}

/// The IDs of imported and external needs. They are not listed, but the needs that link to them are.
fn changed_borrowed_needs<'a>(before: &'a Corpus, after: &'a Corpus) -> impl Iterator<Item = &'a str> {
    let settings = &after.workspace.settings.review;
    after.projects.iter().flat_map(move |project| {
        let earlier = before.projects.iter().find(|it| it.sphinx.conf_path == project.sphinx.conf_path);
        let has_changed = move |need: &&Need| {
            let old =
                earlier.and_then(|it| Some(Wording::without_links(it.needs.find(&need.id)?, &it.needs, settings)));
            old.is_some_and(|old| {
                !old.changes(&Wording::without_links(need, &project.needs, settings), settings).is_empty()
            })
        };
        project.needs.borrowed.iter().filter(has_changed).map(|need| need.id.as_str())
    })
}

fn what_happened(kind: ChangeKind) -> &'static str {
    match kind {
        ChangeKind::Added => "is new",
        ChangeKind::Removed => "was removed",
        ChangeKind::Text => "was reworded",
        ChangeKind::Option => "has changed options",
        ChangeKind::Code => "has changed code",
        ChangeKind::Test => "has changed tests",
        ChangeKind::Link => "links to a touched need",
    }
}

/// `targets` are the IDs of the touched needs, each with what happened to it.
fn add_links<'a>(corpus: &'a Corpus, mut targets: Vec<(&'a str, &'static str)>, depth: usize, reasons: &mut Reasons) {
    let mut holders = FxHashMap::<&str, Vec<(NeedPosition, &Need)>>::default();
    for (position, need) in reviewable(corpus) {
        let needs = &corpus.projects[position.0].needs;
        let ids = need.links.iter().map(|link| link.target.map_or(link.id(), |target| &needs.get(target).id));
        for id in FxHashSet::from_iter(ids.filter(|id| *id != need.id)) {
            holders.entry(id).or_default().push((position, need));
        }
    }
    for _ in 0..depth {
        let mut next = Vec::new();
        for (id, event) in targets {
            for (position, need) in holders.remove(id).unwrap_or_default() {
                let all = reasons.entry(position).or_default();
                next.extend(all.is_empty().then_some((need.id.as_str(), what_happened(ChangeKind::Link))));
                all.push(Change::new(ChangeKind::Link, format!("it links to {id}, which {event}")));
            }
        }
        if next.is_empty() {
            break;
        }
        targets = next;
    }
}

impl TouchedNeed {
    fn new(need: &Need, reasons: Vec<Change>) -> Self {
        Self { id: need.id.clone(), title: need.title.clone(), place: need.place.clone(), reasons }
    }
}
