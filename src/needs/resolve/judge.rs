//! The one table that gives every reference its verdict.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::needs::filter::{Doubt, Filter, FilterNames};
use crate::needs::{Need, NeedIndex, Needs, Reference, ReferenceIssue, ReferenceOrigin, ReferenceStatus, id};

#[derive(Clone, Copy)]
struct Judgement {
    verdict: ReferenceStatus,
    flaw: Option<ReferenceIssue>,
    target: Option<NeedIndex>,
}

/// Parsed conditions by their text: a project repeats a few.
type Conditions<'a> = FxHashMap<&'a str, Result<Filter, Doubt>>;

impl Judgement {
    fn write_to(self, reference: &mut Reference) {
        (reference.verdict, reference.flaw, reference.target) = (self.verdict, self.flaw, self.target);
    }
}

impl Needs {
    /// Judges a reference that is not yet in a document.
    pub fn judge(&self, reference: &mut Reference) {
        self.judgement(reference, &mut Conditions::default()).write_to(reference);
    }

    pub(super) fn judge_all(&mut self) {
        let misfits = self.borrowed.iter().filter(|need| self.scheme.complaint(&need.id).is_some());
        self.unseen.exempt_families = misfits.filter_map(|need| id::family(&need.id)).map(str::to_owned).collect();
        let references: Vec<&Reference> = self.all().flat_map(|need| &need.links).chain(&self.mentions).collect();
        let judgements: Vec<Judgement> = references
            .into_par_iter()
            .map_init(Conditions::default, |conditions, it| self.judgement(it, conditions))
            .collect();
        let links = self.local.iter_mut().chain(&mut self.borrowed).flat_map(|need| {
            need.links.iter_mut().for_each(|link| link.from = Some(need.index));
            &mut need.links
        });
        for (reference, judgement) in links.chain(&mut self.mentions).zip(judgements) {
            judgement.write_to(reference);
        }
    }

