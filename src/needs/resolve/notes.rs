//! The references that could not be verified, in at most three notes for all projects.

use indexmap::IndexMap;

use super::unseen::prefixes;
use crate::diagnostic::Note;
use crate::needs::{Needs, Reference, ReferenceIssue, ReferenceStatus};
use crate::text::{counted, some_of};

/// References, each with the needs of its project.
type OfProjects<'a> = Vec<(&'a Needs, &'a Reference)>;

pub fn notes_on_unverified(projects: &[&Needs]) -> Vec<Note> {
    let all = || projects.iter().flat_map(|&needs| needs.references().map(move |reference| (needs, reference)));
    let with = |flaw| OfProjects::from_iter(all().filter(|(_, it)| it.flaw == Some(flaw)));
    let unseen =
        OfProjects::from_iter(all().filter(|(_, it)| it.verdict == ReferenceStatus::Unverified && it.flaw.is_none()));
    let conditions = with(ReferenceIssue::UnverifiedCondition);
    let notes = [
        note_on(&unseen, |count, example| {
            format!(
                "{count} left unverified, such as {example}: {} may come from {}. To check them, list their needs.json \
                 in creqlint.toml, as `external = [\"needs.json\"]` under [needs].",
                external_ids(&unseen),
                sources(&unseen)
            )
        }),
        note_on(&with(ReferenceIssue::Computed), |count, example| {
            format!("{count} left unverified, such as {example}: Sphinx computes the target.")
        }),
        note_on(&conditions, |count, example| {
            let (needs, first) = conditions[0];
            let reason = needs.reason(first).unwrap_or_default();
            format!("The condition of {count} is unverified, such as {example}: {reason}.")
        }),
    ];
    notes.into_iter().flatten().collect()
}

/// `word` gets the count, and an example with its place.
fn note_on(found: &OfProjects, word: impl Fn(&str, &str) -> String) -> Option<Note> {
    // One that has a sibling is reported anyway, so another is the better example.
    let (_, first) = found.iter().find(|(needs, it)| needs.sibling(it).is_none()).or(found.first())?;
    let example = format!("{} at {}", first.name(), first.place.path_and_line());
    Some(Note::new(word(&counted(found.len(), "reference"), &example)).counting(found.len(), &first.place))
}

/// Names the most used prefixes of the targets that seem to be external.
fn external_ids(unseen: &OfProjects) -> String {
    let mut uses = IndexMap::<&str, usize>::new();
    for (_, reference) in unseen.iter().filter(|(needs, it)| needs.sibling(it).is_none()) {
        prefixes(reference.id()).take(1).for_each(|prefix| *uses.entry(prefix).or_default() += 1);
    }
    uses.sort_by(|_, one, _, other| other.cmp(one));
    if uses.is_empty() { "needs".to_owned() } else { format!("IDs that start with {}", some_of(uses.into_keys(), 3)) }
}

fn sources(unseen: &OfProjects) -> String {
    let mut projects = Vec::from_iter(unseen.iter().map(|(needs, _)| *needs));
    projects.dedup_by(|one, other| std::ptr::eq(*one, *other));
    let sources = projects.iter().flat_map(|needs| &needs.unseen.sources).map(|(_, source)| source.as_str());
    Some(some_of(sources, 2)).filter(|named| !named.is_empty()).unwrap_or_else(|| "other projects".to_owned())
}
