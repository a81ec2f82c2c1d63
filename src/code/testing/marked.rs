//! Which tests a marker speaks for.

use std::sync::Arc;

use super::{Framework, MarkerPosition, TestDefinition};
use crate::code::{Fact, FactKind, Source};
use crate::text::Span;

impl Source {
    /// The tests that a marker at `offset` speaks for, out of `tests`, which are all those of this file.
    ///
    /// That is the test that it stands in or above; else those of the suite that it stands in or above; else those
    /// that call the marked helper; else all of the file. Marked code in which no test is recognised counts as one
    /// test, since it may belong to a framework that we do not know.
    pub fn tests_marked_at(self: &Arc<Self>, offset: u32, tests: &[TestDefinition]) -> Vec<TestDefinition> {
        let select = |is_wanted: &dyn Fn(&TestDefinition) -> bool| {
            Some(Vec::from_iter(tests.iter().filter(|test| is_wanted(test)).cloned())).filter(|it| !it.is_empty())
        };
        let position = MarkerPosition::new(self, offset);
        let first_test = tests.iter().map(|test| test.extent.start).min().unwrap_or(u32::MAX);
        // Before the first test, a comment that a blank line sets apart is the heading of its suite or file.
        let is_heading = |extent: Span| extent.start <= first_test && position.is_set_apart_from(extent);
        let is_marked = |extent: Span| position.is_in_or_above(extent) && !is_heading(extent);
        let facts = |kind| self.facts_of(kind).iter().filter(|fact| is_marked(fact.extent));
        let helper = facts(FactKind::Function).next();
        let mut suites = Vec::from_iter(facts(FactKind::Type).chain(facts(FactKind::Suite)));
        suites.sort_by_key(|suite| suite.extent.len());

        let in_suite = |suite: &Fact| {
            // gtest's tests stand after their fixture, and inherited ones in another class.
            let is_named =
                |test: &TestDefinition| suite.kind == FactKind::Type && test.suites == [self.slice(suite.name)];
            select(&|test| suite.extent.contains(test.extent) || is_named(test))
        };
        let calling = |helper: &Fact| {
            let calls = |test: &TestDefinition| self.facts_within(FactKind::Call, test.extent);
            select(&|test| calls(test).any(|(_, call)| self.slice(call.name) == self.slice(helper.name)))
        };
        let is_in_test_file = self.is_test() || tests.iter().all(|it| it.framework != Framework::Python);
        select(&|test| is_marked(test.extent))
            .or_else(|| calling(helper?))
            .or_else(|| suites.iter().find_map(|suite| in_suite(suite)))
            .or_else(|| Some(vec![self.unknown_test(Some(helper?))]))
            .or_else(|| select(&|_| is_in_test_file))
            .unwrap_or_else(|| {
                Vec::from_iter((!self.has_no_code()).then(|| self.unknown_test(suites.first().copied())))
            })
    }

    /// The tests that `path::name` or, without a name, `path` cites.
    pub fn tests_named(self: &Arc<Self>, name: Option<&str>, tests: &[TestDefinition]) -> Vec<TestDefinition> {
        let parts = Vec::from_iter(name.into_iter().flat_map(|it| it.split([':', '.'])).filter(|it| !it.is_empty()));
        let is_named = |test: &&TestDefinition| {
            parts.iter().all(|part| test.name == *part || test.suites.iter().any(|it| it == part))
        };
        tests.iter().filter(is_named).cloned().collect()
    }

    /// A function or type, or the whole file.
    fn unknown_test(self: &Arc<Self>, fact: Option<&Fact>) -> TestDefinition {
        let owner = fact.map(|it| self.slice(it.parent)).filter(|owner| !owner.is_empty());
        TestDefinition {
            source: Arc::clone(self),
            framework: Framework::Unknown,
            suites: Vec::from_iter(owner.map(str::to_owned)),
            name: fact.map_or("", |it| self.slice(it.name)).to_owned(),
            span: fact.map_or(Span::default(), |it| it.span),
            extent: fact.map_or(Span::new(0, self.text().len()), |it| it.extent),
            is_disabled: false,
            origin: None,
        }
    }
}
