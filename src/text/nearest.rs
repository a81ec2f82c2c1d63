//! "Did you mean": the known name closest to a wrong one.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

/// Longer words are not names, and comparing them is quadratic.
const MAX_NAME_BYTES: usize = 128;

/// Up to this many names, comparing with each is cheaper than an index.
const SCAN_LIMIT: usize = 256;

/// The closest candidate, if one is close enough to be a likely slip. Ties go to the first in alphabetical order.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if wrong.len() > MAX_NAME_BYTES {
        return None;
    }
    let folded = wrong.to_lowercase();
    let allowed = (folded.chars().count() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != wrong && candidate.len().abs_diff(wrong.len()) <= allowed)
        .filter(|candidate| surplus_letters(&folded, candidate) <= allowed)
        .map(|candidate| (strsim::osa_distance(&folded, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// How many letters of a name the other lacks, whatever their order. It takes at least that many slips to get from
/// one to the other, and this is a hundred times quicker to tell than their true distance.
fn surplus_letters(name: &str, other: &str) -> usize {
    if !name.is_ascii() || !other.is_ascii() {
        return 0;
    }
    let mut balance = [0_i16; 128];
    name.bytes().for_each(|letter| balance[usize::from(letter.to_ascii_lowercase())] += 1);
    other.bytes().for_each(|letter| balance[usize::from(letter.to_ascii_lowercase())] -= 1);
    balance.iter().map(|&count| count.max(0)).sum::<i16>() as usize
}

/// [`nearest`] for many questions about one list of names. On a long list it finds only names
/// about one slip away, at a cost that does not grow with the list.
#[derive(Debug, Default)]
pub struct Speller {
    names: Vec<Box<str>>,
    /// By the number of characters, since a slip changes that by one at most. Empty for a short list.
    by_length: FxHashMap<usize, OfOneLength>,
}

#[derive(Debug, Default)]
struct OfOneLength {
    /// Positions in the list of all names.
    positions: Vec<u32>,
    /// Hashes of each name with at most one character left out, with its position. Sorted, and made on first use.
    shortened: OnceLock<Vec<(u32, u32)>>,
}

impl Speller {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = Vec::from_iter(FxHashSet::from_iter(names).into_iter().map(Box::<str>::from));
        let mut by_length = FxHashMap::<_, OfOneLength>::default();
        for (position, name) in (0..).zip(&names).filter(|_| names.len() > SCAN_LIMIT) {
            by_length.entry(folded_length(name)).or_default().positions.push(position);
        }
        Self { names, by_length }
    }

    pub fn nearest(&self, wrong: &str) -> Option<&str> {
        if self.names.len() <= SCAN_LIMIT {
            return nearest(wrong, self.names.iter().map(AsRef::as_ref));
        }
        let (length, hashes, mut candidates) = (folded_length(wrong), shortenings(wrong), Vec::new());
        for group in (length.saturating_sub(1)..=length + 1).filter_map(|length| self.by_length.get(&length)) {
            let shortened = group.shortened.get_or_init(|| self.shorten(&group.positions));
            for &hash in &hashes {
                let from_hash = shortened[shortened.partition_point(|&(other, _)| other < hash)..].iter();
                let with_hash = from_hash.take_while(|&&(other, _)| other == hash);
                candidates.extend(with_hash.map(|&(_, position)| &*self.names[position as usize]));
            }
        }
        nearest(wrong, candidates)
    }

    fn shorten(&self, positions: &[u32]) -> Vec<(u32, u32)> {
        let of_name = |&at: &u32| shortenings(&self.names[at as usize]).into_iter().map(move |hash| (hash, at));
        let mut shortened = Vec::from_iter(positions.iter().flat_map(of_name));
        shortened.sort_unstable();
        shortened
    }
}

fn folded_length(name: &str) -> usize {
    if name.is_ascii() { name.len() } else { name.to_lowercase().chars().count() }
}

fn shortenings(name: &str) -> Vec<u32> {
    if name.len() > MAX_NAME_BYTES {
        return Vec::new();
    }
    let folded = name.to_lowercase();
    let hash = |text: &str| {
        let mut hasher = rustc_hash::FxHasher::default();
        text.hash(&mut hasher);
        hasher.finish() as u32
    };
    let mut hashes = vec![hash(&folded)];
    let mut shorter = String::new();
    for (at, _) in folded.char_indices() {
        shorter.clone_from(&folded);
        shorter.remove(at);
        hashes.push(hash(&shorter));
    }
    hashes.dedup();
    hashes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_close_name_is_suggested() {
        assert_eq!(nearest("ntoe", ["note", "tip"]), Some("note"));
        assert_eq!(nearest("banana", ["note", "tip"]), None);
    }

    #[test]
    fn a_long_list_finds_each_kind_of_slip() {
        let mut names: Vec<String> = (0..1000).map(|n| format!("REQ_{n:04}")).collect();
        names.push("REQ_PUMP".into());
        let speller = Speller::new(names.iter().map(String::as_str));
        for wrong in ["REQ_PUMPS", "REQ_PMP", "REQ_PMUP", "REQ_PUMB", "req_pump"] {
            assert_eq!(speller.nearest(wrong), Some("REQ_PUMP"), "{wrong}");
        }
        assert_eq!(speller.nearest("SPEC_VALVE"), None);
    }
}
