//! What is wrong with the reviews of a project, for the `review` rules to word.

use similar::ChangeTag;

use super::store::Damage;
use super::{Change, ChangeKind, Reviews, reviewable};
use crate::corpus::Corpus;
use crate::diagnostic::{Note, Related};
use crate::needs::Need;
use crate::text::{Diff, Place, Span, named_enum, one_line};

/// A finding names no more changes than this. `creqlint review` lists them all.
const MAX_NAMED: usize = 3;
const LONGEST_QUOTATION: usize = 80;

named_enum! {
    /// What is wrong with a review.
    pub enum ReviewFaultKind {
        /// The need's code or tests differ from its record.
        Code = "code",
        /// Its words or options do.
        Text = "text",
        /// A need that it links to does.
        Link = "link",
        /// The settings ask for a review that it lacks.
        Missing = "missing",
        /// No need has the record's ID.
        Orphaned = "orphaned",
        /// The record cannot be read.
        Damaged = "damaged",
        /// Its text differs from an earlier revision's, but its `:version:` does not, and a link pins that.
        PinnedVersion = "pinned_version",
        /// The same, where links pin the versions of other needs only.
        Version = "version",
    }
}

#[derive(Clone, Debug)]
pub struct ReviewFault {
    pub kind: ReviewFaultKind,
    pub need_id: Option<String>,
    pub place: Place,
    /// What changed, or why the record cannot be read.
    pub detail: String,
    /// The path of the record.
    pub record: Option<String>,
    pub related: Vec<Related>,
}

impl ReviewFault {
    pub(super) fn of_need(kind: ReviewFaultKind, need: &Need, detail: String) -> Self {
        Self {
            kind,
            need_id: Some(need.id.clone()),
            place: need.anchor.clone(),
            detail,
            record: None,
            related: Vec::new(),
        }
    }

    fn of_record(kind: ReviewFaultKind, path: &str, place: Place, detail: String) -> Self {
        Self { kind, need_id: None, place, detail, record: Some(path.to_owned()), related: Vec::new() }
    }

    fn of_changes(kind: ReviewFaultKind, need: &Need, changes: &[&Change]) -> Self {
        let (named, others) = changes.split_at(changes.len().min(MAX_NAMED));
        let mut clauses = Vec::from_iter(named.iter().map(|change| clause(change)));
        clauses.extend((!others.is_empty()).then(|| format!("and {} more", others.len())));
        let related = named.iter().filter_map(|change| pointer(change, need)).collect();
        Self { related, ..Self::of_need(kind, need, clauses.join("; ")) }
    }
}

impl Reviews {
    pub fn faults(&self, corpus: &Corpus) -> Vec<ReviewFault> {
        use ReviewFaultKind::{Code, Damaged, Link, Missing, Orphaned, Text};
        let mut faults = Vec::new();
        for (&(project, need), review) in &self.by_need {
            let need = &corpus.projects[project].needs.local[need];
            if let Err(Damage { place, cause, .. }) = &review.record {
                let related = vec![Related { place: place.clone(), message: "the record".to_owned() }];
                let fault = ReviewFault::of_need(Damaged, need, cause.clone());
                faults.push(ReviewFault { record: Some(review.path.clone()), related, ..fault });
            }
            for kind in [Text, Code, Link] {
                let changes = Vec::from_iter(review.changes.iter().filter(|change| fault_kind(change) == kind));
                faults.extend((!changes.is_empty()).then(|| ReviewFault::of_changes(kind, need, &changes)));
            }
        }
        let settings = &corpus.workspace.settings.review;
        let needs = if settings.requires_any() { reviewable(corpus) } else { Vec::new() };
        for (_, need) in needs.into_iter().filter(|(position, _)| !self.by_need.contains_key(position)) {
            let demand = settings.demand_on(&need.type_name, need.value("status"));
            faults.extend(demand.map(|demand| ReviewFault::of_need(Missing, need, demand)));
        }
        faults.extend(self.orphans.iter().map(|orphan| match &orphan.record {
            Ok(record) => ReviewFault {
                need_id: Some(record.id.clone()),
                ..ReviewFault::of_record(Orphaned, &orphan.path, Place::unread(&orphan.path), record.id.clone())
            },
            Err(damage) => ReviewFault::of_record(Damaged, &orphan.path, damage.place.clone(), damage.cause.clone()),
        }));
        faults
    }
}

