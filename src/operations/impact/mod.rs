//! `impact`: the needs that a change touches, between a revision and the working tree or between two revisions.

mod snapshot;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::diagnostic::{Note, Problem};
use crate::error::Error;
use crate::files::git;
use crate::needs::Need;
use crate::review::{Change, ChangeKind, NeedPosition, Recorder, Wording, reviewable};
use crate::rule::{RuleOptions, RuleSet};
use crate::text::Place;
use snapshot::{NeedSnapshot, Snapshot};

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
    let at = |commit: &str| today.at(commit, &request.load);
    let (before, after) = (at(&from)?, to.as_deref().map_or_else(|| Ok(today.clone()), at)?);
    let changed_files = FxHashSet::from_iter(before.files.changed_paths(&after.files));
    let submodules = before.files.unknown_submodules().into_iter().chain(after.files.unknown_submodules());
    let mut notes = Vec::from_iter(
        submodules.map(|it| Note::new(format!("The submodule {it} lacks a commit, so it was not compared."))),
    );

    // The needs of a document that could not be read look added or removed.
    let mut note_problems = |corpus: &Corpus| notes.extend(corpus.problems.iter().map(Problem::as_note));
    let rules = RuleSet::load(&today, &RuleOptions { dirs: request.rule_dirs.clone(), ..RuleOptions::default() })?;
    let before = load(before)?.inspect(|it| note_problems(it)).map(|it| Snapshot::of(&it, &rules, &changed_files));
    let needs = match (before, load(after)?.inspect(|it| note_problems(it))) {
        (before, Some(after)) => touched(&before.unwrap_or_default(), &after, request.depth),
        (Some(before), None) => before.needs().map(TouchedNeed::removed).collect(),
        (None, None) => return Err(Error::NoDocuments("either revision".to_owned())),
    };
    Ok(Impact { from, to, needs, notes: Note::merge(notes) })
}

/// A revision from before the first document has no needs.
fn load(workspace: Workspace) -> Result<Option<Arc<Corpus>>, Error> {
    match Corpus::load(workspace) {
        Err(Error::NoDocuments(_)) => Ok(None),
        loaded => loaded.map(Some),
    }
}

fn touched(before: &Snapshot, after: &Corpus, depth: usize) -> Vec<TouchedNeed> {
    let (needs, recorder) = (reviewable(after), Recorder::new(after));
    let own_changes = |&(position, need): &(NeedPosition, &Need)| {
        let project = &after.projects[position.0];
        let changes = match before.find(project, &need.id) {
            Some(old) => recorder.own_changes(&old.record, project, need),
            None => vec![Change::new(ChangeKind::Added, format!("it is new in {}", need.place.path()))],
        };
        (!changes.is_empty()).then_some((position, changes))
    };
    let mut reasons: Reasons = needs.par_iter().filter_map(own_changes).collect();

    let kept = needs.iter().filter_map(|((project, _), need)| before.find(&after.projects[*project], &need.id));
    let kept = FxHashSet::from_iter(kept.map(|old| (&old.record.project, &old.record.id)));
    let gone = Vec::from_iter(before.needs().filter(|old| !kept.contains(&(&old.record.project, &old.record.id))));

    let need_at = |&(project, need): &NeedPosition| &after.projects[project].needs.local[need];
    let own = reasons.iter().map(|(position, all)| (need_at(position).id.as_str(), what_happened(all[0].kind)));
    let targets = own.chain(gone.iter().map(|old| (old.record.id.as_str(), what_happened(ChangeKind::Removed))));
    let targets = Vec::from_iter(targets.chain(changed_borrowed_needs(before, after).map(|id| (id, "changed"))));
    add_links(after, targets, depth, &mut reasons);

    let kept = reasons.into_iter().map(|(position, all)| TouchedNeed::new(need_at(&position), all));
    kept.chain(gone.into_iter().map(TouchedNeed::removed)).collect()
}

/// The IDs of imported and external needs. They are not listed, but the needs that link to them are.
fn changed_borrowed_needs<'a>(before: &'a Snapshot, after: &'a Corpus) -> impl Iterator<Item = &'a str> {
    let settings = &after.workspace.settings.review;
    after.projects.iter().flat_map(move |project| {
        let has_changed = move |need: &&Need| {
            let old = before.borrowed.get(&(project.sphinx.conf_path.clone(), need.id.clone()));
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

    fn removed(NeedSnapshot { place, record }: &NeedSnapshot) -> Self {
        let reasons = vec![Change::new(ChangeKind::Removed, format!("it is gone from {}", place.path()))];
        Self { id: record.id.clone(), title: record.wording.title.clone(), place: place.clone(), reasons }
    }
}
