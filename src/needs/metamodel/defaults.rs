//! The values that a need gets for the options that it leaves out.

use serde_json::{Value, json};

use super::{FieldType, declared_on, option_text};
use crate::config::sphinx::NeedsConfig;
use crate::needs::filter::{Doubt, Filter};

#[derive(Debug)]
pub struct DefaultValue {
    pub option: String,
    pub for_type: Option<String>,
    pub predicate: Option<Result<Filter, Doubt>>,
    pub value: String,
}

/// The most specific first.
pub(super) fn read(config: &NeedsConfig, global_options: &Value) -> Vec<DefaultValue> {
    let mut defaults = Vec::new();
    let mut add = |option: &String, for_type: Option<&String>, declaration: &Value| {
        let predicates = declaration["predicates"].as_array().into_iter().flatten();
        let cases = predicates.map(|pair| (pair[0].as_str().map(Filter::parse), &pair[1]));
        for (predicate, value) in cases.chain([(None, &declaration["default"])]) {
            if let Some(value) = option_text(value).filter(|_| unfit_default(config, option, value).is_none()) {
                defaults.push(DefaultValue { option: option.clone(), for_type: for_type.cloned(), predicate, value });
            }
        }
    };
    for need_type in &config.types.value {
        for (name, declaration) in declared_on(&config.types.value, need_type) {
            add(name, Some(&need_type.directive), declaration);
        }
    }
    config.fields.value.iter().for_each(|it| add(&it.name, None, &it.declaration));
    config.links.value.iter().for_each(|it| add(&it.name, None, &it.declaration));
    for (name, value) in global_options.as_object().into_iter().flatten() {
        match value {
            Value::Object(_) => add(name, None, value),
            _ if config.version.may_precede(6) => add(name, None, &from_old_form(value)),
            _ => {}
        }
    }
    defaults
}

/// Up to version 5, a default is a plain value, a tuple of a value, a filter and perhaps a fallback, or a list of those.
fn from_old_form(value: &Value) -> Value {
    let Some(items) = value.as_array() else { return json!({"default": value}) };
    let tuples = if items.iter().all(Value::is_array) { items.as_slice() } else { std::slice::from_ref(value) };
    let predicates: Vec<Value> = tuples.iter().map(|tuple| json!([tuple[1], tuple[0]])).collect();
    json!({"predicates": predicates, "default": tuples.last().map(|tuple| &tuple[2])})
}

/// What a default should have been, if Sphinx-Needs ignores it for its type.
pub fn unfit_default(config: &NeedsConfig, option: &str, value: &Value) -> Option<&'static str> {
    if value.is_null() {
        return None;
    }
    if config.links.value.iter().any(|link| link.name == option) {
        let fits = value.is_string() || value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
        return (!fits).then_some("a list of IDs");
    }
    let schema = &config.fields.value.iter().find(|field| field.name == option)?.schema;
    let kind = FieldType::of(schema.get("type").map(|_| schema)?);
    match (kind, value) {
        (_, Value::String(text)) => kind.read(text).err().filter(|_| !crate::needs::id::is_computed(text)),
        (FieldType::Text, _) => Some("a text"),
        (FieldType::Integer, _) => (!value.is_i64()).then_some("a whole number"),
        (FieldType::Float, _) => (!value.is_number()).then_some("a number"),
        (FieldType::Flag, _) => (!value.is_boolean()).then_some("true or false"),
        (FieldType::List, _) => (!value.is_array()).then_some("a list"),
    }
}
