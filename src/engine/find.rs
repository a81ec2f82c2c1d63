//! Evaluates finders and tests.

use std::ops::Range;

use super::frame::Frame;
use super::item::{Base, Flow, GO_ON, Item, Items, STOP, Visit, first};
use crate::code::Source;
use crate::diagnostic::Outcome;
use crate::document::{Document, NodeId, NodeKind};
use crate::needs::Need;
use crate::rule::program::{Binding, Equality, Finder, Test};
use crate::rule::sieve::Sieve;
use crate::text::Span;
use crate::vocabulary::Object;
use crate::vocabulary::claims::SYMBOL;
use crate::vocabulary::code::{FACT, SOURCE};
use crate::vocabulary::markup::{DOCUMENT, NODE, markup_of};
use crate::vocabulary::needs::NEED;

impl<'a> Frame<'_, 'a> {
    pub fn find(self, finder: &'a Finder, visit: Visit<'_, 'a>) -> Flow {
        match finder {
            Finder::Read(expression) => self.read(expression, visit),
            Finder::Values(templates) => self.values(templates, visit),
            Finder::Union(finders) => finders.iter().try_for_each(|finder| self.find(finder, visit)),
            Finder::FirstOf(finders) => {
                let mut is_empty = true;
                for finder in finders {
                    self.find(finder, &mut |item| {
                        is_empty = false;
                        visit(item)
                    })?;
                    if !is_empty {
                        break;
                    }
                }
                GO_ON
            }
            Finder::In(containers, each) => self.find(containers, &mut |it| self.of_candidate(&it).find(each, visit)),
            Finder::Search { containers, needle, probe } => self.search(containers, needle, &mut |item| {
                probe.record(true);
                visit(item)
            }),
            Finder::Nodes(kinds, sieve) => {
                self.item.object().and_then(|object| nodes(object, kinds, sieve.as_ref(), visit)).unwrap_or(GO_ON)
            }
            Finder::Facts(kinds) => Region::of(self.item)
                .map_or(GO_ON, |region| region.positions(kinds).try_for_each(|at| visit(region.fact(at)))),
            Finder::Glob(files, globs, probe) => self.find(files, &mut |file| {
                if probe.record(source(&file).is_some_and(|source| globs.is_match(&source.path))) {
                    visit(file)
                } else {
                    GO_ON
                }
            }),
            Finder::Results(rules) => rules.iter().try_for_each(|&rule| self.results(rule, visit)),
            Finder::Select(selection) => self.select(selection, visit),
            Finder::Where(inner, test) => self.find(inner, &mut |item| {
                if self.of_candidate(&item).holds(test, &mut None) { visit(item) } else { GO_ON }
            }),
            Finder::Set(inner, bindings) => self.find(inner, &mut |mut item| {
                Frame { outer: Some(self.item), ..self }.set(&mut item, bindings);
                visit(item)
            }),
            Finder::Limit(inner, limit) => {
                let limit = first(|visit| self.values(limit, visit)).and_then(|limit| limit.text().parse().ok());
                let (mut left, mut flow) = (limit.unwrap_or(usize::MAX), GO_ON);
                if left > 0 {
                    let _ = self.find(inner, &mut |item| {
                        (left, flow) = (left - 1, visit(item));
                        if left == 0 { STOP } else { flow }
                    });
                }
                flow
            }
            Finder::Cached(slot, inner) => {
                self.run().cached[*slot].get_or_init(|| Items::gather(|visit| self.find(inner, visit))).visit(visit)
            }
        }
    }

    /// Adds fields to `item`. Each sees those before it.
    pub fn set(self, item: &mut Item<'a>, bindings: &'a [Binding]) {
        for (name, finder) in bindings {
            let values = Items::gather(|visit| Frame { item, ..self }.find(finder, visit));
            item.bind(name, values);
        }
    }

    /// `found` is left as the item of the last `has` that held.
    pub fn holds(self, test: &'a Test, found: &mut Option<Item<'a>>) -> bool {
        let frame = Frame { found: found.as_ref().or(self.found), ..self };
        match test {
            Test::Is(equality) => frame.field_is(equality, |value| {
                let text = value.text();
                frame.values(&equality.values, &mut |wanted| stop_if(wanted.text() == text)).is_break()
            }),
            Test::Matches(field, pattern, probe) => {
                probe.record(frame.read(field, &mut |value| stop_if(frame.is_match(pattern, &value))).is_break())
            }
            Test::Count(terms, orderings) => {
                let term = |(sign, term): &'a (i64, _)| {
                    let (mut count, mut number) = (0, None);
                    let _ = frame.read(term, &mut |item| {
                        count += 1;
                        number = if let (1, Base::Number(number)) = (count, item.base) { Some(number) } else { None };
                        GO_ON
                    });
                    sign.saturating_mul(number.unwrap_or(count))
                };
                orderings.contains(&terms.iter().map(term).fold(0, i64::saturating_add).cmp(&0))
            }
            Test::Has(finder) => {
                let hit =
                    first(|visit| frame.find(finder, &mut |item| if item.is_truthy() { visit(item) } else { GO_ON }));
                hit.map(|hit| *found = Some(hit)).is_some()
            }
            Test::Any(tests) => tests.iter().any(|test| self.holds(test, found)),
            Test::All(tests) => tests.iter().all(|test| self.holds(test, found)),
            Test::Not(test) => !frame.holds(test, &mut None),
        }
    }

    /// Whether the field has one of the wanted values.
    pub fn equals(self, equality: &'a Equality, wanted: &[Item<'a>]) -> bool {
        self.field_is(equality, |value| {
            let text = value.text();
            wanted.iter().any(|wanted| wanted.text() == text)
        })
    }

    fn field_is(self, equality: &'a Equality, is_wanted: impl Fn(&Item<'a>) -> bool) -> bool {
        equality.probe.record(self.read(&equality.field, &mut |value| stop_if(is_wanted(&value))).is_break())
    }

    fn results(self, rule: usize, visit: Visit<'_, 'a>) -> Flow {
        let evaluation = self.subject.evaluate(rule, true);
        evaluation.decisions.iter().filter(|_| !evaluation.is_of_subject).try_for_each(|decision| {
            let outcome = match decision.outcome {
                Outcome::Pass => "pass",
                Outcome::Fail => "fail",
                Outcome::Skip => "skip",
            };
            let mut item = decision.item.clone();
            item.bind("outcome", Items::One(Item::of_text(outcome)));
            visit(item)
        })
    }
}

