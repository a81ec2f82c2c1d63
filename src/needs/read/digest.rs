//! The `hash` and `fingerprint` fields of Sphinx-Needs 9.1, on which links can be pinned.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::config::sphinx::{NeedsConfig, OptionOrigin};
use crate::needs::filter::{Datum, Filter, FilterNames, NeedValues, parse_flag};
use crate::needs::metamodel::{Metamodel, PARENT_LINK, Recipe};
use crate::needs::{Need, NeedOption, Needs, Reference, ReferenceIssue, id};

/// A name that a fingerprint covers, and the value at which it is left out.
type Covered<'a> = (&'a str, Option<Value>);

impl Needs {
    /// Gives each of the project's own needs its digests. One with an input that we do not know gets none.
    pub(super) fn derive_digests(&mut self, config: &NeedsConfig) {
        for at in 0..self.metamodel.derived.len() {
            let (name, derivation) = self.metamodel.derived.get_index(at).expect("an index in range");
            if !derivation.is_digest() {
                continue;
            }
            let covered = covered_names(config, &self.metamodel);
            let digest = |need: &Need| {
                let input = hashed_value(derivation.recipe_for(&need.type_name)?, &self.values(need), &covered)?;
                let hex: String = Sha256::digest(input.to_string()).iter().map(|byte| format!("{byte:02x}")).collect();
                Some(NeedOption::implied(name, hex, &need.anchor))
            };
            let digests: Vec<Option<NeedOption>> = self.local.par_iter().map(digest).collect();
            self.local.iter_mut().zip(digests).for_each(|(need, digest)| need.options.extend(digest));
        }
    }

    /// A failed condition that pins one digest, as it would be written for the target of today.
    pub fn renewed_condition(&self, reference: &Reference) -> Option<String> {
        let condition = reference.condition().filter(|_| reference.flaw == Some(ReferenceIssue::FailedCondition))?;
        let filter = Filter::parse(condition).ok()?;
        let digests: Vec<&str> =
            filter.fields().into_iter().filter(|it| self.metamodel.derived.contains_key(*it)).collect();
        let [digest] = digests.as_slice() else { return None };
        let present = self.get(reference.target?).value(digest)?;
        let mut literals = condition.split(['"', '\'']).skip(1).step_by(2);
        let pinned = literals.find(|text| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let current = if condition.contains("startswith") { present.get(..pinned.len())? } else { present };
        let start = crate::text::Span::of_slice(condition, pinned).start as usize;
        let renewed = [&condition[..start], current, &condition[start + pinned.len()..]].concat();
        let holds = Filter::parse(&renewed).ok()?.holds(&self.values(self.get(reference.target?))) == Ok(true);
        holds.then_some(renewed)
    }
}

fn hashed_value(recipe: &Recipe, values: &NeedValues, covered: &[Covered]) -> Option<Value> {
    let need = values.need;
    let is_rendered =
        need.option("template").is_some() || need.value("jinja_content").and_then(parse_flag) == Some(true);
    let value = |name: &str| Some(values.field(name).ok().filter(|_| !(name == "content" && is_rendered))?.to_json());
    match recipe {
        Recipe::Hash { fields } => fields.iter().map(|name| value(name)).collect(),
        // An option that we do not know of, or whose type we do not know, would be part of it.
        Recipe::Fingerprint { .. }
            if need
                .options
                .iter()
                .any(|it| !values.metamodel.declares(&it.name) && !values.metamodel.options_are_known) =>
        {
            None
        }
        Recipe::Fingerprint { exclude } => {
            let mut sorted = BTreeMap::new();
            for (name, default) in covered.iter().filter(|(name, _)| !exclude.iter().any(|it| it == name)) {
                let value = value(name)?;
                if Some(&value) != default.as_ref() {
                    sorted.insert(name.to_string(), value);
                }
            }
            Some(Value::Object(sorted.into_iter().collect()))
        }
        Recipe::Other => None,
    }
}

fn covered_names<'a>(config: &'a NeedsConfig, model: &'a Metamodel) -> Vec<Covered<'a>> {
    let general_default = |name: &str| {
        let default =
            model.defaults.iter().find(|it| it.option == name && it.for_type.is_none() && it.predicate.is_none());
        default.map(|it| it.value.as_str())
    };
    let field = |name: &'a str| {
        let field = model.fields.get(name)?;
        let default = general_default(name).and_then(|text| field.read(text).ok());
        Some((name, default.or_else(|| (!field.mandatory).then(|| field.unset())).as_ref().map(Datum::to_json)))
    };
    let link = |name: &'a str| {
        let mut ids: Vec<&str> = id::split(general_default(name).unwrap_or_default()).collect();
        ids.sort_by(|a, b| natord::compare_ignore_case(a, b));
        (name, Some(ids.into()))
    };
    let is_projects = |origin| matches!(origin, OptionOrigin::Table | OptionOrigin::List | OptionOrigin::Types);
    let extra = config.fields.value.iter().filter(|it| is_projects(it.origin) && is_authored_extra(model, &it.name));
    let fields = ["status", "tags"].into_iter().chain(extra.map(|it| it.name.as_str())).filter_map(field);
    let links = model.links.keys().map(String::as_str).filter(|name| *name != PARENT_LINK).map(link);
    let always = [("id", None), ("type", None), ("title", None), ("content", Some("".into()))];
    always.into_iter().chain(fields).chain(links).filter(|(name, _)| !model.derived.contains_key(*name)).collect()
}

/// A project may declare the two fields of `needgantt` itself, and they are then its own.
fn is_authored_extra(model: &Metamodel, name: &str) -> bool {
    model.is_extra_field(name) || ["duration", "completion"].contains(&name)
}
