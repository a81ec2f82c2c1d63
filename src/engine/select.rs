//! `with` and `near`, served from an index where the candidates are many.

use std::hash::{Hash, Hasher};

use rayon::iter::Either;
use rustc_hash::FxHasher;

use super::find::Region;
use super::frame::Frame;
use super::item::{Flow, GO_ON, Item, Items, Visit};
use crate::rule::program::{Equality, Finder, Selection};
use crate::text::{Memo, Speller, nearest};

/// Up to this many candidates, trying each is cheaper than an index.
const SCAN_LIMIT: usize = 24;

/// How `with` and `near` find their candidates. The result is the same in each mode, which a test holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LookupMode {
    #[default]
    Cheapest,
    #[cfg(test)]
    Index,
    #[cfg(test)]
    Scan,
}

impl LookupMode {
    fn uses_index(self, is_cheaper: bool) -> bool {
        match self {
            Self::Cheapest => is_cheaper,
            #[cfg(test)]
            Self::Index => true,
            #[cfg(test)]
            Self::Scan => false,
        }
    }
}

/// By the selection's slot and the container's identity.
pub type Indexes<'a> = Memo<(usize, (usize, usize, u32)), Index<'a>>;

pub struct Index<'a> {
    candidates: Candidates<'a>,
    /// The hash of each combination of a candidate's key values, and its position. Sorted.
    entries: Box<[(u32, u32)]>,
    speller: Speller,
}

enum Candidates<'a> {
    /// Positions are those of the source's facts, which saves a list for every cited file.
    Facts(Region<'a>, &'a [u8]),
    Listed(Items<'a>),
}

impl<'a> Candidates<'a> {
    fn positions(&self) -> impl Iterator<Item = usize> {
        match self {
            Self::Facts(region, kinds) => Either::Left(region.positions(kinds)),
            Self::Listed(items) => Either::Right(0..items.len()),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Facts(region, kinds) => kinds.iter().map(|&kind| region.range(kind).len()).sum(),
            Self::Listed(items) => items.len(),
        }
    }

    fn get(&self, position: usize) -> Item<'a> {
        match self {
            Self::Facts(region, _) => region.fact(position),
            Self::Listed(items) => items[position].clone(),
        }
    }
}

