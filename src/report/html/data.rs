//! What the page's script draws. Things refer to each other by their positions in these lists.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::Serialize;

use super::coverage::{self, SourceFile};
use super::excerpt::Excerpt;
use crate::claims::{ClaimVerdict, JudgedClaim, NeedVerdict};
use crate::diagnostic::{Diagnostic, Outcome, Related, Severity};
use crate::engine::Grounding;
use crate::needs::{NeedIndex, Reference};
use crate::operations::check::Checked;
use crate::text::{Place, Span};

#[derive(Serialize)]
pub struct Data<'a> {
    pub axes: Vec<AxisData<'a>>,
    needs: Vec<NeedData<'a>>,
    findings: Vec<FindingData<'a>>,
    sources: Vec<SourceFile<'a>>,
    excerpts: Vec<Excerpt<'a>>,
}

#[derive(Serialize)]
pub struct AxisData<'a> {
    pub name: &'a str,
    pub summary: &'a str,
    #[serde(skip)]
    rule: &'a str,
}

#[derive(Serialize)]
struct NeedData<'a> {
    id: &'a str,
    kind: &'a str,
    title: &'a str,
    text: Excerpt<'a>,
    cites: Vec<&'a str>,
    status: &'static str,
    claims: Vec<ClaimData<'a>>,
    /// Empty when the need has no findings object.
    verdicts: Vec<VerdictData<'a>>,
    notes: Vec<&'a str>,
    links: Vec<Link<'a>>,
    findings: Vec<usize>,
}

/// A list rather than an object, since there is one for each axis of each requirement: the outcome, the score, the
/// evidence, the action and the code.
#[derive(Serialize)]
struct VerdictData<'a>(&'static str, Option<u8>, &'a str, Option<&'a str>, Vec<Shown<'a>>);

/// The verdict, the kind, the requirement's words, the reason, and the excerpt of the closest evidence.
#[derive(Serialize)]
struct ClaimData<'a>(&'static str, &'a str, &'a str, &'a str, Option<usize>);

/// An excerpt, and what to say about it.
#[derive(Serialize)]
struct Shown<'a>(usize, &'a str);

#[derive(Serialize)]
struct Link<'a> {
    option: &'a str,
    id: &'a str,
    /// `None` when the target is not in this report.
    need: Option<usize>,
    dead: bool,
}

#[derive(Serialize)]
struct FindingData<'a> {
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    help: Option<&'a str>,
    excerpt: usize,
    related: Vec<Shown<'a>>,
}

/// Each place once, however many requirements point at it.
#[derive(Default)]
struct Places<'a>(IndexMap<(&'a str, Span), &'a Place, FxBuildHasher>);

impl<'a> Places<'a> {
    fn add(&mut self, place: &'a Place) -> usize {
        self.0.insert_full((place.path(), place.span), place).0
    }

    fn add_related(&mut self, related: &'a [Related]) -> Vec<Shown<'a>> {
        related.iter().map(|related| Shown(self.add(&related.place), &related.message)).collect()
    }
}

impl<'a> Data<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        let axes = axes(checked);
        let mut places = Places::default();

        // The faults of an axis are told by the verdicts; the rest are findings.
        let mut findings = Vec::new();
        let mut by_need = FxHashMap::<(&str, &str), Vec<(Span, Option<usize>)>>::default();
        let with_axes: FxHashSet<&str> =
            checked.with_findings().into_iter().map(|it| checked.need(it).id.as_str()).collect();
        for diagnostic in &checked.diagnostics {
            let has_axes = diagnostic.need_id.as_deref().is_some_and(|id| with_axes.contains(id));
            let is_finding = !has_axes || !axes.iter().any(|axis| *axis.rule == *diagnostic.rule);
            if let Some(id) = &diagnostic.need_id {
                let fault = (diagnostic.place.span, is_finding.then_some(findings.len()));
                by_need.entry((diagnostic.place.path(), id)).or_default().push(fault);
            }
            if is_finding {
                findings.push(FindingData::new(diagnostic, &mut places));
            }
        }

        let positions: FxHashMap<_, usize> = checked.needs.iter().copied().zip(0..).collect();
        let groundings: FxHashMap<_, &Grounding> =
            checked.groundings.iter().map(|it| ((it.project, it.need as NeedIndex), it)).collect();
        let need = |&(project, index): &(usize, NeedIndex)| {
            let need = checked.corpus.projects[project].needs.get(index);
            let grounding = groundings.get(&(project, index));
            let faults = by_need.get(&(need.place.path(), need.id.as_str())).map_or(&[][..], Vec::as_slice);
            let link = |link: &'a Reference| Link {
                option: &link.option,
                id: link.name(),
                need: link.target.and_then(|target| positions.get(&(project, target)).copied()),
                dead: link.is_rejected(),
            };
            NeedData {
                id: &need.id,
                kind: &need.type_name,
                title: &need.title,
                text: Excerpt::whole(&need.place, &Vec::from_iter(faults.iter().map(|(span, _)| *span))),
                cites: need.ties().map(|tie| tie.source.path.as_str()).collect(),
                status: grounding.map_or(NeedVerdict::Untied, |it| it.verdict).name(),
                claims: (grounding.into_iter().flat_map(|it| it.claims()).filter(|it| !it.reason.is_empty()))
                    .map(|it| ClaimData::new(it, &mut places))
                    .collect(),
                verdicts: grounding
                    .iter()
                    .flat_map(|it| &it.verdicts)
                    .map(|it| VerdictData::new(it, &mut places))
                    .collect(),
                notes: grounding.iter().flat_map(|grounding| &grounding.notes).map(|note| &*note.message).collect(),
                links: need.links.iter().map(link).collect(),
                findings: faults.iter().filter_map(|(_, finding)| *finding).collect(),
            }
        };
        let needs = checked.needs.iter().map(need).collect();

        let excerpts = Vec::from_iter(places.0.into_values()).into_par_iter().map(Excerpt::around).collect();
        Self { axes, needs, findings, sources: coverage::of(checked), excerpts }
    }
}

fn axes(checked: &Checked) -> Vec<AxisData<'_>> {
    let rules = checked.rules.profile.iter().flat_map(|profile| &profile.axes).map(|&at| &checked.rules.rules[at]);
    let axes = rules.map(|rule| AxisData { name: &rule.name, summary: &rule.summary, rule: &rule.id });
    if checked.with_findings().is_empty() { Vec::new() } else { axes.collect() }
}

impl<'a> ClaimData<'a> {
    fn new(claim: &'a JudgedClaim, places: &mut Places<'a>) -> Self {
        let evidence = claim.evidence.first().filter(|_| claim.verdict != ClaimVerdict::Unconfirmed);
        Self(
            claim.verdict.name(),
            &claim.reads.kind,
            &claim.text,
            &claim.reason,
            evidence.map(|it| places.add(&it.place)),
        )
    }
}

impl<'a> VerdictData<'a> {
    fn new(verdict: &'a crate::engine::AxisVerdict, places: &mut Places<'a>) -> Self {
        let outcome = match verdict.outcome {
            Outcome::Pass => "pass",
            Outcome::Fail => "fail",
            Outcome::Skip => "skip",
        };
        Self(outcome, verdict.score, &verdict.message, verdict.action(), places.add_related(verdict.code()))
    }
}

impl<'a> FindingData<'a> {
    fn new(diagnostic: &'a Diagnostic, places: &mut Places<'a>) -> Self {
        Self {
            rule: &diagnostic.rule,
            severity: diagnostic.severity,
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            excerpt: places.add(&diagnostic.place),
            related: places.add_related(&diagnostic.related),
        }
    }
}
