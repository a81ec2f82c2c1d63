//! Applies schemas to needs, and follows their links where a schema asks for it.

use std::sync::PoisonError;

use rayon::prelude::*;

use super::Audit;
use super::breach::{Breach, BreachKind, place_of_link};
use super::demands::{Demand, Sight};
use super::limits::{ContainedCount, Misfit};
use super::schema::{LinkSchema, NeedSchema, ObjectSchema};
use crate::needs::filter::{BackLinks, Datum, Doubt, FilterNames};
use crate::needs::metamodel::PARENT_LINK;
use crate::needs::{Need, Needs, ReferenceIssue, ReferenceStatus};
use crate::text::{Place, counted, nearest};

/// The fields that `select` sees besides the options.
const SELECTABLE: [&str; 6] = ["id", "type", "title", "docname", "is_external", "is_import"];

/// How one need fares under one schema. The breaches name no asker yet.
#[derive(Default)]
struct Shortfall {
    breaches: Vec<Breach>,
    doubt: Option<Doubt>,
}

struct SchemaJudge<'a> {
    needs: &'a Needs,
    back_links: &'a BackLinks<'a>,
}

pub(super) fn check<'a>(needs: &'a Needs, back_links: &'a BackLinks<'a>, demands: &[Demand], audit: &mut Audit) {
    let judge = SchemaJudge { needs, back_links };
    // What a dropped need lacks may follow from the fault that drops it.
    let subjects: Vec<&Need> = needs.accepted().collect();
    for demand in demands {
        let is_subject = |need: &&&Need| {
            demand.for_type.as_ref().is_none_or(|it| *it == need.type_name)
                && !(demand.sight == Sight::Filled && need.is_borrowed())
        };
        let shortfalls = subjects.par_iter().filter(is_subject).map(|&need| (need, judge.under(demand, need)));
        let shortfalls: Vec<_> = shortfalls.filter(|(_, it)| !it.breaches.is_empty() || it.doubt.is_some()).collect();
        for (need, shortfall) in shortfalls {
            shortfall.doubt.iter().for_each(|doubt| audit.leave_unchecked(need, &demand.source, doubt));
            audit.breaches.extend(shortfall.breaches.into_iter().map(|it| asked_by(demand, it, needs).of_need(need)));
        }
    }
}

fn asked_by(demand: &Demand, breach: Breach, needs: &Needs) -> Breach {
    let (family, kind) = (demand.warning_type, breach.fault.kind);
    // Sphinx reports a failure under `items` as a violation, whatever the severity of its schema.
    let is_nested = kind == BreachKind::LinkedNeed && breach.other.is_some();
    let warning = match (demand.sight, kind) {
        (Sight::Filled, _) => None,
        (_, BreachKind::TargetType) => Some(("needs", "link_target_type")),
        (Sight::Declared, _) if needs.metamodel.is_link(&breach.option) => Some((family, "link_fail")),
        (Sight::Declared, _) => Some((family, "field_fail")),
        _ if is_nested => Some(("sn_schema_violation", "network_local_fail")),
        (_, BreachKind::LinkedNeed) => Some((family, "network_missing_target")),
        (_, BreachKind::LinkCount) if breach.expected.contains("least") => Some((family, "network_contains_too_few")),
        (_, BreachKind::LinkCount) => Some((family, "network_contains_too_many")),
        _ => Some((family, "local_fail")),
    };
    let is_advice = demand.is_advice && !is_nested;
    Breach { source: demand.source.clone(), remark: demand.remark.clone(), is_advice, warning, ..breach }
}

