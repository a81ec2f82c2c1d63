//! All that the page shows of one need.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::data::{AxisData, Shared, Shown};
use super::excerpt::Excerpt;
use super::review::ReviewData;
use crate::claims::{ClaimVerdict, JudgedClaim, NeedVerdict};
use crate::diagnostic::{Diagnostic, Outcome, Severity};
use crate::engine::{AxisVerdict, Grounding};
use crate::needs::{NeedIndex, Reference, TestResult};
use crate::operations::check::Checked;
use crate::operations::matrix::MatrixRow;
use crate::text::named_enum;

#[derive(Serialize)]
pub struct NeedData<'a> {
    id: &'a str,
    kind: &'a str,
    title: &'a str,
    status: Option<&'a str>,
    /// Its value for each of the facets.
    pub facets: BTreeMap<&'static str, &'static str>,
    text: Excerpt<'a>,
    parents: Vec<String>,
    links: Vec<Link<'a>>,
    code: Vec<String>,
    /// The files that it is tied to.
    files: BTreeSet<&'a str>,
    tests: Vec<usize>,
    claims: Vec<ClaimData<'a>>,
    /// Empty when the need has no findings object.
    pub axes: Vec<AxisVerdictData<'a>>,
    review: Option<ReviewData<'a>>,
    notes: Vec<&'a str>,
}

named_enum! {
    /// How an axis ended. A failure has the severity of its finding, so that a row agrees with the overview.
    pub enum AxisState {
        Pass = "pass",
        Error = "error",
        Warning = "warning",
        /// It failed, but its finding is only an info, is off, or is suppressed.
        Advice = "advice",
        Skip = "skip",
    }
}

#[derive(Serialize)]
pub struct AxisVerdictData<'a> {
    pub state: &'static str,
    message: &'a str,
    // There is one of these for each axis of each need, and most have none of the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    code: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct ClaimData<'a> {
    verdict: &'static str,
    kind: &'a str,
    /// The requirement's words.
    text: &'a str,
    negated: bool,
    reason: &'a str,
    /// The excerpt of the closest evidence.
    evidence: Option<usize>,
}

#[derive(Serialize)]
struct Link<'a> {
    option: &'a str,
    id: &'a str,
    /// `None` when the target is not in this report.
    need: Option<usize>,
    dead: bool,
}

/// What the data of the needs is made from. A need is known by the positions of its project and of itself.
pub struct NeedSources<'a, 'axes> {
    pub checked: &'a Checked,
    pub axes: &'axes [AxisData<'a>],
    /// Where each need stands in the report.
    pub positions: FxHashMap<(usize, NeedIndex), usize>,
    pub groundings: FxHashMap<(usize, NeedIndex), &'a Grounding>,
}

impl<'a> NeedSources<'a, '_> {
    /// `findings` are the need's own, sorted by place.
    pub fn need(
        &self,
        position: (usize, NeedIndex),
        findings: &[&Diagnostic],
        shared: &mut Shared<'a>,
    ) -> NeedData<'a> {
        let (corpus, grounding) = (&self.checked.corpus, self.groundings.get(&position).copied());
        let reviews = &self.checked.reviews;
        let row = MatrixRow::new(corpus, reviews, position, grounding.map_or(NeedVerdict::Untied, |it| it.verdict));
        let need = row.need_in(corpus);
        let facets = BTreeMap::from([
            ("worst", findings.iter().map(|it| it.severity).min().map_or("none", Severity::name)),
            ("code", if row.code.is_empty() { "none" } else { "implemented" }),
            ("grounding", row.grounding.name()),
            ("tests", need.test_result().map_or("none", TestResult::name)),
            ("verified", need.verified().name()),
            ("review", row.review.name()),
        ]);
        let link = |link: &'a Reference| Link {
            option: &link.option,
            id: link.name(),
            need: link.target.and_then(|target| self.positions.get(&(row.project, target)).copied()),
            dead: link.is_rejected(),
        };
        let marks = findings.iter().map(|it| &it.place).filter(|place| place.path() == need.place.path());
        let claims = grounding.into_iter().flat_map(Grounding::claims).filter(|it| !it.reason.is_empty());
        let verdicts = grounding.into_iter().flat_map(|it| &it.verdicts).zip(self.axes);
        NeedData {
            id: &need.id,
            kind: &need.type_name,
            title: &need.title,
            status: need.value("status"),
            facets,
            text: Excerpt::whole(&need.place, &Vec::from_iter(marks.map(|place| place.span))),
            links: need.links.iter().map(link).collect(),
            files: need.ties().map(|tie| tie.source.path.as_str()).collect(),
            tests: need.tests.iter().map(|test| shared.test(test)).collect(),
            claims: claims.map(|claim| ClaimData::new(claim, shared)).collect(),
            axes: verdicts.map(|(verdict, axis)| AxisVerdictData::new(verdict, axis, findings, shared)).collect(),
            review: reviews.by_need.get(&(row.project, row.need as usize)).and_then(ReviewData::new),
            notes: grounding.iter().flat_map(|it| &it.notes).map(|note| &*note.message).collect(),
            parents: row.parents,
            code: row.code,
        }
    }
}

impl<'a> ClaimData<'a> {
    fn new(claim: &'a JudgedClaim, shared: &mut Shared<'a>) -> Self {
        let evidence = claim.evidence.first().filter(|_| claim.verdict != ClaimVerdict::Unconfirmed);
        Self {
            verdict: claim.verdict.name(),
            kind: &claim.reads.kind,
            text: &claim.text,
            negated: claim.negated,
            reason: &claim.reason,
            evidence: evidence.map(|it| shared.place(&it.place)),
        }
    }
}

impl<'a> AxisVerdictData<'a> {
    fn new(verdict: &'a AxisVerdict, axis: &AxisData, findings: &[&Diagnostic], shared: &mut Shared<'a>) -> Self {
        let severity = findings.iter().filter(|it| *it.rule == *axis.rule).map(|it| it.severity).min();
        let state = match (severity, verdict.outcome) {
            (Some(Severity::Error), _) => AxisState::Error,
            (Some(Severity::Warning), _) => AxisState::Warning,
            (_, Outcome::Fail) => AxisState::Advice,
            (_, Outcome::Pass) => AxisState::Pass,
            (_, Outcome::Skip) => AxisState::Skip,
        };
        let (message, code) = (&*verdict.message, shared.related(verdict.code()));
        Self { state: state.name(), message, score: verdict.score, action: verdict.action(), code }
    }
}
