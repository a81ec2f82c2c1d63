//! Turns what is written into a need as Sphinx-Needs does, or says why it would not.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashSet;

use crate::config::sphinx::NeedsConfig;
use crate::diagnostic::Fault;
use crate::needs::filter::NeedValues;
use crate::needs::filter::parse_flag;
use crate::needs::id::{self, IdScheme};
use crate::needs::metamodel::{Metamodel, PARENT_LINK};
use crate::needs::need::Rejection;
use crate::needs::{Need, NeedIndex, NeedOption, Needs, Provenance, Reference, ReferenceOrigin, RejectionCause};

/// Gives a need of this project its type, title and ID.
pub fn identify(need: &mut Need, config: &NeedsConfig, model: &Metamodel, scheme: &IdScheme) {
    if !model.types.contains_key(&need.type_name) && model.types.contains_key(&need.type_name.to_lowercase()) {
        let lower_case = need.type_name.to_lowercase();
        let written = std::mem::replace(&mut need.type_name, lower_case);
        need.reject(RejectionCause::TypeCase, need.anchor.clone(), written);
    }
    let from_content = need.value("title_from_content").and_then(parse_flag);
    if need.title.is_empty() && from_content.unwrap_or(config.title_from_content.value) {
        need.title = title_from(&need.content(), config.max_title_length.value);
    }
    if let Some(written) = need.options.iter().find(|option| &*option.name == "id") {
        need.anchor = if written.value.is_empty() { written.name_place() } else { written.place.clone() };
        need.id = written.value.to_string();
    }
    if need.id.is_empty() {
        if need.option("id").is_some() {
            need.reject(RejectionCause::MissingId, need.anchor.clone(), "its :id: is empty");
        } else if config.id_required.known() == Some(&true) {
            need.reject(
                RejectionCause::MissingId,
                need.anchor.clone(),
                "it has no :id:, which needs_id_required asks for",
            );
        }
        let declared = model.types.get(&need.type_name).map(|it| it.prefix.clone());
        let prefix = declared.unwrap_or_else(|| format!("{}_", need.type_name));
        (need.id, need.id_is_generated) = (generated_id(need, &prefix, config), true);
    }
    if id::is_computed(&need.id) {
        need.reject(RejectionCause::Undecided, need.anchor.clone(), "");
    } else if let Some(pattern) = scheme.enforced.as_ref().filter(|pattern| !pattern.accepts(&need.id)) {
        need.reject(RejectionCause::BadId, need.anchor.clone(), pattern.complaint());
    }
}

fn title_from(content: &str, longest: Option<usize>) -> String {
    let sentence = content.split(['.', '\n']).next().unwrap_or_default();
    match longest.filter(|&longest| sentence.chars().count() > longest) {
        Some(longest @ ..=3) => sentence.chars().take(longest).collect(),
        Some(longest) => sentence.chars().take(longest - 3).chain("...".chars()).collect(),
        None => sentence.to_owned(),
    }
}

fn generated_id(need: &Need, prefix: &str, config: &NeedsConfig) -> String {
    let mut long = id::digest(&if need.title.is_empty() { need.content() } else { need.title.as_str().into() });
    if config.id_from_title.value {
        long = format!("{}_{long}", need.title.to_uppercase().replace(' ', "_"));
    }
    prefix.chars().chain(long.chars().take(config.id_length.value)).collect()
}

/// Fills in defaults, checks the types of values and splits the links. Returns options whose default is in doubt.
pub fn complete<'a>(need: &mut Need, model: &'a Metamodel) -> Vec<&'a str> {
    let mut in_doubt = Vec::new();
    for default in &model.defaults {
        if need.option(&default.option).is_some() || default.for_type.as_ref().is_some_and(|it| *it != need.type_name) {
            continue;
        }
        let applies = default.predicate.as_ref().map_or(Some(true), |predicate| {
            predicate.as_ref().ok().and_then(|predicate| predicate.holds(&NeedValues::new(need, model)).ok())
        });
        match applies {
            Some(true) => need.options.push(NeedOption::implied(&default.option, &*default.value, &need.anchor)),
            Some(false) => {}
            None => in_doubt.push(default.option.as_str()),
        }
    }
    let is_own = !matches!(need.provenance, Provenance::Import | Provenance::External);
    if is_own {
        check_values(need, model);
    }
    // Nesting alone decides the parent of a directive.
    let options = need.options.iter().filter(|option| !(is_own && &*option.name == PARENT_LINK));
    need.links = options.flat_map(|option| links_in(option, &option.name, model)).collect();
    need.links.shrink_to_fit();
    if let Some(link) = need.links.iter().find(|link| link.address.broken_condition && !id::is_computed(&link.text)) {
        need.reject(RejectionCause::BrokenCondition, link.place.clone(), link.text.to_string());
    }
    in_doubt
}