impl SchemaJudge<'_> {
    fn under(&self, demand: &Demand, need: &Need) -> Shortfall {
        let selection = self.local(&demand.select, need, Sight::Selecting);
        if !selection.breaches.is_empty() {
            return Shortfall::default();
        }
        let mut shortfall = self.shortfall(&demand.validation, need, demand.sight);
        shortfall.breaches.extend(self.wrong_targets(demand, need));
        if demand.sight == Sight::Reduced {
            shortfall.breaches.extend(self.unseen_fields(&demand.validation.local, need));
        }
        match selection.doubt {
            // It does not matter whether a need is selected that would pass.
            Some(doubt) if !shortfall.breaches.is_empty() => Shortfall { breaches: Vec::new(), doubt: Some(doubt) },
            _ => shortfall,
        }
    }

    fn shortfall(&self, validation: &NeedSchema, need: &Need, sight: Sight) -> Shortfall {
        let mut shortfall = self.local(&validation.local, need, sight);
        validation.network.iter().for_each(|schema| self.follow(schema, need, &mut shortfall));
        shortfall
    }

    fn local(&self, shape: &ObjectSchema, need: &Need, sight: Sight) -> Shortfall {
        let (model, mut breaches, mut doubt) = (&self.needs.metamodel, Vec::new(), None);
        for name in &shape.required {
            match self.seen(need, name, sight) {
                Ok(None) => {
                    let kind = if model.is_link(name) { BreachKind::MissingLink } else { BreachKind::MissingOption };
                    breaches.push(Breach::new(kind, name, need.anchor.clone(), ""));
                }
                Err(unknown) if need.option(name).is_none() => doubt = Some(unknown),
                _ => {}
            }
        }
        for (name, limits) in shape.properties.iter().filter(|(_, limits)| !limits.is_empty()) {
            match self.seen(need, name, sight) {
                Ok(value) => {
                    let misfits = value.iter().flat_map(|value| limits.misfits(value));
                    breaches.extend(misfits.map(|misfit| misfit_breach(need, name, misfit)));
                }
                Err(unknown) => doubt = Some(unknown),
            }
        }
        for allowed in &shape.closed_to {
            let is_extra = |name: &&str| model.is_extra_field(name) || ["duration", "completion"].contains(name);
            let fields = need.options.iter().map(|it| &*it.name).filter(is_extra);
            let links =
                model.links.keys().map(String::as_str).filter(|it| matches!(self.seen(need, it, sight), Ok(Some(_))));
            for name in fields.chain(links).filter(|name| !allowed.iter().any(|it| it == name)) {
                let place = need.option(name).map_or_else(|| need.anchor.clone(), |it| it.name_place());
                breaches.push(Breach::new(BreachKind::UnlistedOption, name, place, "").of_value(&need.type_name, ""));
            }
        }
        Shortfall { breaches, doubt }
    }

    /// A field's value, or `None` if the schema does not get to see it.
    fn seen<'a>(&'a self, need: &'a Need, name: &str, sight: Sight) -> Result<Option<Datum<'a>>, Doubt> {
        let model = &self.needs.metamodel;
        let is_option = model.declares(name) || need.option(name).is_some();
        let name = if sight == Sight::Filled && !is_option && matches!(name, "body" | "description") {
            "content"
        } else {
            name
        };
        let is_for_other_types = model.restricted.get(name).is_some_and(|types| !types.contains(&need.type_name));
        let value = match self.needs.values(need).field(name) {
            _ if sight == Sight::Selecting && !is_option && !SELECTABLE.contains(&name) => return Ok(None),
            _ if sight == Sight::Declared && is_for_other_types => return Ok(None),
            Err(doubt)
                if is_option || model.is_uncertain(name) || model.is_own_name(name) || name.ends_with("_back") =>
            {
                return Err(doubt);
            }
            Ok(Datum::None) | Err(_) => return Ok(None),
            Ok(value) => value,
        };
        let is_unset = need.option(name).is_none();
        let is_hidden = match (&value, sight) {
            (_, Sight::Selecting) => false,
            (Datum::List(items), _) => items.is_empty() && sight != Sight::Declared,
            (Datum::Bool(flag), _) => !flag && is_unset,
            // The empty text that stands in for an unset option is no value, but one that is written is.
            _ => value.as_str() == Some("") && (sight == Sight::Filled || is_unset && name != "title"),
        };
        Ok((!is_hidden).then_some(value))
    }

    /// Sphinx-Needs shows a core field only to a schema that lists it in `properties`, so `required` alone always fails.
    fn unseen_fields<'a>(&'a self, shape: &'a ObjectSchema, need: &'a Need) -> impl Iterator<Item = Breach> {
        let is_unseen = move |name: &&String| {
            ["status", "tags", "title", "content", "id", "type"].contains(&name.as_str())
                && !shape.properties.iter().any(|(listed, _)| listed == *name)
                && matches!(self.seen(need, name, Sight::Reduced), Ok(Some(_)))
        };
        shape
            .required
            .iter()
            .filter(is_unseen)
            .map(|name| Breach::new(BreachKind::UnseenField, name, need.anchor.clone(), ""))
    }

    fn wrong_targets<'a>(&'a self, demand: &'a Demand, need: &'a Need) -> impl Iterator<Item = Breach> {
        demand.target_types.iter().flat_map(move |(name, types)| {
            need.links_of(name).filter_map(move |link| {
                let target = Some(self.needs.get(link.target?)).filter(|target| !types.contains(&target.type_name))?;
                let breach = Breach::new(BreachKind::TargetType, name, link.place.clone(), "");
                Some(breach.of_value(&target.type_name, types.join(", ")))
            })
        })
    }

    fn follow(&self, schema: &LinkSchema, need: &Need, shortfall: &mut Shortfall) {
        let (linked, unseen) = self.linked(schema, need, shortfall);
        for (other, place) in &linked {
            match schema.items.as_ref().map(|items| self.outcome(items, other)) {
                Some(Ok(Some(cause))) => {
                    let breach = Breach::new(BreachKind::LinkedNeed, &schema.option, place.clone(), "");
                    let breach = Breach { other: Some(other.index), cause: Some(cause), ..breach };
                    shortfall.breaches.push(breach.of_value(&other.id, ""));
                }
                Some(Err(doubt)) => shortfall.doubt = Some(doubt),
                _ => {}
            }
        }
        if schema.items.is_some() {
            shortfall.doubt = shortfall.doubt.take().or(unseen.clone());
        }
        if let Some((wanted, count)) = &schema.contains {
            let outcomes: Vec<_> = linked.iter().map(|&(other, _)| (other, self.outcome(wanted, other))).collect();
            count_fitting(schema, *count, need, &outcomes, unseen, shortfall);
        }
    }

    /// The needs at the other end, each with where to show a fault in it, and why there may be more.
    fn linked<'a>(
        &'a self,
        schema: &LinkSchema,
        need: &'a Need,
        shortfall: &mut Shortfall,
    ) -> (Vec<(&'a Need, Place)>, Option<Doubt>) {
        let (option, at_anchor) = (schema.option.as_str(), |index| (self.needs.get(index), need.anchor.clone()));
        if schema.is_incoming {
            let holders = self.back_links.holders(need, option).iter().copied();
            return (holders.map(at_anchor).collect(), self.back_links.doubt(option));
        }
        let mut linked = Vec::from_iter(need.parent.filter(|_| option == PARENT_LINK).map(at_anchor));
        let mut unseen = self.seen(need, option, Sight::Reduced).err();
        for link in self.needs.metamodel.links_in(need, option) {
            match link.target {
                Some(target) => linked.push((self.needs.get(target), place_of_link(need, link))),
                // Any other dead link is a finding already.
                None if link.flaw == Some(ReferenceIssue::AllowedDead) => {
                    let breach = Breach::new(BreachKind::LinkedNeed, option, place_of_link(need, link), "");
                    shortfall
                        .breaches
                        .push(Breach { cause: Some("does not exist".into()), ..breach }.of_value(link.name(), ""));
                }
                None if link.is_rejected() => {}
                None if link.verdict == ReferenceStatus::Accepted => {}
                None => unseen = Some(Doubt::Beyond(format!("{} cannot be read", link.name()))),
            }
        }
        (linked, unseen)
    }

    /// How a linked need falls short, if it does.
    fn outcome(&self, validation: &NeedSchema, need: &Need) -> Result<Option<String>, Doubt> {
        let outcomes = || validation.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        let known = outcomes().get(&need.index).cloned();
        known.unwrap_or_else(|| {
            let Shortfall { breaches, doubt } = self.shortfall(validation, need, Sight::Reduced);
            // A dead target is reported where it is written, and fails no schema further up.
            let failure = breaches.iter().find(|it| it.fault.kind != BreachKind::LinkedNeed || it.other.is_some());
            let outcome = failure.map_or_else(|| doubt.map_or(Ok(None), Err), |it| Ok(Some(it.clause())));
            outcomes().insert(need.index, outcome.clone());
            outcome
        })
    }
}

