//! Needs whose text has changed since a revision, while the `:version:` that links pin has not.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ReviewFault, ReviewFaultKind, Wording, counterpart, reviewable};
use crate::corpus::Corpus;
use crate::diagnostic::Related;
use crate::needs::Reference;
use crate::text::words;

const VERSION: &str = "version";

pub fn unchanged(before: &Corpus, now: &Corpus) -> Vec<ReviewFault> {
    let is_pin = |link: &&Reference| link.condition().is_some_and(|it| words(it).any(|(_, word)| word == VERSION));
    let mut pins = FxHashMap::<_, Vec<&Reference>>::default();
    for (at, project) in now.projects.iter().enumerate() {
        for pin in project.needs.references().filter(is_pin) {
            pins.entry((at, pin.id())).or_default().push(pin);
        }
    }
    let pinning = FxHashSet::from_iter(pins.keys().map(|(project, _)| *project));
    let needs = if pins.is_empty() { Vec::new() } else { reviewable(now) };
    let settings = &now.workspace.settings.review;
    let mut faults = Vec::new();
    for ((at, _), need) in needs.into_iter().filter(|((at, _), _)| pinning.contains(at)) {
        let (project, version) = (&now.projects[at], need.option(VERSION));
        let Some(((old_project, _), old)) = counterpart(before, project, &need.id) else { continue };
        let is_reworded = || {
            !Wording::without_links(old, &before.projects[old_project].needs, settings)
                .has_text_of(&Wording::without_links(need, &project.needs, settings))
        };
        if let Some(version) = version.filter(|it| old.value(VERSION) == Some(&it.value) && is_reworded()) {
            let links = pins.get(&(at, need.id.as_str())).map_or(&[][..], Vec::as_slice);
            let kind = if links.is_empty() { ReviewFaultKind::Version } else { ReviewFaultKind::PinnedVersion };
            let related = links.iter().map(|it| Related { place: it.place.clone(), message: "pinned here".to_owned() });
            faults.push(ReviewFault {
                place: version.place.clone(),
                related: related.take(3).collect(),
                ..ReviewFault::of_need(kind, need, version.value.to_string())
            });
        }
    }
    faults
}
