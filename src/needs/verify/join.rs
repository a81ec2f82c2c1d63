//! Gives each case of the results to the test that it ran.

use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::junit::TestCase;
use super::naming::{CaseName, key_of};
use crate::code::TestDefinition;

/// Tells one test from all others.
pub type TestKey = (String, u32, String);

pub fn key(test: &TestDefinition) -> TestKey {
    (test.source.path.clone(), test.span.start, test.qualified_name())
}

#[derive(Default)]
pub struct Joined {
    pub cases_by_test: FxHashMap<TestKey, Vec<Arc<TestCase>>>,
    /// For each case, its test, if it has exactly one.
    pub test_by_case: Vec<Option<TestDefinition>>,
    /// The positions of the cases that fit no test.
    pub unmatched: Vec<usize>,
    /// The positions of the cases that fit several tests equally well.
    pub ambiguous: Vec<usize>,
}

/// `tests` are all that the project has, marked or not, so that no case goes to a marked test of the same name.
pub fn join(cases: &[Arc<TestCase>], tests: &[TestDefinition]) -> Joined {
    let mut by_key = FxHashMap::<Option<&str>, Vec<usize>>::default();
    for (position, test) in tests.iter().enumerate() {
        by_key.entry(key_of(test)).or_default().push(position);
    }
    let best_fits = |case: &Arc<TestCase>| {
        let name = CaseName::new(case);
        let filed = name.keys().map(Some).chain([None]).filter_map(|key| by_key.get(&key));
        let mut candidates: Vec<usize> = filed.flatten().copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        let fits = Vec::from_iter(candidates.into_iter().filter_map(|at| Some((name.fit(&tests[at])?, at))));
        let best = fits.iter().map(|(fit, _)| *fit).max();
        Vec::from_iter(fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, at)| at))
    };
    let mut cases_by_fits = IndexMap::<Vec<usize>, Vec<usize>>::new();
    for (position, fits) in cases.par_iter().map(best_fits).collect::<Vec<_>>().into_iter().enumerate() {
        cases_by_fits.entry(fits).or_default().push(position);
    }

    let mut joined = Joined { test_by_case: vec![None; cases.len()], ..Joined::default() };
    for (fits, positions) in cases_by_fits {
        let group = || positions.iter().map(|&at| &cases[at]);
        // If one run has a case for each of the tests, and all ended alike, it does not matter which is whose.
        let first = &cases[positions[0]];
        let namesakes = group().filter(|it| it.name == first.name && it.place.path() == first.place.path());
        let is_unanimous = namesakes.count() >= fits.len() && group().all(|case| case.result == first.result);
        match fits[..] {
            [] => joined.unmatched.extend(&positions),
            [_, _, ..] if !is_unanimous => joined.ambiguous.extend(&positions),
            _ => {
                let with_origin = |&at: &usize| [Some(&tests[at]), tests[at].origin.as_deref()];
                for test in fits.iter().flat_map(with_origin).flatten() {
                    joined.cases_by_test.entry(key(test)).or_default().extend(group().cloned());
                }
            }
        }
        if let [only] = fits[..] {
            positions.iter().for_each(|&at| joined.test_by_case[at] = Some(tests[only].clone()));
        }
    }
    joined.unmatched.sort_unstable();
    joined.ambiguous.sort_unstable();
    joined
}
