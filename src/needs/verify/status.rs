//! What a need's tests and code add up to.

use std::sync::Arc;

use super::{LinkRole, TestCase};
use crate::code::Relation;
use crate::config::settings::trace::TraceSettings;
use crate::needs::{Need, Needs, Provenance, Reference};
use crate::text::{Place, named_enum};

named_enum! {
    /// How a test ended. Of several results, the one that comes first here stands for all.
    pub enum TestResult {
        Failed = "failed",
        Passed = "passed",
        /// No results were given, or they lack it.
        NotRun = "not run",
        /// The code switches it off, or the run skipped it.
        Skipped = "skipped",
    }
}

named_enum! {
    /// How far the tests of a need verify it.
    pub enum Verified {
        Fully = "fully",
        /// Only by tests that say that they verify a part of it, or with some of its tests missing from the results.
        Partially = "partially",
        No = "no",
    }
}

/// A test that claims to verify a need.
#[derive(Clone, Debug)]
pub struct NeedTest {
    /// `path::name`; else the name in the results, or the ID of a test need without code.
    pub name: String,
    /// Where it is defined or, failing that, named.
    pub place: Place,
    pub is_partial: bool,
    /// The link to the test need that it belongs to, if it does not name the need itself.
    pub link: Option<Reference>,
    pub result: TestResult,
    /// It passed or, in a run without results, is not switched off.
    pub counts: bool,
    /// Results were given, and lack it.
    pub is_missing: bool,
    /// One for each run and each set of parameters.
    pub cases: Vec<Arc<TestCase>>,
}

impl NeedTest {
    /// The first case that ended as the test did.
    pub fn deciding_case(&self) -> Option<&TestCase> {
        self.cases.iter().map(Arc::as_ref).find(|case| case.result == self.result)
    }
}

impl Need {
    /// `None` without a test.
    pub fn test_result(&self) -> Option<TestResult> {
        self.tests.iter().map(|test| test.result).min()
    }

    pub fn verified(&self) -> Verified {
        let mut counting = self.tests.iter().filter(|test| test.counts);
        if self.test_result() == Some(TestResult::Failed) || counting.clone().next().is_none() {
            return Verified::No;
        }
        // A marker on a whole file does not say which test is the need's own, so one that passed cannot stand for all.
        let is_complete = !self.tests.iter().any(|test| test.is_missing);
        if is_complete && counting.any(|test| !test.is_partial) { Verified::Fully } else { Verified::Partially }
    }
}

impl Needs {
    /// What implements a need: code as `path` or `path::name`, and other needs by their IDs. A missing file does not.
    pub fn implementations(&self, need: &Need, settings: &TraceSettings) -> Vec<String> {
        let named =
            |path: &str, name: Option<String>| name.map_or_else(|| path.to_owned(), |name| format!("{path}::{name}"));
        let cited = need.ties().filter(|tie| !tie.is_in_code() && !tie.source.is_test() && tie.source.file().is_ok());
        let cited = cited.map(|tie| named(&tie.source.path, tie.function.clone()));
        let marked = need.markers.iter().filter(|marker| marker.relation == Relation::Implements);
        let marked =
            marked.map(|it| named(&it.source.path, it.source.symbol_marked_at(it.place.span.start).qualified_name()));
        let declared = (need.provenance == Provenance::Comment).then(|| need.place.path().to_owned());
        let linked = self.link_ends(need, settings).filter(|it| it.role == LinkRole::Implementation);
        let linked = linked.map(|it| match it.need {
            Some(other) if other.provenance == Provenance::Comment => format!("{} ({})", other.place.path(), other.id),
            Some(other) => other.id.clone(),
            None => it.link.name().to_owned(),
        });
        indexmap::IndexSet::<_>::from_iter(cited.chain(marked).chain(declared).chain(linked)).into_iter().collect()
    }
}
