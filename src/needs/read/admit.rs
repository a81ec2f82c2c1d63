//! Turns what is written into a need as Sphinx-Needs does, or says why it would not.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashSet;

use super::acceptance::check_values;
use crate::config::sphinx::{NeedsConfig, SphinxConfig};
use crate::diagnostic::Fault;
use crate::needs::filter::NeedValues;
use crate::needs::filter::parse_flag;
use crate::needs::id::{self, IdScheme};
use crate::needs::metamodel::{Metamodel, PARENT_LINK};
use crate::needs::need::Rejection;
use crate::needs::{
    Breach, Need, NeedIndex, NeedOption, Needs, Provenance, Reference, ReferenceOrigin, RejectionCause,
};

/// Gives a need of this project its type, title and ID.
pub fn identify(need: &mut Need, config: &NeedsConfig, model: &Metamodel, scheme: &IdScheme) {
    if !model.types.contains_key(&need.type_name) && model.types.contains_key(&need.type_name.to_lowercase()) {
        let lower_case = need.type_name.to_lowercase();
        let written = std::mem::replace(&mut need.type_name, lower_case);
        need.reject(RejectionCause::TypeCase, need.anchor.clone(), written);
    }
    let from_content = need.value("title_from_content").and_then(parse_flag);
    let is_from_content = need.title.is_empty() && from_content.unwrap_or(config.title_from_content.value);
    if is_from_content {
        need.title = need.content().split(['.', '\n']).next().unwrap_or_default().to_owned();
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
    if is_from_content {
        // Only now, since a generated ID comes from the whole title.
        need.title = shortened(&need.title, config.max_title_length.value);
    }
    if id::is_computed(&need.id) {
        need.reject(RejectionCause::Undecided, need.anchor.clone(), "");
    } else if let Some(complaint) = scheme.enforced.as_ref().and_then(|pattern| pattern.complaint(&need.id)) {
        need.reject(RejectionCause::BadId, need.anchor.clone(), complaint);
    }
}

fn shortened(sentence: &str, longest: Option<usize>) -> String {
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

/// Takes out the options that Sphinx-Needs ignores: those that it derives, and those of other types.
pub fn remove_ignored_options(need: &mut Need, model: &Metamodel) -> Vec<Breach> {
    let mut breaches = Vec::new();
    if model.restricted.is_empty() && model.derived.is_empty() {
        return breaches;
    }
    let (is_borrowed, is_external) = (need.is_borrowed(), need.is_external());
    need.options.retain(|option| {
        // A file of needs holds the values that its own project derived.
        let keeps_derived = is_borrowed && model.derived.contains_key(&*option.name);
        let breach = Breach::of_ignored_option(&option.name, option, &need.type_name, model).filter(|_| !keeps_derived);
        let is_kept = breach.is_none();
        breaches.extend(breach.filter(|_| !is_external).map(|it| Breach { need: Some(need.index), ..it }));
        is_kept
    });
    breaches
}

/// Fills in defaults, checks the values and splits the links. Returns options whose default is in doubt.
pub fn complete<'a>(need: &mut Need, model: &'a Metamodel, sphinx: &SphinxConfig) -> Vec<&'a str> {
    // Nesting alone decides the parent of a directive.
    let is_nested_only = |option: &NeedOption| !need.is_borrowed() && &*option.name == PARENT_LINK;
    let options = need.options.iter().filter(|option| !is_nested_only(option));
    need.links = options.flat_map(|option| links_in(option, &option.name, model)).collect();
    let (defaults, in_doubt) = defaults(need, model);
    need.links.extend(defaults.iter().flat_map(|option| links_in(option, &option.name, model)));
    need.links.shrink_to_fit();
    need.options.extend(defaults);
    if !need.is_external() {
        check_values(need, model, sphinx);
    }
    if need.value("hide").and_then(parse_flag) == Some(true) && !need.is_borrowed() {
        // Sphinx does not parse the body of a hidden need.
        need.parts.clear();
    }
    if let Some(link) = need.links.iter().find(|link| link.address.broken_condition && !id::is_computed(&link.text)) {
        need.reject(RejectionCause::BrokenCondition, link.place.clone(), link.text.to_string());
    }
    in_doubt
}

/// A predicate sees only what is written, and no other default.
fn defaults<'a>(need: &Need, model: &'a Metamodel) -> (Vec<NeedOption>, Vec<&'a str>) {
    let (mut options, mut in_doubt) = (Vec::<NeedOption>::new(), Vec::new());
    for default in model.defaults.iter().filter(|it| it.for_type.as_ref().is_none_or(|name| *name == need.type_name)) {
        if need.options.iter().chain(&options).any(|option| *option.name == default.option) {
            continue;
        }
        let applies = default.predicate.as_ref().map_or(Some(true), |predicate| {
            predicate.as_ref().ok().and_then(|predicate| predicate.holds(&NeedValues::new(need, model)).ok())
        });
        match applies {
            Some(true) => options.push(NeedOption::implied(&default.option, &*default.value, &need.anchor)),
            Some(false) => {}
            None => in_doubt.push(default.option.as_str()),
        }
    }
    (options, in_doubt)
}

/// The references in an option's value, if `name` is a link type.
pub fn links_in<'a>(
    option: &'a NeedOption,
    name: &'a str,
    model: &Metamodel,
) -> impl Iterator<Item = Reference> + use<'a> {
    let link_type = model.links.get(name).copied().filter(|_| !model.has_bare_variant(name, &option.value));
    link_type.into_iter().flat_map(move |link_type| {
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
