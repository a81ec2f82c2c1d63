//! Finds which of many lists of globs can match a path, without trying each.

use aho_corasick::AhoCorasick;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

/// Knows each pattern by a piece of plain text that all of its matches hold.
pub struct GlobIndex {
    search: Option<AhoCorasick>,
    /// For each piece, the positions of the lists that have it.
    lists: Vec<Vec<usize>>,
    /// The lists with a pattern that has no plain text.
    always: Vec<usize>,
}

impl GlobIndex {
    /// The patterns are those of [`super::globs::Globs`].
    pub fn new(lists: &[&[String]]) -> Self {
        let patterns = || lists.iter().enumerate().flat_map(|(at, list)| list.iter().map(move |it| (at, it)));
        let mut frequency = FxHashMap::<&str, usize>::default();
        patterns().flat_map(|(_, it)| plain_pieces(it)).for_each(|piece| *frequency.entry(piece).or_default() += 1);
        let (mut by_piece, mut always) = (IndexMap::<&str, Vec<usize>>::new(), Vec::new());
        for (position, pattern) in patterns().filter(|(_, pattern)| !pattern.starts_with('!')) {
            let rarest = plain_pieces(pattern).min_by_key(|piece| (frequency[piece], std::cmp::Reverse(piece.len())));
            rarest.map_or(&mut always, |piece| by_piece.entry(piece).or_default()).push(position);
        }
        let search = AhoCorasick::new(by_piece.keys()).ok();
        let always = if search.is_some() { always } else { (0..lists.len()).collect() };
        Self { search, lists: by_piece.into_values().collect(), always }
    }

    /// The positions of the lists that may match, in order.
    pub fn candidates(&self, path: &str) -> Vec<usize> {
        let found = self.search.iter().flat_map(|search| search.find_overlapping_iter(path));
        let mut positions = Vec::from_iter(found.flat_map(|it| &self.lists[it.pattern()]).chain(&self.always).copied());
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}

fn plain_pieces(pattern: &str) -> impl Iterator<Item = &str> {
    let plain = pattern.trim_end().split(['[', '{', '\\']).next().unwrap_or_default();
    plain.split(['*', '?', '/']).filter(|piece| !matches!(*piece, "" | "."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::globs::Globs;

    #[test]
    fn every_list_that_matches_is_a_candidate_and_most_others_are_not() {
        let patterns = ["docs/a.rst", "./docs/b*.rst", "**/old/", "*", "{a,b}.rst", "d[aeo]cs", "a?rst ", r"\#x"];
        let lists = patterns.map(|pattern| vec![pattern.to_owned()]);
        let index = GlobIndex::new(&Vec::from_iter(lists.iter().map(Vec::as_slice)));
        for path in ["docs/a.rst", "docs/big.rst", "x/old/c.rst", "b.rst", "#x"] {
            for (position, list) in lists.iter().enumerate().filter(|(_, it)| Globs::new(it).unwrap().matches(path)) {
                assert!(index.candidates(path).contains(&position), "{list:?} on {path}");
            }
        }
        assert_eq!(index.candidates("x.py"), [3, 4, 7]);
    }
}