impl<'a> Frame<'_, 'a> {
    pub fn select(self, selection: &'a Selection, visit: Visit<'_, 'a>) -> Flow {
        let values = |key: &'a Equality| Items::gather(|visit| self.values(&key.values, visit));
        let (one, several): ([Items; 1], Vec<Items>);
        let wanted: &[Items] = match selection.keys.as_slice() {
            [key] => {
                one = [values(key)];
                &one
            }
            keys => {
                several = keys.iter().map(values).collect();
                &several
            }
        };
        if wanted.iter().any(|values| values.is_empty()) {
            return GO_ON;
        }
        match &selection.containers {
            Some(containers) => self.find(containers, &mut |it| self.select_in(&it, selection, wanted, visit)),
            None if selection.near => {
                let candidates = Candidates::Listed(Items::gather(|visit| self.find(&selection.candidates, visit)));
                self.scan(&candidates, selection, wanted, visit)
            }
            None => self.find(&selection.candidates, &mut |it| self.visit_if_equal(it, selection, wanted, visit)),
        }
    }

    fn select_in(
        self,
        container: &Item<'a>,
        selection: &'a Selection,
        wanted: &[Items<'a>],
        visit: Visit<'_, 'a>,
    ) -> Flow {
        let candidates = || match (&selection.candidates, Region::of(container)) {
            (Finder::Facts(kinds), Some(region)) => Candidates::Facts(region, kinds),
            (finder, _) => Candidates::Listed(Items::gather(|visit| self.of_candidate(container).find(finder, visit))),
        };
        let Some(key) = container.object().map(|object| (selection.slot, object.identity())) else {
            return self.scan(&candidates(), selection, wanted, visit);
        };
        let (indexes, mut fresh) = (&self.run().indexes, None);
        let is_of_project = container.is(&self.run().project());
        let cell = match indexes.known(&key) {
            Some(cell) => cell,
            None if self.run().lookup.uses_index(is_of_project || fresh.insert(candidates()).len() > SCAN_LIMIT) => {
                indexes.cell(key)
            }
            None => return self.scan(&fresh.unwrap_or_else(candidates), selection, wanted, visit),
        };
        let index = cell.get_or_init(|| self.index(fresh.unwrap_or_else(candidates), selection));
        if selection.near {
            let corrected = corrections(&wanted[0], |wrong| index.speller.nearest(wrong));
            return self.look_up(index, selection, &[corrected], visit);
        }
        self.look_up(index, selection, wanted, visit)
    }

    fn scan(
        self,
        candidates: &Candidates<'a>,
        selection: &'a Selection,
        wanted: &[Items<'a>],
        visit: Visit<'_, 'a>,
    ) -> Flow {
        let corrected = selection.near.then(|| {
            let names = self.names(candidates, selection);
            [corrections(&wanted[0], |wrong| nearest(wrong, names.iter().map(AsRef::as_ref)))]
        });
        let wanted = corrected.as_ref().map_or(wanted, |corrected| corrected);
        let mut all = candidates.positions().map(|position| candidates.get(position));
        all.try_for_each(|item| self.visit_if_equal(item, selection, wanted, visit))
    }

    fn look_up(self, index: &Index<'a>, selection: &'a Selection, wanted: &[Items<'a>], visit: Visit<'_, 'a>) -> Flow {
        let run_of = |hash: u32| {
            let rest = &index.entries[index.entries.partition_point(|entry| entry.0 < hash)..];
            rest.iter().take_while(move |entry| entry.0 == hash).map(|entry| entry.1 as usize)
        };
        let mut check = |position| self.visit_if_equal(index.candidates.get(position), selection, wanted, visit);
        let mut hashes = Vec::new();
        combine(wanted, FxHasher::default(), &mut |hash| hashes.push(hash));
        if let [only] = hashes[..] {
            return run_of(only).try_for_each(check);
        }
        let mut positions: Vec<usize> = hashes.into_iter().flat_map(run_of).collect();
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().try_for_each(&mut check)
    }

    fn visit_if_equal(
        self,
        item: Item<'a>,
        selection: &'a Selection,
        wanted: &[Items<'a>],
        visit: Visit<'_, 'a>,
    ) -> Flow {
        let is_equal =
            selection.keys.iter().zip(wanted).all(|(key, values)| self.of_candidate(&item).equals(key, values));
        if is_equal { visit(item) } else { GO_ON }
    }

    fn index(self, candidates: Candidates<'a>, selection: &'a Selection) -> Index<'a> {
        let (mut entries, mut values) = (Vec::new(), Vec::new());
        for position in candidates.positions() {
            let item = candidates.get(position);
            values.clear();
            values.extend(
                selection
                    .keys
                    .iter()
                    .map(|key| Items::gather(|visit| self.of_candidate(&item).read(&key.field, visit))),
            );
            combine(&values, FxHasher::default(), &mut |hash| entries.push((hash, position as u32)));
        }
        entries.sort_unstable();
        entries.dedup();
        let entries = entries.as_slice().into();
        let names = if selection.near { self.names(&candidates, selection) } else { Vec::new() };
        Index { candidates, entries, speller: Speller::new(names.iter().map(AsRef::as_ref)) }
    }

    fn names(self, candidates: &Candidates<'a>, selection: &'a Selection) -> Vec<std::borrow::Cow<'a, str>> {
        let mut names = Vec::new();
        for position in candidates.positions() {
            let _ = self.of_candidate(&candidates.get(position)).read(&selection.keys[0].field, &mut |name| {
                names.push(name.text());
                GO_ON
            });
        }
        names
    }
}

fn corrections<'a, 'n>(wrong: &[Item], correct: impl Fn(&str) -> Option<&'n str>) -> Items<'a> {
    Items::Many(wrong.iter().filter_map(|wrong| Some(Item::of_text(correct(&wrong.text())?.to_owned()))).collect())
}

/// Hashes each way of taking one value from every list.
fn combine(lists: &[Items], hasher: FxHasher, visit: &mut dyn FnMut(u32)) {
    let Some((values, rest)) = lists.split_first() else { return visit(hasher.finish() as u32) };
    for value in values.iter() {
        let mut hasher = hasher.clone();
        value.text().hash(&mut hasher);
        combine(rest, hasher, visit);
    }
}