/// A count is a breach only if it is one however the unknown needs turn out.
fn count_fitting(
    schema: &LinkSchema,
    count: ContainedCount,
    need: &Need,
    outcomes: &[(&Need, Result<Option<String>, Doubt>)],
    unseen: Option<Doubt>,
    shortfall: &mut Shortfall,
) {
    let certain = outcomes.iter().filter(|(_, it)| *it == Ok(None)).count();
    let doubts: Vec<&Doubt> = outcomes.iter().filter_map(|(_, it)| it.as_ref().err()).collect();
    let possible = if unseen.is_some() { usize::MAX } else { certain + doubts.len() };
    let Some((words, bound)) = count.unmet(certain, possible) else {
        if !count.is_met(certain, possible) {
            shortfall.doubt = unseen.or(doubts.first().copied().cloned());
        }
        return;
    };
    let noun = format!("fitting {}:{}: link", if schema.is_incoming { "incoming " } else { "" }, schema.option);
    let found = if certain == 0 { format!("no {noun}") } else { counted(certain, &noun) };
    let mut breach = Breach::new(BreachKind::LinkCount, &schema.option, need.anchor.clone(), "");
    let mut unfit = outcomes.iter().filter_map(|(other, it)| Some((other.index, it.clone().ok()??)));
    (breach.other, breach.cause) = unfit.find(|_| certain < bound).unzip();
    shortfall.breaches.push(breach.of_value(&found, format!("{words} {bound}")));
}

pub(super) fn misfit_breach(need: &Need, name: &str, misfit: Misfit) -> Breach {
    let option = need.option(name);
    let item_place = || Some(option?.items().find(|(item, _)| Some(*item) == misfit.item.as_deref())?.1);
    let place = item_place().or(option.map(|it| it.place.clone())).unwrap_or_else(|| need.anchor.clone());
    let whole = match name {
        "id" => need.id.as_str().into(),
        "title" => need.title.as_str().into(),
        "type" => need.type_name.as_str().into(),
        "content" => need.content(),
        _ => need.value(name).unwrap_or_default().into(),
    };
    let value = misfit.item.unwrap_or_else(|| whole.into_owned());
    let near = nearest(&value, misfit.allowed.iter().filter_map(|it| it.as_str()));
    Breach::new(misfit.kind, name, place, "").of_value(&value, misfit.expected).suggesting(near)
}
