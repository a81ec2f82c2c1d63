//! Which tests a marker speaks for.

use std::sync::Arc;

use super::{Framework, TestDefinition};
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
        let is_first = |extent: Span| tests.iter().all(|test| test.extent.start >= extent.start);
        // Before the first test, a comment that a blank line sets apart is the heading of its suite or file.
        let is_marked = |extent: Span| self.is_in_or_above(offset, extent, is_first(extent));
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

    /// Whether `offset` lies in a definition, behind it on its last line, or in the comments that lead to it.
    pub(in crate::code) fn is_in_or_above(&self, offset: u32, extent: Span, must_touch: bool) -> bool {
        let (offset, start, end) = (offset as usize, extent.start as usize, extent.end as usize);
        if offset >= start {
            return offset < end || !self.text()[end..offset].contains(['\n', '\r']);
        }
        let code = self.code();
        let line_start = code[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let is_attribute = |line: &str| line.trim().is_empty() || line.trim_start().starts_with("#[");
        let is_set_apart = || {
            let lead = self.text()[offset..start].replace("\r\n", "\n");
            lead.split_inclusive(['\n', '\r']).any(|line| line.ends_with(['\n', '\r']) && line.trim().is_empty())
        };
        // A docstring, or a `//!` comment, describes what is around it.
        let is_inner = || {
            self.fact_around(FactKind::Docstring, offset as u32).is_some()
                || self.text()[line_start..].trim_start().starts_with("//!")
        };
        code[line_start..start].split(['\n', '\r']).all(is_attribute) && !is_inner() && !(must_touch && is_set_apart())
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
