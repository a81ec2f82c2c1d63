//! Where needs depart from what the project's configuration and catalogue ask of them.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::demands::{CONFIGURATION, Demand};
use super::schema::{Misfit, ObjectSchema};
use crate::diagnostic::Fault;
use crate::needs::conventions::{CATALOG_FILE, Conventions, ID_FILE};
use crate::needs::filter::{Datum, FilterNames};
use crate::needs::metamodel::SOURCE_DOC;
use crate::needs::{Need, NeedIndex, NeedOption, Needs};
use crate::text::{Place, named_enum, nearest};

/// With no configuration to go by, only a slip in one of these is told from a custom option.
const GUARDED_OPTIONS: [&str; 2] = [SOURCE_DOC, "status"];

#[derive(Debug)]
pub struct Breach {
    /// Its detail is the value at fault.
    pub fault: Fault<BreachKind>,
    /// `None` for an option of a `needextend`.
    pub need: Option<NeedIndex>,
    pub option: String,
    /// The allowed values, the pattern or the bound.
    pub expected: String,
    /// The file or setting that makes the demand.
    pub source: String,
    pub is_advice: bool,
}

named_enum! {
    pub enum BreachKind {
        UnknownOption = "unknown_option",
        /// Close to a known option, in a project whose options are not all known.
        MisspeltOption = "misspelt_option",
        MissingOption = "missing_option",
        MissingLink = "missing_link",
        NotAllowed = "not_allowed",
        Pattern = "pattern",
        Bound = "bound",
        TargetType = "target_type",
        IdPrefix = "id_prefix",
    }
}

impl Breach {
    fn new(kind: BreachKind, option: &str, place: Place, source: &str) -> Self {
        let (fault, option, source) = (Fault::new(kind, place, ""), option.to_owned(), source.to_owned());
        Self { fault, need: None, option, expected: String::new(), source, is_advice: false }
    }

    fn of_value(mut self, value: &str, expected: impl Into<String>) -> Self {
        (self.fault.detail, self.expected) = (value.to_owned(), expected.into());
        self
    }

    fn suggesting(mut self, nearest: Option<&str>) -> Self {
        self.fault.suggestion = nearest.map(str::to_owned);
        self
    }
}

impl Needs {
    pub(super) fn find_breaches(&self, demands: &[Demand], conventions: &Conventions) -> Vec<Breach> {
        let of_need = |need: &Need| {
            let options = need.options.iter().filter(|option| option.is_written());
            let mut breaches: Vec<Breach> = options.filter_map(|it| self.unknown_in(need, it, conventions)).collect();
            // What a dropped need lacks may follow from the fault that drops it.
            if need.is_accepted() {
                breaches.extend(wrong_prefix(need, conventions));
                for demand in demands.iter().filter(|it| self.applies(it, need)) {
                    breaches.extend(self.unmet(demand, need).map(|it| Breach { is_advice: demand.is_advice, ..it }));
                }
            }
            let index = need.index;
            breaches.into_iter().map(move |breach| Breach { need: Some(index), ..breach })
        };
        let mut breaches: Vec<Breach> = self.local.par_iter().flat_map_iter(of_need).collect();
        // Two sources can ask the same, and one `needextend` can set a value on many needs.
        let meant: FxHashSet<_> = breaches
            .iter()
            .filter(|it| it.fault.kind == BreachKind::UnknownOption)
            .map(|it| (it.need, it.fault.suggestion.clone()))
            .collect();
        let mut seen = FxHashSet::default();
        breaches.retain(|it| {
            let is_missing = matches!(it.fault.kind, BreachKind::MissingOption | BreachKind::MissingLink);
            !(is_missing && meant.contains(&(it.need, Some(it.option.clone()))))
                && seen.insert((
                    it.fault.place.path().to_owned(),
                    it.fault.place.span,
                    it.fault.kind.name(),
                    it.option.clone(),
                    it.fault.detail.clone(),
                ))
        });
        breaches
    }

    /// An option that the configuration, being fully known, does not have.
    pub(in crate::needs) fn unknown(&self, name: &str, option: &NeedOption) -> Option<Breach> {
        (self.metamodel.options_are_known && !self.metamodel.declares(name)).then(|| {
            let near = nearest(name, self.metamodel.option_names().chain([SOURCE_DOC]));
            Breach::new(BreachKind::UnknownOption, name, option.name_place(), CONFIGURATION).suggesting(near)
        })
    }

