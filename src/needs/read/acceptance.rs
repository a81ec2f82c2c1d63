//! The types and values for which Sphinx-Needs refuses to create a need.

use crate::config::sphinx::SphinxConfig;
use crate::needs::metamodel::{FieldType, Metamodel};
use crate::needs::{Need, Provenance, RejectionCause, id};
use crate::text::Place;

pub fn check_values(need: &mut Need, model: &Metamodel, sphinx: &SphinxConfig) {
    let fault = unknown_type(need, model).or_else(|| unreadable_value(need, model));
    if let Some((place, detail)) = fault.or_else(|| unlisted_value(need, model, sphinx)) {
        need.reject(RejectionCause::BadValue, place, detail);
    }
    let statuses = sphinx.needs.statuses.known();
    let asks_for_status = model.version.precedes(6) && statuses.is_some_and(|it| !it.is_empty());
    let mandatory = model.mandatory_fields(&need.type_name).map(String::as_str);
    let is_missing = |name: &&str| need.option(name).is_none() && !model.is_uncertain(name);
    let missing = mandatory.chain(asks_for_status.then_some("status")).find(is_missing).map(str::to_owned);
    if let Some(name) = missing {
        need.reject(RejectionCause::MissingValue, need.anchor.clone(), name);
    }
}

/// A directive of an unknown type never becomes a need, but an item, a comment or a record only names its type.
fn unknown_type(need: &Need, model: &Metamodel) -> Option<(Place, String)> {
    let is_unknown = model.types_are_known && !model.types.contains_key(&need.type_name);
    (is_unknown && need.provenance != Provenance::Directive)
        .then(|| (need.anchor.clone(), format!("'{}' is no need type of this project", need.type_name)))
}

fn unreadable_value(need: &Need, model: &Metamodel) -> Option<(Place, String)> {
    need.options.iter().find_map(|option| {
        let field = model.fields.get(if &*option.name == "delete" { "hide" } else { &option.name })?;
        let wanted = field.read(&option.value).err().filter(|_| !model.is_computed(&option.name, &option.value))?;
        // Up to version 5, the two numbers of `needgantt` are free text.
        let may_be_text =
            field.kind == FieldType::Integer && !model.is_extra_field(&option.name) && model.version.may_precede(6);
        (!may_be_text)
            .then(|| (option.place.clone(), format!(":{}: takes {wanted}, not '{}'", option.name, option.value)))
    })
}

/// From version 7 on, a status or tag that is not listed breaks a schema, and no longer drops the need.
fn unlisted_value(need: &Need, model: &Metamodel, sphinx: &SphinxConfig) -> Option<(Place, String)> {
    let unlisted = |option: &str, setting: &str, is_listed: &dyn Fn(&str) -> bool| {
        let option = need.option(option).filter(|it| !model.is_computed(option, &it.value))?;
        let items = if &*option.name == "status" { vec![&*option.value] } else { id::split(&option.value).collect() };
        let (item, place) = option.locate(items.into_iter()).find(|(item, _)| !is_listed(item))?;
        Some((place, format!("'{item}' is not in {setting}")))
    };
    let lists = [("status", "needs_statuses", &sphinx.needs.statuses), ("tags", "needs_tags", &sphinx.needs.tags)];
    let in_old_version = lists.into_iter().filter(|_| model.version.precedes(7)).find_map(|(option, setting, list)| {
        let list = list.known().filter(|it| !it.is_empty())?;
        unlisted(option, setting, &|item| list.iter().any(|it| it == item))
    });
    in_old_version.or_else(|| {
        need.option("constraints").filter(|_| model.options_are_known)?;
        let constraints = *sphinx.raw("needs_constraints").known()?;
        unlisted("constraints", "needs_constraints", &|name| constraints.get(name).is_some())
    })
}
