//! From failed decisions to the diagnostics of a run.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::decide::{Decision, Evaluation};
use super::frame::Subject;
use super::item::{Base, Item, first, passage};
use crate::claims::loss::Loss;
use crate::diagnostic::{Diagnostic, Fix};
use crate::document::{Document, NodeKind};
use crate::needs::Need;
use crate::review::ReviewFault;
use crate::rule::RuleSet;
use crate::text::{Place, Span};
use crate::vocabulary::Mapping;
use crate::vocabulary::claims::LOSS;
use crate::vocabulary::markup::NODE;
use crate::vocabulary::needs::NEED;
use crate::vocabulary::reviews::REVIEW_FAULT;

/// A diagnostic that may still have to yield to another.
pub struct Finding {
    pub rule: usize,
    /// The paragraph around it, or else its lines.
    block: Span,
    pub diagnostic: Diagnostic,
}

pub fn need<'a>(item: &Item<'a>) -> Option<&'a Need> {
    item.object().filter(|object| object.kind.is(&NEED))?.data()
}

/// The ID of the need that a subject is, or is about.
fn need_id(item: &Item) -> Option<String> {
    match item.object()? {
        object if object.kind.is(&LOSS) => Some(object.data::<Loss>()?.need_id.clone()),
        object if object.kind.is(&REVIEW_FAULT) => object.data::<ReviewFault>()?.need_id.clone(),
        _ => Some(need(item)?.id.clone()),
    }
}

impl Finding {
    pub fn new<'a>(
        subject: &Subject<'_, 'a>,
        rule: usize,
        evaluation: &Evaluation<'a>,
        decision: &Decision<'a>,
        is_requested: bool,
    ) -> Self {
        let (entry, step, frame) = (&subject.run.rules.rules[rule], decision.step, evaluation.frame(subject, decision));
        let pointed_at = step.at.as_ref().and_then(|at| first(|visit| frame.find(at, visit)));
        let marked = pointed_at.as_ref().unwrap_or(&decision.item);
        let exact = marked.place();
        // A fix replaces what is underlined, so it is safe only if that is just the marked text.
        let fix = step.fix.as_ref().zip(exact.as_ref()).filter(|(_, place)| is_fixable(marked, place));
        let fix =
            fix.map(|(fix, place)| Fix { span: place.span, replacement: frame.render(std::slice::from_ref(fix)) });
        let place = (exact.or_else(|| decision.item.place()).or_else(|| subject.item.place()))
            .unwrap_or_else(|| Place::unread("."));
        let optional = |message| Some(frame.render(message)).filter(|text| !text.is_empty());
        let diagnostic = Diagnostic {
            rule: Arc::clone(&entry.id),
            severity: step.severity.filter(|_| !entry.severity_is_configured).unwrap_or(entry.severity),
            need_id: need_id(&subject.item),
            message: frame.render(&step.message),
            label: optional(&step.label),
            help: optional(&step.help),
            related: frame.related(step),
            fix,
            is_withheld: (decision.on_request || entry.is_on_request) && !is_requested,
            place,
        };
        Self { rule, block: paragraph(marked).unwrap_or_else(|| lines(&diagnostic.place)), diagnostic }
    }
}

fn is_fixable(marked: &Item, place: &Place) -> bool {
    let (Base::Object(object) | Base::Match(object, _)) = marked.base else { return false };
    let (tree, node) = match (&marked.base, passage(object).mapping) {
        (_, Mapping::Pool(tree, node, _)) => (tree, node),
        (Base::Match(_, span), Mapping::Body(body)) if marked.text().contains(place.text()) => {
            (&body.document.tree, body.block_at(span.start).unwrap_or(body.node))
        }
        (Base::Match(..), Mapping::Body(_) | Mapping::Whole) => return false,
        _ => return true,
    };
    // In the file, a line break inside a node also has the next line's indentation.
    let spans_lines = marked.object().is_none() && place.text().contains(['\n', '\r']);
    // An edit in a cell would move the table's border.
    !spans_lines && !tree.is_substituted(node) && !tree.ancestors(node).any(|id| tree.node(id).kind == NodeKind::Cell)
}

