//! Gives the markers in code to the needs that they name.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::owners::Owners;
use super::stray_ids::Families;
use crate::code::{BareIds, Marker, MarkerForm, Relation, Sources};
use crate::config::settings::Settings;
use crate::diagnostic::Note;
use crate::needs::{Needs, Provenance, Reference, ReferenceOrigin, ReferenceStatus, Tie, TieKind, id};
use crate::text::Span;

/// The last step, for all projects of a root at once: their code is shared, so a marker is dead only if no
/// project has its ID. Code is not searched when there are no needs.
pub fn link_code(projects: &mut [&mut Needs], settings: &Settings, sources: &Sources) {
    let mut with_needs: Vec<&mut Needs> =
        projects.iter_mut().map(|it| &mut **it).filter(|it| it.accepted().next().is_some()).collect();
    if !with_needs.is_empty() {
        attach_all(&mut with_needs, settings, sources);
    }
    for needs in projects {
        needs.tie_by_comments(settings.trace.ground_marked, sources);
    }
}

impl Needs {
    /// `is_wanted` is the setting `ground_marked`. Only `true` also gives a marked need a findings object.
    fn tie_by_comments(&mut self, is_wanted: Option<bool>, sources: &Sources) {
        let mut declared = self.ties_of_comment_needs(sources);
        for need in self.local.iter_mut().filter(|need| need.provenance != Provenance::Comment) {
            let tie = |it: &Marker| Tie {
                kind: TieKind::Marker,
                source: Arc::clone(&it.source),
                function: it.function.clone(),
                place: it.place.clone(),
            };
            let implementing = need.markers.iter().filter(|marker| marker.relation == Relation::Implements);
            let mut ties: Vec<Tie> = implementing.map(tie).collect();
            ties.extend(declared.remove(&need.index).unwrap_or_default());
            match is_wanted {
                Some(false) => self.groundable_by_markers += usize::from(!ties.is_empty() && !need.is_tied()),
                Some(true) if need.source_doc.is_none() && need.body.is_some() => need.citations = ties,
                _ => need.other_ties.extend(ties),
            }
        }
    }

    fn ties_of_comment_needs(&self, sources: &Sources) -> FxHashMap<u32, Vec<Tie>> {
        let mut ties = FxHashMap::<_, Vec<_>>::default();
        for need in self.local.iter().filter(|need| need.provenance == Provenance::Comment) {
            let source = sources.get(need.place.path());
            let function = source.function_of_comment(need.place.span).map(str::to_owned);
            for link in need.links.iter().filter(|link| link.verdict == ReferenceStatus::Accepted && !source.is_test())
            {
                let (source, function, place) = (Arc::clone(&source), function.clone(), link.place.clone());
                let tie = Tie { kind: TieKind::CommentNeed, source, function, place };
                ties.entry(link.target.unwrap_or(need.index)).or_default().push(tie);
            }
        }
        ties
    }
}