/// A misspelt type or status would ask for no review, in silence.
pub fn idle_demands(corpus: &Corpus) -> Vec<Note> {
    let settings = &corpus.workspace.settings.review;
    let needs = || corpus.projects.iter().flat_map(|project| &project.needs.local);
    let types = settings.required_types.iter().filter(|it| needs().all(|need| need.type_name != **it));
    let statuses = settings.required_statuses.iter().filter(|it| needs().all(|need| need.value("status") != Some(it)));
    let idle = types.map(|it| ("type", it)).chain(statuses.map(|it| ("status", it)));
    idle.map(|(what, name)| Note::new(format!("[review] asks for reviews of the {what} {name}, which no need has.")))
        .collect()
}

fn fault_kind(change: &Change) -> ReviewFaultKind {
    match change.kind {
        ChangeKind::Code | ChangeKind::Test => ReviewFaultKind::Code,
        ChangeKind::Link => ReviewFaultKind::Link,
        ChangeKind::Text | ChangeKind::Option | ChangeKind::Added | ChangeKind::Removed => ReviewFaultKind::Text,
    }
}

/// Changed prose is told by its first changed words. Changed code gets a place of its own.
fn clause(change: &Change) -> String {
    let prose = change.texts.as_ref().filter(|_| fault_kind(change) != ReviewFaultKind::Code);
    match prose.map(|(before, after)| first_changed_words(before, after)) {
        Some((before, after)) => format!("{} from \"{before}\" to \"{after}\"", change.message),
        None => change.message.clone(),
    }
}

/// The first stretch that differs, with a word on each side.
fn first_changed_words(before: &str, after: &str) -> (String, String) {
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.split_whitespace()));
    let groups = Diff::new(&old, &new).hunks(1);
    let ends = groups.first().and_then(|group| group.first().zip(group.last()));
    let words = ends.map(|(first, last)| {
        (&old[first.old_range().start..last.old_range().end], &new[first.new_range().start..last.new_range().end])
    });
    let (old, new) = words.unwrap_or_default();
    (brief(&old.join(" ")), brief(&new.join(" ")))
}

fn pointer(change: &Change, need: &Need) -> Option<Related> {
    let option = change.option.as_ref().and_then(|name| need.option(name)).filter(|option| option.is_written());
    let place = change.place.clone().or(option.map(|option| option.place.clone()))?;
    first_changed_line(change).or(Some(Related { place, message: "changed since the review".to_owned() }))
}

fn first_changed_line(change: &Change) -> Option<Related> {
    let (today, (before, after)) = (change.origin.as_ref()?.today.as_ref()?, change.texts.as_ref()?);
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.lines().map(str::trim)));
    let diff = Diff::new(&old, &new);
    let edit = diff
        .edits()
        .iter()
        .find(|edit| diff.changes(edit).any(|it| it.tag() != ChangeTag::Equal && !it.value().is_empty()))?;
    let line = today.text().lines().nth(edit.new_range().start).or(today.text().lines().last())?;
    let was = brief(&old[edit.old_range()].join(" "));
    let message = match (edit.old_range().is_empty(), edit.new_range().is_empty()) {
        (true, _) => "new since the review".to_owned(),
        (_, true) => format!("`{was}` was removed here"),
        _ => format!("was `{was}`"),
    };
    Some(Related { place: Place::new(&today.file, Span::of_slice(&today.file.text, line.trim())), message })
}

fn brief(text: &str) -> String {
    let line = one_line(text);
    line.char_indices().nth(LONGEST_QUOTATION).map(|(cut, _)| format!("{}…", &line[..cut])).unwrap_or(line)
}