fn paragraph(item: &Item) -> Option<Span> {
    let (Base::Object(object) | Base::Match(object, _)) = item.base else { return None };
    let tree = &Some(object).filter(|object| object.kind.is(&NODE))?.data::<Document>()?.tree;
    let node = tree.node(object.index);
    let is_text_block =
        |node: &&crate::document::Node| matches!(node.kind, NodeKind::Paragraph | NodeKind::Title | NodeKind::Term);
    [node, tree.node(node.parent)].into_iter().find(is_text_block).map(|block| block.span)
}

fn lines(place: &Place) -> Span {
    let line = |offset| place.file.line_span(place.file.line(offset));
    Span { start: line(place.span.start).start, end: line(place.span.end).end.max(place.span.end) }
}

/// Finds the innermost of many spans around a position.
#[derive(Default)]
struct NeedNesting<T> {
    /// Sorted by start; each with the furthest end so far, which bounds the search.
    spans: Vec<(Span, u32, T)>,
}

impl<T> NeedNesting<T> {
    fn by_key<K: Eq + std::hash::Hash>(all: impl Iterator<Item = (K, Span, T)>) -> FxHashMap<K, Self> {
        let mut nests = FxHashMap::<K, Self>::default();
        all.for_each(|(key, span, value)| {
            nests.entry(key).or_insert(Self { spans: Vec::new() }).spans.push((span, 0, value))
        });
        for nest in nests.values_mut() {
            nest.spans.sort_by_key(|(span, ..)| span.start);
            let mut furthest = 0;
            for (span, reach, _) in &mut nest.spans {
                furthest = span.end.max(furthest);
                *reach = furthest;
            }
        }
        nests
    }

    fn touching(&self, wanted: Span) -> Option<&T> {
        let earlier = &self.spans[..self.spans.partition_point(|(span, ..)| span.start <= wanted.end)];
        let mut in_reach = earlier.iter().rev().take_while(|(_, reach, _)| *reach >= wanted.start);
        in_reach.find(|(span, ..)| span.end >= wanted.start).map(|(.., value)| value)
    }
}

/// Names the need around each finding that has none yet.
pub fn name_needs(findings: &mut [Finding], needs: &[Need]) {
    if findings.iter().all(|finding| finding.diagnostic.need_id.is_some()) {
        return;
    }
    let by_file = NeedNesting::by_key(needs.iter().map(|need| (need.place.path(), need.place.span, need)));
    for Finding { diagnostic, .. } in findings.iter_mut().filter(|finding| finding.diagnostic.need_id.is_none()) {
        let start = Span { end: diagnostic.place.span.start, ..diagnostic.place.span };
        diagnostic.need_id =
            by_file.get(diagnostic.place.path()).and_then(|nest| nest.touching(start)).map(|need| need.id.to_string());
    }
}

/// Drops the findings that yield and the repeats, and sorts the rest.
pub fn settle(findings: Vec<Finding>, rules: &RuleSet) -> Vec<Diagnostic> {
    let stronger = |finding: &Finding| rules.rules[finding.rule].program().map_or(&[][..], |it| &it.yields_to);
    let mut stays = vec![true; findings.len()];
    if findings.iter().any(|finding| !stronger(finding).is_empty()) {
        let blocks =
            NeedNesting::by_key(findings.iter().map(|it| ((it.rule, it.diagnostic.place.path()), it.block, ())));
        for (finding, stays) in findings.iter().zip(&mut stays) {
            let reports_here =
                |&rule: &usize| blocks.get(&(rule, finding.diagnostic.place.path()))?.touching(finding.block);
            *stays = stronger(finding).iter().find_map(reports_here).is_none();
        }
    }
    let mut diagnostics: Vec<_> =
        findings.into_iter().zip(stays).filter(|(_, stays)| *stays).map(|(it, _)| it.diagnostic).collect();
    diagnostics.par_sort_by(|a, b| order(a).cmp(&order(b)));
    diagnostics.dedup_by(|a, b| order(a) == order(b));
    diagnostics
}

fn order(it: &Diagnostic) -> impl Ord {
    (it.place.path(), it.place.span.start, &it.rule, it.place.span.end, &it.message, &it.need_id)
}
