//! What the page's script draws. Things refer to each other by their positions in these lists.
//!
//! `script/types.d.ts` describes the same data for the script.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::coverage::{self, SourceFile};
use super::excerpt::{self, Excerpt};
use super::facets::{FACETS, Facet};
use super::need::{NeedData, NeedSources};
use crate::diagnostic::{Diagnostic, Related, Severity};
use crate::needs::{Need, NeedIndex, NeedTest, TestResult};
use crate::operations::check::Checked;
use crate::text::{Place, Span};

#[derive(Serialize)]
pub struct Data<'a> {
    facets: &'static [Facet],
    pub axes: Vec<AxisData<'a>>,
    pub needs: Vec<NeedData<'a>>,
    findings: Vec<FindingData<'a>>,
    tests: Vec<TestData<'a>>,
    sources: Vec<SourceFile<'a>>,
    excerpts: Vec<Excerpt<'a>>,
}

#[derive(Serialize)]
pub struct AxisData<'a> {
    pub name: &'a str,
    pub summary: &'a str,
    pub rule: &'a str,
    /// The highest score, if it gives scores.
    scale: Option<u8>,
}

/// An excerpt, and what to say about it.
#[derive(Serialize)]
pub struct Shown<'a>(usize, &'a str);

#[derive(Serialize)]
struct FindingData<'a> {
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    help: Option<&'a str>,
    need: Option<usize>,
    excerpt: usize,
    related: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct TestData<'a> {
    name: &'a str,
    location: String,
    result: &'static str,
    partial: bool,
    cases: usize,
    message: Option<&'a str>,
}

/// Each place and each test once, however many needs point at it.
#[derive(Default)]
pub struct Shared<'a> {
    places: IndexMap<(&'a str, Span), &'a Place, FxBuildHasher>,
    tests: IndexMap<(&'a str, Span, TestResult, bool, usize), &'a NeedTest, FxBuildHasher>,
}

impl<'a> Shared<'a> {
    pub fn place(&mut self, place: &'a Place) -> usize {
        self.places.insert_full((place.path(), place.span), place).0
    }

    pub fn related(&mut self, related: &'a [Related]) -> Vec<Shown<'a>> {
        related.iter().map(|related| Shown(self.place(&related.place), &related.message)).collect()
    }

    pub fn test(&mut self, test: &'a NeedTest) -> usize {
        self.tests.insert_full((&test.name, test.place.span, test.result, test.is_partial, test.cases.len()), test).0
    }
}

impl<'a> Data<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        let (axes, owners, mut shared) = (axes(checked), owners(checked), Shared::default());
        let mut by_need = vec![Vec::new(); checked.needs.len()];
        let mut findings = Vec::new();
        for (diagnostic, need) in checked.diagnostics.iter().zip(owners) {
            need.into_iter().for_each(|need| by_need[need].push(diagnostic));
            findings.push(FindingData::new(diagnostic, need, &mut shared));
        }

        let sources = NeedSources {
            checked,
            axes: &axes,
            positions: checked.needs.iter().copied().zip(0..).collect(),
            groundings: checked.groundings.iter().map(|it| ((it.project, it.need as NeedIndex), it)).collect(),
        };
        let needs =
            checked.needs.iter().zip(by_need).map(|(&need, own)| sources.need(need, &own, &mut shared)).collect();

        let tests = shared.tests.into_values().map(TestData::new).collect();
        let excerpts = excerpt::all(Vec::from_iter(shared.places.into_values()), &checked.corpus.workspace.files);
        Self { facets: &FACETS, axes, needs, findings, tests, sources: coverage::of(checked), excerpts }
    }
}

/// For each finding, the position of the need that it is about. Of several with its ID, that is the nearest.
fn owners(checked: &Checked) -> Vec<Option<usize>> {
    let mut by_id = FxHashMap::<&str, Vec<(usize, &Need)>>::default();
    for (position, &(project, index)) in checked.needs.iter().enumerate() {
        let need = checked.corpus.projects[project].needs.get(index);
        by_id.entry(&need.id).or_default().push((position, need));
    }
    let owner = |finding: &Diagnostic| {
        let distance = |(_, need): &&(usize, &Need)| {
            (need.place.path() != finding.place.path(), !need.place.span.contains(finding.place.span))
        };
        Some(by_id.get(finding.need_id.as_deref()?)?.iter().min_by_key(distance)?.0)
    };
    checked.diagnostics.iter().map(owner).collect()
}

fn axes(checked: &Checked) -> Vec<AxisData<'_>> {
    let rules = checked.rules.profile.iter().flat_map(|profile| &profile.axes).map(|&at| &checked.rules.rules[at]);
    let axes = rules.map(|rule| {
        let steps = rule.program().into_iter().flat_map(|program| program.given.iter().chain(&program.steps));
        AxisData {
            name: &rule.name,
            summary: rule.summary(),
            rule: &rule.id,
            scale: steps.filter_map(|it| it.score).max(),
        }
    });
    if checked.with_findings().is_empty() { Vec::new() } else { axes.collect() }
}

impl<'a> FindingData<'a> {
    fn new(diagnostic: &'a Diagnostic, need: Option<usize>, shared: &mut Shared<'a>) -> Self {
        Self {
            rule: &diagnostic.rule,
            severity: diagnostic.severity,
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            need,
            excerpt: shared.place(&diagnostic.place),
            related: shared.related(&diagnostic.related),
        }
    }
}

impl<'a> TestData<'a> {
    fn new(test: &'a NeedTest) -> Self {
        Self {
            name: &test.name,
            location: test.place.path_and_line(),
            result: test.result.name(),
            partial: test.is_partial,
            cases: test.cases.len(),
            message: test.deciding_case().and_then(|case| case.message.as_deref()),
        }
    }
}
