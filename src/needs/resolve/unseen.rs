//! Whether an ID that no need has is dead, or may belong to a need that cannot be read.

use std::sync::OnceLock;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::settings::ids::Completeness;
use crate::needs::{Inputs, Need, Needs, Reference, ReferenceStatus, RejectionCause, id};

/// So many absent IDs with a prefix that no need has are no slips: they are another project's.
const FOREIGN_GROUP: usize = 3;
/// Where some needs have the prefix, so many have to be absent to raise a doubt.
const DOUBTFUL_GROUP: usize = 5;
/// And so many, before that doubt makes them all external.
const MIXED_GROUP: usize = 10;

/// The sources of needs that cannot be read.
#[derive(Debug, Default)]
pub struct UnseenNeeds {
    /// What the IDs start with, and where they come from.
    pub(super) sources: IndexSet<(String, String)>,
    /// The user has given a `needs.json` in their place.
    pub is_supplied: bool,
    /// The user's own word on whether every need is seen.
    stated: Completeness,
    /// Any ID may belong to such a need.
    is_open: bool,
    /// Most of the targets that start so are absent.
    external_prefixes: FxHashSet<String>,
    /// How the IDs of borrowed needs start where they lack the project's shape, which is not asked of them.
    pub(super) exempt_families: FxHashSet<String>,
    known: OnceLock<KnownIds>,
}

impl UnseenNeeds {
    pub fn add(&mut self, prefix: &str, source: &str) {
        self.sources.insert((prefix.to_owned(), source.to_owned()));
    }

    pub(super) fn may_have(&self, id: &str) -> bool {
        let is_complete = self.stated.of_prefix(id).or(self.stated.of_the_rest());
        is_complete.map_or_else(|| self.is_open || self.has_source_for(id), |is_complete| !is_complete)
    }

    pub(super) fn exempts(&self, id: &str) -> bool {
        id::family(id).is_some_and(|family| self.exempt_families.contains(family))
    }

    /// Whether a source is known by a prefix that the ID has.
    fn has_source_for(&self, id: &str) -> bool {
        !self.is_supplied && self.sources.iter().any(|(prefix, _)| !prefix.is_empty() && id.starts_with(prefix))
    }
}

/// The IDs of the needs that are seen.
#[derive(Debug)]
struct KnownIds {
    sorted: Vec<Box<str>>,
    /// What follows the type in IDs of the shape `type__component__name`.
    segments: FxHashSet<Box<str>>,
    /// The ID of one need of each type.
    by_type: FxHashMap<String, String>,
}

impl KnownIds {
    fn new(needs: &Needs) -> Self {
        let mut sorted: Vec<Box<str>> = needs.by_id.keys().cloned().collect();
        sorted.sort_unstable();
        let segments = sorted.iter().flat_map(|id| id.split("__").skip(1)).map(Box::from).collect();
        let mut by_type = FxHashMap::default();
        for need in needs.all().filter(|need| !need.id_is_generated) {
            by_type.entry(need.type_name.clone()).or_insert_with(|| need.id.clone());
        }
        Self { sorted, segments, by_type }
    }

    fn has_prefix(&self, prefix: &str) -> bool {
        self.sorted.get(self.sorted.partition_point(|id| **id < *prefix)).is_some_and(|id| id.starts_with(prefix))
    }

    /// The ID of the same kind that has the longest start in common with this one.
    fn sibling(&self, id: &str) -> Option<&str> {
        let kind = prefixes(id).next()?;
        let kin = closest(&self.sorted, id).filter(|other| other.starts_with(kind));
        let of_type = || self.by_type.get(kind.trim_end_matches(['_', '-'])).map(String::as_str);
        let names = || id.split("__").skip(1);
        let is_of_other_component = names().count() > 1 && !names().any(|name| self.segments.contains(name));
        kin.or_else(of_type).filter(|_| !is_of_other_component)
    }
}

/// The item of a sorted list that has the longest start in common with `id`.
pub(super) fn closest<'a>(sorted: &'a [impl AsRef<str>], id: &str) -> Option<&'a str> {
    let at = sorted.partition_point(|other| other.as_ref() < id);
    let around = sorted[at.saturating_sub(1)..].iter().take(2).map(AsRef::as_ref);
    around.max_by_key(|other| other.bytes().zip(id.bytes()).take_while(|(a, b)| a == b).count())
}

/// The starts that group IDs, shortest first: `REQ_` and `REQ_PUMP_`; `req__` and `req__pump__`; `REQ` of `REQ12`.
pub(super) fn prefixes(id: &str) -> impl Iterator<Item = &str> {
    let separator =
        id::family(id).map(|family| if family.ends_with("__") { "__" } else { &family[family.len() - 1..] });
    let ends = separator.into_iter().flat_map(|it| id.match_indices(it)).map(|(at, found)| at + found.len());
    let letters = id.find(|it: char| it.is_ascii_digit()).filter(|&at| at > 0 && separator.is_none());
    ends.chain(letters).map(|end| &id[..end])
}

/// The distinct targets that have one prefix.
#[derive(Default)]
struct TargetCount {
    present: usize,
    absent: usize,
    /// The prefix is the shortest of its IDs, which tells their kind.
    is_kind: bool,
}

impl TargetCount {
    fn is_mostly_absent(&self, least: usize) -> bool {
        self.absent >= least && self.absent > self.present
    }
}