fn attach_all(projects: &mut [&mut Needs], settings: &Settings, sources: &Sources) {
    let shapes: Vec<(&Needs, Families)> = projects.iter().map(|needs| (&**needs, needs.families())).collect();
    let owners = Owners::new(projects);
    let is_known = |word: &str| !owners.of_id(word, projects).is_empty();
    let is_stray = |word: &str| owners.of_kind(word).iter().any(|&at| shapes[at].0.looks_like_id(word, &shapes[at].1));
    let ids = shapes.iter().flat_map(|(needs, _)| needs.accepted()).map(|need| need.id.as_str());
    let prefixes = Vec::from_iter(FxHashSet::from_iter(ids.filter_map(distinctive_prefix)));
    let is_id = |word: &str| if is_known(word) { distinctive_prefix(word).is_some() } else { is_stray(word) };
    let mut settings = settings.clone();
    for marker in shapes.iter().flat_map(|(needs, _)| &needs.code_markers) {
        if !settings.trace.implements_comments.contains(marker) && !settings.trace.verifies_comments.contains(marker) {
            settings.trace.implements_comments.push(marker.clone());
        }
    }
    let markers = settings.markers(sources, BareIds { prefixes: &prefixes, is_id: &is_id });

    // The IDs in a comment that declares a need are that need's own, and its links.
    let declared = shapes.iter().flat_map(|(needs, _)| &needs.local).filter(|it| it.provenance == Provenance::Comment);
    let mut declarations = FxHashMap::<&str, Vec<Span>>::default();
    declared.for_each(|need| declarations.entry(need.place.path()).or_default().push(need.place.span));
    let is_declaration =
        |it: &Marker| declarations.get(it.place.path()).into_iter().flatten().any(|span| span.contains(it.place.span));

    let (mut references, mut strays, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
    for marker in &markers.all {
        let word = marker.place.text();
        match marker.form {
            MarkerForm::Bare if is_declaration(marker) => {}
            MarkerForm::Bare if !is_known(word) => strays.push(marker),
            MarkerForm::Tag if !is_known(word) && !is_stray(word) => foreign.push(marker),
            _ => references.push(marker),
        }
    }
    references.into_iter().for_each(|marker| attach(marker, projects, &owners));
    for marker in strays {
        let judged = judge(marker, projects, &owners).into_iter().filter(|(_, reference)| reference.is_rejected());
        judged.for_each(|(at, reference)| projects[at].stray_ids_in_code.push(reference));
    }
    projects[0].notes.extend(markers.notes.iter().cloned().chain(note_on_foreign(&foreign)));
}

/// How an ID starts, if no ordinary word or name could be mistaken for it.
fn distinctive_prefix(id: &str) -> Option<&str> {
    let family = id::family(id);
    let is_numbered = id.len() >= 5 && id.contains(char::is_numeric);
    let letters = || id.split(char::is_numeric).next().filter(|it| it.len() > 1 && !it.contains(char::is_lowercase));
    family.filter(|it| is_numbered || Families::is_distinctive(it)).or_else(|| letters().filter(|_| is_numbered))
}

fn note_on_foreign(markers: &[&Marker]) -> Option<Note> {
    let (first, count) = (&markers.first()?.place, markers.len());
    let message = format!(
        "{count} {} in code left unverified, such as {} at {}: no need of this project has an ID of that shape.",
        if count == 1 { "marker" } else { "markers" },
        first.text(),
        first.path_and_line()
    );
    Some(Note::new(message).counting(count, first))
}

fn attach(marker: &Marker, projects: &mut [&mut Needs], owners: &Owners) {
    for (at, reference) in judge(marker, projects, owners) {
        if let Some(target) = reference.target.filter(|_| reference.verdict == ReferenceStatus::Accepted) {
            projects[at].get_mut(target).markers.push(marker.clone());
        }
        projects[at].mentions.push(reference);
    }
}

/// The marker as a reference in every project that has its ID, or else in the one that judges it most mildly.
fn judge(marker: &Marker, projects: &[&mut Needs], owners: &Owners) -> Vec<(usize, Reference)> {
    let unjudged =
        Reference::new(marker.place.text(), ReferenceOrigin::Marker, marker.relation.name(), marker.place.clone());
    let judge = |at: usize| {
        let mut reference = unjudged.clone();
        projects[at].judge(&mut reference);
        (at, reference)
    };
    let with_id = [unjudged.name(), unjudged.id()].map(|id| owners.of_id(id, projects));
    let mut judged = Vec::from_iter(with_id[usize::from(with_id[0].is_empty())].iter().copied().map(judge));
    judged.retain(|(_, it)| it.verdict == ReferenceStatus::Accepted);
    // The project that declares a need has its markers, and not one that only borrows it.
    let is_own = |(at, it): &(usize, Reference)| it.target.is_some_and(|it| !projects[*at].get(it).is_external());
    if judged.iter().any(is_own) {
        judged.retain(is_own);
    }
    if judged.is_empty() {
        let mildness = |(at, it): &(usize, Reference)| {
            let is_unlike = (projects[*at].nearest(it).is_none(), projects[*at].sibling(it).is_none());
            (it.is_rejected(), is_unlike, it.verdict == ReferenceStatus::Malformed)
        };
        judged.extend((0..projects.len()).map(judge).min_by_key(mildness));
    }
    judged
}