    fn judgement<'a>(&self, reference: &'a Reference, conditions: &mut Conditions<'a>) -> Judgement {
        let (address, name) = (reference.address, reference.name());
        let without_target = |verdict, flaw| Judgement { verdict, flaw, target: None };
        // Whatever its shape, an ID that a need has can be linked to; only a dot stands in the way.
        let has_parts = matches!(reference.origin, ReferenceOrigin::Link | ReferenceOrigin::Role);
        let whole = self.find(name).filter(|_| !(has_parts && name.contains('.')));
        let by_id = || self.find(reference.id()).filter(|_| !address.is_qualified() && address.is_regular());
        match whole.or_else(by_id) {
            _ if id::is_computed(&reference.text) => {
                without_target(ReferenceStatus::Unverified, Some(ReferenceIssue::Computed))
            }
            _ if address.broken_condition => {
                without_target(ReferenceStatus::Malformed, Some(ReferenceIssue::BrokenCondition))
            }
            Some(target) if whole.is_some() || target.has_part(reference.part()) => {
                let flaw = reference.condition().and_then(|it| self.test(it, target, conditions));
                Judgement { verdict: ReferenceStatus::Accepted, flaw, target: Some(target.index) }
            }
            _ if self.find(name).is_some() => without_target(ReferenceStatus::Unknown, Some(ReferenceIssue::DottedId)),
            Some(_) if self.allows_dead(reference) => {
                without_target(ReferenceStatus::Unknown, Some(ReferenceIssue::AllowedDead))
            }
            Some(target) => Judgement {
                verdict: ReferenceStatus::Unknown,
                flaw: Some(ReferenceIssue::UnknownPart),
                target: Some(target.index),
            },
            None if !address.is_regular() => without_target(
                ReferenceStatus::Malformed,
                self.lacks_separator(reference).then_some(ReferenceIssue::MissingSeparator),
            ),
            None if address.is_qualified() && self.scheme.preset_complaint(reference.id()).is_none() => {
                without_target(ReferenceStatus::Foreign, None)
            }
            None if self.unseen.may_have(name) => without_target(ReferenceStatus::Unverified, None),
            None if self.allows_dead(reference) => {
                without_target(ReferenceStatus::Unknown, Some(ReferenceIssue::AllowedDead))
            }
            None if self.unseen.exempts(reference.id()) => without_target(ReferenceStatus::Unknown, None),
            None if self.scheme.complaint(reference.id()).is_some() => without_target(ReferenceStatus::Malformed, None),
            None => without_target(ReferenceStatus::Unknown, None),
        }
    }

    pub(super) fn allows_dead(&self, reference: &Reference) -> bool {
        reference.origin == ReferenceOrigin::Link
            && self.metamodel.links.get(&*reference.option).is_some_and(|it| it.allows_dead_links)
    }

    fn lacks_separator(&self, reference: &Reference) -> bool {
        let is_id = |word: &str| {
            let id = &word[id::Address::parse(word).id.range()];
            self.find(id).is_some() || id::family(id).is_some() && self.scheme.complaint(id).is_none()
        };
        reference.origin != ReferenceOrigin::Role
            && reference.name().split_whitespace().nth(1).is_some()
            && reference.name().split_whitespace().all(is_id)
    }

    fn test<'a>(&self, condition: &'a str, target: &Need, conditions: &mut Conditions<'a>) -> Option<ReferenceIssue> {
        let filter = conditions.entry(condition).or_insert_with(|| Filter::parse(condition));
        match filter.as_ref().map_err(Doubt::clone).and_then(|filter| filter.holds(&self.values(target))) {
            Ok(true) => None,
            Ok(false) => Some(ReferenceIssue::FailedCondition),
            Err(Doubt::Raises(_)) => Some(ReferenceIssue::InvalidCondition),
            Err(Doubt::Beyond(_)) => Some(ReferenceIssue::UnverifiedCondition),
        }
    }

    /// Why a reference has its verdict, as a clause.
    pub fn reason(&self, reference: &Reference) -> Option<String> {
        let target = reference.target.map(|target| self.get(target));
        Some(match (reference.flaw, reference.verdict) {
            (Some(ReferenceIssue::MissingSeparator), _) => "a comma is missing between the IDs".into(),
            (Some(ReferenceIssue::DottedId), _) => "a dot starts a part name".into(),
            (Some(ReferenceIssue::UnknownPart), _) => format!("{} has no part '{}'", target?.id, reference.part()?),
            (Some(ReferenceIssue::Computed), _) => "it is computed".into(),
            (
                Some(
                    ReferenceIssue::FailedCondition
                    | ReferenceIssue::InvalidCondition
                    | ReferenceIssue::UnverifiedCondition,
                ),
                _,
            ) => self.explain(reference.condition()?, target?).unwrap_or_else(|doubt| doubt.to_string()),
            (None, ReferenceStatus::Malformed) if reference.name().contains('[') => {
                format!(":{}: takes no conditions", reference.option)
            }
            (_, ReferenceStatus::Malformed) if !reference.address.is_regular() => {
                id::irregularity(&reference.text).into()
            }
            (_, ReferenceStatus::Malformed) => self.scheme.complaint(reference.id())?,
            (_, ReferenceStatus::Unknown) => "no need has this ID".into(),
            (_, ReferenceStatus::Foreign) => format!("it belongs to {}", reference.qualifier()?),
            (_, ReferenceStatus::Unverified) => "its target may be among needs that cannot be read".into(),
            (_, ReferenceStatus::Accepted) => return None,
        })
    }

    /// The values that a condition reads.
    fn explain(&self, condition: &str, target: &Need) -> Result<String, Doubt> {
        let (filter, values) = (Filter::parse(condition)?, self.values(target));
        let describe = |field| Some(format!("{field} is {}", values.field(field).ok()?.describe()));
        let seen: Vec<String> = filter.fields().into_iter().filter_map(describe).collect();
        filter.holds(&values)?;
        Ok(if seen.is_empty() { "it is never true".into() } else { format!("its {}", seen.join(" and its ")) })
    }

    /// The ID or the part that a rejected reference probably means. For an unverified one, only a near miss.
    pub fn nearest(&self, reference: &Reference) -> Option<&str> {
        match (reference.verdict, reference.flaw) {
            (_, Some(ReferenceIssue::UnknownPart)) => {
                crate::text::nearest(reference.part()?, self.get(reference.target?).parts.iter().map(|part| &*part.id))
            }
            (ReferenceStatus::Malformed | ReferenceStatus::Unknown, None) => self.nearest_id(reference.id()),
            (ReferenceStatus::Unverified, None) => self.nearest_id(reference.id()).filter(|near| {
                let slips = strsim::osa_distance(&near.to_lowercase(), &reference.id().to_lowercase());
                // Among numbered IDs, those of another project are one digit away from ours as a matter of course.
                let letters = |id: &str| id.replace(|it: char| it.is_ascii_digit(), "");
                slips <= 1 && !(letters(near) == letters(reference.id()) && self.is_in_external_group(reference.id()))
            }),
            _ => None,
        }
    }
}

impl Need {
    fn has_part(&self, part: Option<&str>) -> bool {
        // Jinja may add parts that we do not see.
        let is_rendered = || {
            self.option("template").is_some() || self.option("jinja_content").is_some() && self.content().contains('{')
        };
        part.is_none_or(|part| self.parts.iter().any(|it| it.id == part) || is_rendered())
    }
}
