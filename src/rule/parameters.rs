//! The values of a rule's parameters.

use serde_json::{Map, Value};

use super::entry::RuleEntry;
use super::library::{Library, Written};
use super::selection::suggest_rule;
use super::syntax::{Example, RuleFile};
use crate::config::settings::Settings;
use crate::error::{Error, Mistake};
use crate::text::Place;

pub type Parameters = Map<String, Value>;

/// For each rule of the library: its defaults, and over them what the configuration sets.
pub fn configured(library: &Library, settings: &Settings) -> Result<Vec<Parameters>, Error> {
    let defaults = |rule: &RuleEntry| {
        let params = rule.heading.value.params.0.iter();
        params.map(|(name, param)| (name.clone(), param.default.clone().map_or(Value::Null, |value| value.0))).collect()
    };
    let mut all: Vec<Parameters> = library.rules.iter().map(defaults).collect();
    for (id, params) in &settings.params {
        let Some(rule) = library.position(id) else {
            let mistake = Mistake::new(settings.locate(&["params", id]), format!("unknown rule `{id}`"));
            return Err(suggest_rule(mistake, id, library.ids()).into());
        };
        for (name, value) in params {
            check(&library.rules[rule].whole().value, name, &value.0, || settings.locate(&["params", id, name]))?;
            all[rule].insert(name.clone(), value.0.clone());
        }
    }
    Ok(all)
}

pub fn of_example(rule: &Written<RuleFile>, example: &Example) -> Result<Parameters, Mistake> {
    let checked = example.params.0.iter().map(|(name, value)| {
        check(&rule.value, name, &value.0, || rule.place_of("examples"))?;
        Ok((name.clone(), value.0.clone()))
    });
    checked.collect()
}

fn check(rule: &RuleFile, name: &str, value: &Value, place: impl Fn() -> Place) -> Result<(), Mistake> {
    let Some(param) = rule.params.get(name) else {
        let message = format!("{} has no parameter `{name}`", rule.id);
        return Err(Mistake::new(place(), message).suggesting(name, rule.params.keys()));
    };
    match param.default.as_ref().map(|default| shape(&default.0)) {
        Some(expected) if expected != shape(value) => {
            Err(Mistake::new(place(), format!("`{name}` takes {expected}, not {}", shape(value))))
        }
        _ => Ok(()),
    }
}

fn shape(value: &Value) -> &'static str {
    match value {
        Value::Null => "nothing",
        Value::Bool(_) => "true or false",
        Value::Number(number) if number.is_i64() => "a whole number",
        Value::Number(_) => "a fraction",
        Value::String(_) => "a text",
        Value::Array(_) => "a list",
        Value::Object(_) => "a table",
    }
}