    fn unknown_in(&self, need: &Need, option: &NeedOption, conventions: &Conventions) -> Option<Breach> {
        let (name, model) = (&*option.name, &self.metamodel);
        if model.options_are_known {
            return self.unknown(name, option);
        }
        if name == SOURCE_DOC || model.declares(name) && !model.links.get(name).is_some_and(|it| it.is_inferred) {
            return None;
        }
        let breach = |kind, near| Breach::new(kind, name, option.name_place(), CATALOG_FILE).suggesting(near);
        let artefact = conventions.catalog.get(&need.type_name);
        if artefact.is_some_and(|it| it.names().any(|listed| listed == name)) {
            return None;
        }
        let near = nearest(name, artefact.into_iter().flat_map(|it| it.names()).chain(GUARDED_OPTIONS));
        match artefact {
            Some(artefact) if artefact.lists_all_options() => Some(breach(BreachKind::UnknownOption, near)),
            _ => near
                .filter(|near| strsim::osa_distance(name, near) == 1 && need.option(near).is_none())
                .map(|near| breach(BreachKind::MisspeltOption, Some(near))),
        }
    }

    fn applies(&self, demand: &Demand, need: &Need) -> bool {
        let ObjectSchema { required, properties } = &demand.select;
        let fits = |name: &str, limits: &super::schema::Limits| {
            self.values(need).field(name).is_ok_and(|value| !is_set(&value) || limits.misfits(&value).is_empty())
        };
        demand.for_type.as_ref().is_none_or(|it| *it == need.type_name)
            && required.iter().all(|name| self.values(need).field(name).is_ok_and(|value| is_set(&value)))
            && properties.iter().all(|(name, limits)| fits(name, limits))
    }

    fn unmet<'a>(&'a self, demand: &'a Demand, need: &'a Need) -> impl Iterator<Item = Breach> {
        let missing = demand.shape.required.iter().filter(|name| self.lacks(need, name)).map(|name| {
            let kind = if self.metamodel.is_link(name) { BreachKind::MissingLink } else { BreachKind::MissingOption };
            Breach::new(kind, name, need.anchor.clone(), &demand.source)
        });
        let misfits = demand.shape.properties.iter().flat_map(move |(name, limits)| {
            // The empty text that stands in for an unset option is no value.
            let value = self.values(need).field(name).ok().filter(|it| *it != Datum::None && it.as_str() != Some(""));
            let misfits = value.iter().flat_map(|value| limits.misfits(value)).collect::<Vec<_>>();
            misfits.into_iter().map(move |misfit| misfit_breach(need, name, misfit, &demand.source))
        });
        let targets = demand.target_types.iter().flat_map(move |(name, types)| {
            need.links_of(name).filter_map(move |link| {
                let target = Some(self.get(link.target?)).filter(|target| !types.contains(&target.type_name))?;
                let breach = Breach::new(BreachKind::TargetType, name, link.place.clone(), &demand.source);
                Some(breach.of_value(&target.type_name, types.join(", ")))
            })
        });
        missing.chain(misfits).chain(targets)
    }

    fn lacks(&self, need: &Need, name: &str) -> bool {
        let name = if matches!(name, "body" | "description")
            && !self.metamodel.declares(name)
            && need.option(name).is_none()
        {
            "content"
        } else {
            name
        };
        match self.values(need).field(name) {
            Ok(value) => !is_set(&value) || value.as_str() == Some(""),
            Err(_) => need.option(name).is_none() && !self.metamodel.is_uncertain(name) && !name.ends_with("_back"),
        }
    }
}

fn is_set(value: &Datum) -> bool {
    !matches!(value, Datum::None) && !matches!(value, Datum::List(items) if items.is_empty())
}

fn misfit_breach(need: &Need, name: &str, misfit: Misfit, source: &str) -> Breach {
    let option = need.option(name);
    let item_place = || Some(option?.items().find(|(item, _)| Some(*item) == misfit.item.as_deref())?.1);
    let place = item_place().or(option.map(|it| it.place.clone())).unwrap_or_else(|| need.anchor.clone());
    let whole = match name {
        "id" => &need.id,
        "title" => &need.title,
        "type" => &need.type_name,
        _ => need.value(name).unwrap_or_default(),
    };
    let value = misfit.item.unwrap_or_else(|| whole.to_owned());
    let near = nearest(&value, misfit.allowed.iter().filter_map(|it| it.as_str()));
    Breach::new(misfit.kind, name, place, source).of_value(&value, misfit.expected).suggesting(near)
}

fn wrong_prefix(need: &Need, conventions: &Conventions) -> Option<Breach> {
    let prefix =
        conventions.prefixes.get(&need.type_name).filter(|it| !need.id_is_generated && !need.id.starts_with(*it))?;
    let breach = Breach::new(BreachKind::IdPrefix, "id", need.anchor.clone(), ID_FILE);
    Some(breach.of_value(&need.id, prefix))
}
