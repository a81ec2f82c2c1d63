//! A class also runs the tests of its bases, and the results name it and not them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Framework, TestDefinition};
use crate::code::{Fact, FactKind, Source};

/// Through how many files a test can be handed down.
const MAX_GENERATIONS: usize = 4;

/// The tests that each file defines, by its path.
pub type TestsByFile = BTreeMap<String, Vec<TestDefinition>>;

/// Each class of a file with the name of each of its bases.
pub(super) fn classes_and_bases(source: &Source) -> impl Iterator<Item = (&Fact, &str)> {
    source.facts_of(FactKind::Inherit).iter().filter_map(|base| {
        let (_, class) = source.fact_around(FactKind::Type, base.span.start)?;
        Some((class, source.slice(base.name)))
    })
}

/// Gives the classes of `files` the tests of their bases in other files. Such a test stands at its class's name.
pub fn inherit_across_files(files: &[Arc<Source>], tests: &mut TestsByFile) {
    for _ in 0..MAX_GENERATIONS {
        let mut by_class = FxHashMap::<&str, Vec<&TestDefinition>>::default();
        for test in tests.values().flatten().filter(|it| matches!(it.framework, Framework::Python | Framework::JUnit)) {
            test.suites.last().into_iter().for_each(|class| by_class.entry(class).or_default().push(test));
        }
        let inherited = Vec::from_iter(files.iter().flat_map(|source| inherited_in(source, &by_class)));
        if inherited.is_empty() {
            return;
        }
        inherited.into_iter().for_each(|test| tests.entry(test.source.path.clone()).or_default().push(test));
    }
}

fn inherited_in(source: &Arc<Source>, by_class: &FxHashMap<&str, Vec<&TestDefinition>>) -> Vec<TestDefinition> {
    let of = |class: &str| by_class.get(class).map_or(&[][..], Vec::as_slice);
    let is_here = |test: &&&TestDefinition| test.source.path == source.path;
    let mut inherited = Vec::<TestDefinition>::new();
    for (class, base) in classes_and_bases(source) {
        let name = source.slice(class.name);
        let is_local = source.facts_of(FactKind::Type).iter().any(|it| source.slice(it.name) == base);
        let offered = Vec::from_iter(of(base).iter().filter(|test| is_here(test) == is_local));
        // Imports are not followed, so a name that several files define could mean any of them.
        if offered.iter().any(|test| test.source.path != offered[0].source.path) {
            continue;
        }
        for test in offered {
            let mut own =
                of(name).iter().filter(is_here).copied().chain(inherited.iter().filter(|it| it.span == class.span));
            if own.all(|it| it.name != test.name) {
                inherited.push(TestDefinition {
                    source: Arc::clone(source),
                    suites: vec![name.to_owned()],
                    span: class.span,
                    extent: class.span,
                    origin: test.origin.clone().or_else(|| Some(Arc::new((*test).clone()))),
                    ..(*test).clone()
                });
            }
        }
    }
    inherited
}