fn stop_if(done: bool) -> Flow {
    if done { STOP } else { GO_ON }
}

pub fn source<'a>(item: &Item<'a>) -> Option<&'a Source> {
    item.object().filter(|object| object.kind.is(&SOURCE))?.data()
}

/// A file or one symbol of it, as a place to look for facts.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    source: &'a Source,
    extent: Option<Span>,
}

impl<'a> Region<'a> {
    pub fn of(item: &Item<'a>) -> Option<Self> {
        let object = item.object().filter(|object| object.kind.is(&SOURCE) || object.kind.is(&SYMBOL))?;
        let source = object.data::<Source>()?;
        Some(Self { source, extent: object.kind.is(&SYMBOL).then(|| source.extent_of(object.index)) })
    }

    pub fn fact(self, position: usize) -> Item<'a> {
        Object::part(&FACT, self.source, position as u32).into()
    }

    pub fn range(self, kind: u8) -> Range<usize> {
        self.extent.map_or_else(|| self.source.facts_of_kind(kind), |it| self.source.parsed().range_within(kind, it))
    }

    pub fn positions(self, kinds: &[u8]) -> impl Iterator<Item = usize> {
        kinds.iter().flat_map(move |&kind| self.range(kind))
    }
}

fn nodes<'a>(container: Object<'a>, kinds: &[NodeKind], sieve: Option<&Sieve>, visit: Visit<'_, 'a>) -> Option<Flow> {
    let mut visit_all = |document: &'a Document, ids: &mut dyn Iterator<Item = NodeId>| {
        let tree = &document.tree;
        let mut wanted =
            ids.filter(|&id| kinds.contains(&tree.node(id).kind) && sieve.is_none_or(|it| it.lets_through(tree, id)));
        Some(wanted.try_for_each(|id| visit(Object::part(&NODE, document, id).into())))
    };
    if container.kind.is(&NEED) {
        let body = container.data::<Need>()?.body.as_ref()?;
        visit_all(&body.document, &mut body.nodes())
    } else if container.kind.is(&NODE) {
        let document = container.data::<Document>()?;
        visit_all(document, &mut (container.index + 1..document.tree.node(container.index).end))
    } else if container.kind.is(&DOCUMENT) {
        let document = container.data::<Document>()?;
        let markup = markup_of(container);
        let of_kind = |&kind: &NodeKind| {
            document.tree.of_kind(kind).filter(move |&id| markup.is_none_or(|it| document.tree.node(id).markup == it))
        };
        if let [kind] = kinds {
            return visit_all(document, &mut of_kind(kind));
        }
        let mut ids: Vec<NodeId> = kinds.iter().flat_map(of_kind).collect();
        ids.sort();
        visit_all(document, &mut ids.into_iter())
    } else {
        None
    }
}
