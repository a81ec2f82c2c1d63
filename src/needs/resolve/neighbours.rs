//! The needs in the rest of a repository, which a build may put into one project with these.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::stray_ids::Families;
use super::unseen::{closest, prefixes};
use crate::needs::id::{self, Address};
use crate::needs::metamodel::SOURCE_DOC;
use crate::needs::{Need, NeedIndex, Needs, Part, Provenance, Reference, ReferenceStatus};
use crate::text::Speller;

pub struct Neighbours<'a> {
    /// Of several needs with one ID, the first that is declared and not borrowed.
    by_id: FxHashMap<&'a str, &'a Need>,
    sorted_ids: Vec<&'a str>,
    speller: OnceLock<Speller>,
    /// The needs that link to an ID which their own project does not declare, by that ID.
    linking_to: FxHashMap<&'a str, Vec<&'a Need>>,
    /// Their unseen sources of needs, each as a prefix and a name.
    doubts: IndexSet<&'a (String, String)>,
}

impl<'a> Neighbours<'a> {
    pub fn new(projects: impl Iterator<Item = &'a Needs> + Clone) -> Self {
        let (mut by_id, mut linking_to) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for needs in projects.clone() {
            for need in needs.all().filter(|need| !need.is_external() && !need.is_read_twice()) {
                by_id.entry(need.id.as_str()).or_insert(need);
                let leaves = |link: &&Reference| link.target.is_none_or(|target| needs.get(target).is_external());
                for link in need.links.iter().filter(leaves) {
                    linking_to.entry(link.id()).or_default().push(need);
                }
            }
        }
        for need in projects.clone().flat_map(|needs| &needs.borrowed) {
            by_id.entry(need.id.as_str()).or_insert(need);
        }
        let mut sorted_ids: Vec<&str> = by_id.keys().copied().collect();
        sorted_ids.sort_unstable();
        let doubts = projects.flat_map(|needs| &needs.unseen.sources).collect();
        Self { by_id, sorted_ids, speller: OnceLock::new(), linking_to, doubts }
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty() && self.doubts.is_empty()
    }

    /// Whether a project has anything to do with these needs.
    pub fn concern(&self, needs: &Needs) -> bool {
        !self.wanted_by(needs).is_empty() || !self.link_options(needs).is_empty()
    }

    /// The undeclared options of a project that hold the IDs of these needs, and so are links.
    pub fn link_options(&self, needs: &Needs) -> Vec<String> {
        let mut counts = BTreeMap::<&str, (usize, usize)>::new();
        let options = needs.local.iter().flat_map(|need| &need.options);
        for option in options.filter(|it| &*it.name != SOURCE_DOC && !needs.metamodel.declares(&it.name)) {
            let (items, familiar) = counts.entry(&option.name).or_default();
            for item in id::split(&option.value) {
                *items += 1;
                *familiar += usize::from(self.is_familiar(&item[Address::parse(item).id.range()]));
            }
        }
        let links = counts.into_iter().filter(|&(_, (items, familiar))| familiar > 0 && 2 * familiar >= items);
        links.map(|(name, _)| name.to_owned()).collect()
    }

    fn is_familiar(&self, id: &str) -> bool {
        self.by_id.contains_key(id) || (id::family(id).is_some_and(Families::is_distinctive) && self.kin(id).is_some())
    }

    /// The most similar ID of the same kind.
    fn kin(&self, id: &str) -> Option<&str> {
        closest(&self.sorted_ids, id).filter(|other| prefixes(id).next().is_some_and(|kind| other.starts_with(kind)))
    }

    /// The needs that a project points at or that point at it. For a target that is absent, those that it resembles.
    fn wanted_by(&self, needs: &Needs) -> IndexSet<&str> {
        let absent: IndexSet<&str> =
            needs.references().map(Reference::id).filter(|id| needs.find(id).is_none()).collect();
        let speller = || self.speller.get_or_init(|| Speller::new(self.sorted_ids.iter().copied()));
        let targets = absent.into_iter().flat_map(|id| match self.by_id.get_key_value(id) {
            Some((&id, _)) => [Some(id), None],
            None => [self.kin(id), speller().nearest(id)],
        });
        let holders = needs.local.iter().filter_map(|need| self.linking_to.get(need.id.as_str())).flatten();
        targets.flatten().chain(holders.map(|need| need.id.as_str())).collect()
    }
}

impl Needs {
    /// Takes in the neighbours' needs as external ones. Files outside any project take all of them, and their doubts.
    pub(super) fn borrow_from(&mut self, neighbours: &Neighbours, is_loose: bool) {
        let wanted = if is_loose { neighbours.sorted_ids.clone() } else { Vec::from_iter(neighbours.wanted_by(self)) };
        for need in wanted.into_iter().map(|id| neighbours.by_id[id]) {
            let index = (self.local.len() + self.borrowed.len()) as NeedIndex;
            if *self.by_id.entry(self.scheme.canonical(&need.id).into()).or_insert(index) == index {
                self.borrowed.push(external_copy(need, index));
            }
        }
        if is_loose {
            self.unseen.sources.extend(neighbours.doubts.iter().copied().cloned());
        }
    }

    /// Words in prose that are the IDs of neighbours are not stray.
    pub(super) fn excuse_stray_ids(&mut self, neighbours: &Neighbours) {
        self.stray_ids.retain(|stray| !neighbours.by_id.contains_key(stray.id()));
    }

    /// Where the targets of dead references are declared in other projects, by ID.
    pub fn find_declared_elsewhere(&self, neighbours: &Neighbours) -> FxHashMap<String, String> {
        let dead: FxHashSet<&str> =
            self.references().filter(|it| it.verdict == ReferenceStatus::Unknown).map(Reference::id).collect();
        let found = dead.into_iter().filter(|id| self.find(id).is_none()).filter_map(|id| neighbours.by_id.get(id));
        found.filter(|need| !need.is_external()).map(|need| (need.id.clone(), need.anchor.path_and_line())).collect()
    }
}

fn external_copy(need: &Need, index: NeedIndex) -> Need {
    let mut copy = Need::new(Provenance::External, &need.type_name, need.place.clone(), &"".into());
    (copy.index, copy.id, copy.title, copy.anchor) = (index, need.id.clone(), need.title.clone(), need.anchor.clone());
    (copy.options, copy.links) = (need.options.clone(), need.links.clone());
    copy.given_content = Some(need.content().into());
    copy.parts = need.parts.iter().map(|it| Part { id: it.id.clone(), content: it.content.clone() }).collect();
    copy
}