/// The references in an option's value, if `name` is a link type.
pub fn links_in<'a>(
    option: &'a NeedOption,
    name: &'a str,
    model: &Metamodel,
) -> impl Iterator<Item = Reference> + use<'a> {
    model.links.get(name).copied().into_iter().flat_map(move |link_type| {
        let links = option.items().map(move |(text, place)| Reference::new(text, ReferenceOrigin::Link, name, place));
        let closes_later = option.value.matches('[').count() == option.value.matches(']').count();
        let mut is_in_condition = false;
        links.map(move |link| if link_type.has_conditions { link } else { link.without_condition() }).filter(
            move |link| {
                // The pieces of a condition that a separator cuts up are one mistake.
                let is_piece = is_in_condition && !link.text.contains('[');
                is_in_condition =
                    closes_later && (is_piece || link.address.broken_condition) && !link.text.contains(']');
                !is_piece
            },
        )
    })
}

fn check_values(need: &mut Need, model: &Metamodel) {
    let misfit = need.options.iter().find_map(|option| {
        let field = model.fields.get(if &*option.name == "delete" { "hide" } else { &option.name })?;
        let wanted = field.read(&option.value).err().filter(|_| !id::is_computed(&option.value))?;
        Some((option.place.clone(), format!(":{}: takes {wanted}, not '{}'", option.name, option.value)))
    });
    if let Some((place, detail)) = misfit {
        need.reject(RejectionCause::BadValue, place, detail);
    }
    let is_missing = |name: &str| need.option(name).is_none() && !model.is_uncertain(name);
    if let Some((name, _)) = model.fields.iter().find(|(name, field)| field.mandatory && is_missing(name)) {
        need.reject(RejectionCause::MissingValue, need.anchor.clone(), name);
    }
}

impl Needs {
    /// Hands out the IDs in the order in which Sphinx meets the needs.
    pub(super) fn register(&mut self, order: &[NeedIndex], conditional: &FxHashSet<NeedIndex>) {
        self.by_id.reserve(order.len());
        for &index in order {
            let need = self.get(index);
            if !need.is_accepted() {
                continue;
            }
            let lost_with =
                need.parent.map(|parent| self.get(parent)).and_then(|parent| Some((lost_in(parent)?, parent.index)));
            let clash = lost_with.or_else(|| {
                let key = self.scheme.canonical(&self.get(index).id).into();
                let first = match self.by_id.entry(key) {
                    Entry::Occupied(first) => *first.get(),
                    Entry::Vacant(slot) => *slot.insert(index),
                };
                let undecided = conditional.contains(&index) && conditional.contains(&first);
                (first != index)
                    .then(|| (if undecided { RejectionCause::Undecided } else { self.clash(first, index) }, first))
            });
            if let Some((cause, other)) = clash {
                let need = self.get_mut(index);
                let (place, detail) = (need.anchor.clone(), String::new());
                need.rejection =
                    Some(Box::new(Rejection { fault: Fault::new(cause, place, detail), other: Some(other) }));
                if cause == RejectionCause::ReadTwice {
                    // Its first reading has the findings.
                    (need.options, need.links, need.body) = (Vec::new(), Vec::new(), None);
                }
            }
        }
        for &index in order {
            if !self.get(index).is_accepted() {
                let key = self.scheme.canonical(&self.get(index).id).into();
                self.by_id.entry(key).or_insert(index);
            }
        }
    }

    fn clash(&self, first: NeedIndex, second: NeedIndex) -> RejectionCause {
        let (first, second) = (self.get(first), self.get(second));
        let same_place = first.place.path() == second.place.path() && first.anchor.span == second.anchor.span;
        if same_place && second.provenance != Provenance::Import {
            RejectionCause::ReadTwice
        } else {
            RejectionCause::DuplicateId
        }
    }
}

/// Why Sphinx does not parse the body of a need.
fn lost_in(parent: &Need) -> Option<RejectionCause> {
    match parent.rejection.as_ref().map(|rejection| rejection.fault.kind) {
        Some(cause @ (RejectionCause::Undecided | RejectionCause::HiddenParent)) => Some(cause),
        Some(RejectionCause::ReadTwice) => Some(RejectionCause::Undecided),
        Some(_) => Some(RejectionCause::RejectedParent),
        None => (parent.value("hide").and_then(parse_flag) == Some(true)).then_some(RejectionCause::HiddenParent),
    }
}