impl Needs {
    /// Finds the reasons to believe that Sphinx sees needs that we do not.
    pub(super) fn find_unseen_sources(&mut self, inputs: &Inputs) {
        if inputs.sphinx.conf_path.is_some() && inputs.sphinx.unknown_extensions {
            self.unseen.add("", "an extension");
        }
        let cut_short = inputs.documents.iter().map(|it| &it.tree).filter(|tree| !tree.problems.is_empty());
        if let Some(first) = inputs.unread.iter().chain(cut_short.map(|tree| &tree.files[0].path)).next() {
            self.unseen.add("", &format!("documents that were not read, such as {first}"));
        }
        let undecided =
            |need: &&Need| need.rejection.as_ref().is_some_and(|it| it.fault.kind == RejectionCause::Undecided);
        for need in self.local.iter().filter(undecided).filter(|need| id::is_computed(&need.id)) {
            self.unseen.add(need.id.split(['{', '[', '<']).next().unwrap_or_default(), "a template");
        }
    }

    /// Decides from the project's own references how much of it is elsewhere.
    ///
    /// A Sphinx project that has no unseen source is closed, however many of its links are dead. Without a `conf.py`,
    /// or once a `needs.json` stands in for those sources, only the references can show that there is more.
    pub(super) fn survey_targets(&mut self, inputs: &Inputs) {
        self.unseen.stated = inputs.settings.ids.complete.clone().unwrap_or_default();
        let has_source = self.unseen.sources.iter().any(|(prefix, _)| prefix.is_empty());
        let is_incomplete = self.unseen.stated.of_the_rest() == Some(false);
        if !has_source && !is_incomplete && inputs.sphinx.conf_path.is_some() {
            return;
        }
        let groups = self.groups();
        let is_foreign = |prefix: &str, group: &TargetCount| {
            group.is_mostly_absent(FOREIGN_GROUP) && !self.known_ids().has_prefix(prefix)
        };
        let is_doubted = is_incomplete
            || (has_source && !self.unseen.is_supplied)
            || groups.iter().any(|(prefix, group)| group.is_kind && is_foreign(prefix, group));
        let is_open = is_doubted || groups.values().any(|it| it.is_kind && it.is_mostly_absent(DOUBTFUL_GROUP));
        let external = groups.iter().filter(|(prefix, it)| is_foreign(prefix, it) || it.is_mostly_absent(MIXED_GROUP));
        let external = external.filter(|_| is_doubted).map(|(prefix, _)| (*prefix).to_owned()).collect();
        (self.unseen.is_open, self.unseen.external_prefixes) = (is_open, external);
    }

    /// By prefix. Targets that are already accounted for are left out.
    fn groups(&self) -> FxHashMap<&str, TargetCount> {
        let targets = || {
            let plain = self.references().filter(|it| it.address.is_regular() && !it.address.is_qualified());
            plain.filter(|it| !id::is_computed(&it.text) && !self.allows_dead(it)).map(Reference::id)
        };
        let is_open_question =
            |id: &&str| self.unseen.stated.of_prefix(id).is_none() && !self.unseen.has_source_for(id);
        let mut groups = FxHashMap::<&str, TargetCount>::default();
        if targets().all(|id| self.find(id).is_some()) {
            return groups;
        }
        for id in FxHashSet::from_iter(targets()).into_iter().filter(is_open_question) {
            let is_present = self.find(id).is_some();
            // An ID that the project could not have is malformed, and shows nothing.
            for (depth, prefix) in prefixes(id).enumerate().filter(|_| self.scheme.preset_complaint(id).is_none()) {
                let group = groups.entry(prefix).or_default();
                group.is_kind |= depth == 0;
                *if is_present { &mut group.present } else { &mut group.absent } += 1;
            }
        }
        groups
    }

    fn known_ids(&self) -> &KnownIds {
        self.unseen.known.get_or_init(|| KnownIds::new(self))
    }

    /// For an unverified reference, a known ID of the same kind, which suggests that its target should be here too.
    pub fn sibling(&self, reference: &Reference) -> Option<&str> {
        let is_unseen = reference.verdict == ReferenceStatus::Unverified && reference.flaw.is_none();
        let is_suspect = is_unseen && !self.allows_dead(reference) && !self.is_in_external_group(reference.id());
        is_suspect.then(|| self.known_ids().sibling(reference.id()))?
    }

    /// For an unverified reference that seems to be another project's, the shortest start that no known need has.
    pub fn external_prefix<'a>(&self, reference: &'a Reference) -> Option<&'a str> {
        let is_unseen = reference.verdict == ReferenceStatus::Unverified && reference.flaw.is_none();
        let is_external = is_unseen && self.sibling(reference).is_none() && self.nearest(reference).is_none();
        prefixes(reference.id()).find(|prefix| is_external && !self.known_ids().has_prefix(prefix))
    }

    /// Whether the user, a source or the other references say that IDs like this one are another project's.
    pub(super) fn is_in_external_group(&self, id: &str) -> bool {
        // A prefix that is shorter than one which known needs share says nothing about this ID.
        let prefixes = Vec::from_iter(prefixes(id));
        let shared = prefixes.iter().rposition(|prefix| self.known_ids().has_prefix(prefix)).unwrap_or(0);
        self.unseen.stated.of_prefix(id).is_some()
            || self.unseen.has_source_for(id)
            || prefixes[shared..].iter().any(|prefix| self.unseen.external_prefixes.contains(*prefix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_grouped_at_each_separator_of_its_own_style() {
        let all = |id| Vec::from_iter(prefixes(id));
        assert_eq!(all("comp_req__kvs__key_length"), ["comp_req__", "comp_req__kvs__"]);
        assert_eq!(all("REQ_PUMP_1"), ["REQ_", "REQ_PUMP_"]);
        assert_eq!((all("FR-001"), all("SWR12"), all("login")), (vec!["FR-"], vec!["SWR"], vec![]));
    }
}
