//! Reads the part of JSON Schema that Sphinx-Needs allows, and finds where a schema is misshapen.

use std::sync::Mutex;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::limits::{BOUNDS, ContainedCount, FORMATS, Limits};
use crate::config::python_regex;
use crate::config::yaml::Key;
use crate::needs::NeedIndex;
use crate::needs::filter::Doubt;
use crate::needs::metamodel::{FieldType, Metamodel};
use crate::text::nearest;

/// Definitions can double at each step.
const MAX_SUBSCHEMAS: usize = 10_000;
const MAX_DEPTH: usize = 64;
/// As in Sphinx-Needs.
const MAX_HOPS: usize = 4;

/// Keywords that constrain nothing.
const REMARKS: [&str; 4] = ["title", "description", "$comment", "$schema"];
const OBJECT_KEYWORDS: [&str; 5] = ["properties", "required", "allOf", "unevaluatedProperties", "type"];
const TEXT_KEYWORDS: &[&str] = &["type", "const", "enum", "pattern", "format", "minLength", "maxLength"];
const NUMBER_KEYWORDS: &[&str] =
    &["type", "const", "enum", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
const LIST_KEYWORDS: &[&str] =
    &["type", "items", "contains", "minItems", "maxItems", "minContains", "maxContains", "uniqueItems"];

/// What a schema asks of a need's own fields.
#[derive(Default)]
pub struct ObjectSchema {
    pub required: Vec<String>,
    pub properties: Vec<(String, Limits)>,
    /// For each `unevaluatedProperties: false`, the names that it allows.
    pub closed_to: Vec<Vec<String>>,
}

/// What a schema asks of a need, and of those that it is linked with.
#[derive(Default)]
pub struct NeedSchema {
    pub local: ObjectSchema,
    pub network: Vec<LinkSchema>,
    /// How each need fell short, if it did. Many paths through the links lead to one need.
    pub outcomes: Mutex<FxHashMap<NeedIndex, Result<Option<String>, Doubt>>>,
}

pub struct LinkSchema {
    pub option: String,
    pub is_incoming: bool,
    pub items: Option<NeedSchema>,
    pub contains: Option<(NeedSchema, ContainedCount)>,
}

/// What is wrong with a schema, and the keys that lead there.
pub struct SchemaMistake {
    pub path: Vec<Key>,
    pub message: String,
    pub nearest: Option<String>,
}

pub type Read<T> = Result<T, SchemaMistake>;

/// A value in a schema, with the way to it.
#[derive(Clone)]
pub struct SchemaNode<'a> {
    pub value: &'a Value,
    pub path: Vec<Key>,
    /// The definitions that it was reached through.
    through: Vec<&'a str>,
}

impl<'a> SchemaNode<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, path: Vec::new(), through: Vec::new() }
    }

    fn child(&self, key: Key, value: &'a Value) -> Self {
        Self { value, path: self.path.iter().cloned().chain([key]).collect(), through: self.through.clone() }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(self.child(Key::Name(key.to_owned()), self.value.get(key)?))
    }

    pub fn mistake(&self, message: impl Into<String>) -> SchemaMistake {
        SchemaMistake { path: self.path.clone(), message: message.into(), nearest: None }
    }

    pub fn expect<T>(&self, wanted: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Read<T> {
        let name = self.path.iter().rev().find_map(|key| if let Key::Name(name) = key { Some(name) } else { None });
        read(self.value).ok_or_else(|| self.mistake(format!("{} takes {wanted}", name.map_or("the schema", |it| it))))
    }

    pub fn items(&self) -> Read<Vec<Self>> {
        let items = self.expect("a list", Value::as_array)?.iter().enumerate();
        Ok(items.map(|(at, item)| self.child(Key::Index(at), item)).collect())
    }

    fn entries(&self) -> Read<Vec<(&'a str, Self)>> {
        let entries = self.expect("a table", Value::as_object)?.iter();
        Ok(entries.map(|(key, value)| (key.as_str(), self.child(Key::Name(key.clone()), value))).collect())
    }

    /// Its entries, which have to be among `known`.
    pub fn keywords(&self, known: &[&str], holder: &str) -> Read<Vec<(&'a str, Self)>> {
        let mut entries = self.entries()?;
        entries.retain(|(key, _)| !REMARKS.contains(key));
        match entries.iter().find(|(key, _)| !known.contains(key)) {
            Some((key, node)) => {
                Err(node.unknown(format!("{holder} has no keyword {key}"), key, known.iter().copied()))
            }
            None => Ok(entries),
        }
    }

    pub fn unknown<'k>(&self, message: String, wrong: &str, known: impl IntoIterator<Item = &'k str>) -> SchemaMistake {
        SchemaMistake { nearest: nearest(wrong, known).map(str::to_owned), ..self.mistake(message) }
    }

    fn count(&self) -> Read<usize> {
        self.expect("a whole number, from 0", |it| it.as_u64().map(|it| it as usize))
    }

    fn contained_count(&self) -> Read<ContainedCount> {
        let bound = |key| self.get(key).map(|it| it.count()).transpose();
        Ok(ContainedCount { least: bound("minContains")?.unwrap_or(1), most: bound("maxContains")? })
    }
}

pub struct SchemaReader<'a> {
    definitions: &'a Value,
    model: &'a Metamodel,
    visited: usize,
}

impl<'a> SchemaReader<'a> {
    /// `definitions` is the table under `$defs`.
    pub fn new(definitions: &'a Value, model: &'a Metamodel) -> Self {
        Self { definitions, model, visited: 0 }
    }

    /// Follows any `$ref`.
    pub fn resolve(&mut self, node: SchemaNode<'a>) -> Read<SchemaNode<'a>> {
        self.visited += 1;
        if self.visited > MAX_SUBSCHEMAS || node.path.len() + node.through.len() > MAX_DEPTH {
            return Err(node.mistake(format!("schemas are limited to {MAX_SUBSCHEMAS} parts, nested {MAX_DEPTH} deep")));
        }
        let Some(reference) = node.get("$ref") else { return Ok(node) };
        if node.entries()?.len() > 1 {
            return Err(reference.mistake("$ref has to be the only key of its table"));
        }
        let name = reference.expect("#/$defs/NAME", |it| it.as_str()?.strip_prefix("#/$defs/"))?;
        let names = || self.definitions.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
        let missing = || reference.unknown(format!("$defs has no {name}"), name, names());
        let value = self.definitions.get(name).ok_or_else(missing)?;
        if node.through.contains(&name) {
            return Err(reference.mistake(format!("the definition {name} refers to itself")));
        }
        let (path, through) =
            (["$defs", name].map(|it| Key::Name(it.into())).into(), [node.through, vec![name]].concat());
        self.resolve(SchemaNode { value, path, through })
    }

    pub fn validation(&mut self, node: SchemaNode<'a>, hops: usize) -> Read<NeedSchema> {
        if hops > MAX_HOPS {
            return Err(node.mistake(format!("a schema can follow at most {MAX_HOPS} links in a row")));
        }
        let mut validation = NeedSchema::default();
        for (keyword, node) in self.resolve(node)?.keywords(&["local", "network", "network_back"], "a validation")? {
            if keyword == "local" {
                validation.local = self.object(node)?;
                continue;
            }
            for (option, node) in self.resolve(node)?.entries()? {
                validation.network.push(self.link(option, keyword == "network_back", node, hops)?);
            }
        }
        Ok(validation)
    }

    fn link(&mut self, option: &str, is_incoming: bool, node: SchemaNode<'a>, hops: usize) -> Read<LinkSchema> {
        if self.model.options_are_known && !self.model.is_link(option) {
            let links = self.model.links.keys().map(String::as_str);
            return Err(node.unknown(format!("{option} is no link type"), option.trim_end_matches("_back"), links));
        }
        let node = self.resolve(node)?;
        node.keywords(&["type", "items", "contains", "minContains", "maxContains"], "the schema of a link")?;
        let mut nested = |key| node.get(key).map(|it| self.validation(it, hops + 1)).transpose();
        let (items, contains) = (nested("items")?, nested("contains")?);
        Ok(LinkSchema {
            option: option.to_owned(),
            is_incoming,
            items,
            contains: contains.zip(Some(node.contained_count()?)),
        })
    }

    pub fn object(&mut self, node: SchemaNode<'a>) -> Read<ObjectSchema> {
        let (mut shape, mut is_closed) = (ObjectSchema::default(), false);
        for (keyword, node) in self.resolve(node)?.keywords(&OBJECT_KEYWORDS, "the schema of a need")? {
            match keyword {
                "type" => node.expect("\"object\" here", |it| (it == "object").then_some(()))?,
                "unevaluatedProperties" => is_closed = !node.expect("true or false", Value::as_bool)?,
                "required" => {
                    for name in node.items()? {
                        shape.required.push(name.expect("names", Value::as_str)?.to_owned());
                    }
                }
                "properties" => {
                    for (name, node) in self.resolve(node)?.entries()? {
                        if self.model.lacks_name(name)
                            || name.strip_suffix("_back").is_some_and(|it| self.model.is_link(it))
                        {
                            return Err(node.unknown(
                                format!("{name} is no field or link"),
                                name,
                                self.model.filter_names(),
                            ));
                        }
                        shape.properties.push((name.to_owned(), self.limits_of(name, node)?));
                    }
                }
                _ => {
                    for part in node.items()? {
                        let part = self.object(part)?;
                        shape.required.extend(part.required);
                        shape.properties.extend(part.properties);
                        shape.closed_to.extend(part.closed_to);
                    }
                }
            }
        }
        shape.closed_to.extend(is_closed.then(|| shape.properties.iter().map(|(name, _)| name.clone()).collect()));
        Ok(shape)
    }

    /// For the field or link type `name`.
    pub fn limits_of(&mut self, name: &str, node: SchemaNode<'a>) -> Read<Limits> {
        let declared = self.model.fields.get(name).map(|field| (field.kind, field.items));
        let types = match name {
            "id" | "type" | "title" | "content" | "docname" => Some((FieldType::Text, FieldType::Text)),
            _ if self.model.is_link(name) => Some((FieldType::List, FieldType::Text)),
            _ => declared.filter(|_| self.model.options_are_known),
        };
        self.limits(node, types.map(|it| it.0), types.map(|it| it.1))
    }

    fn limits(&mut self, node: SchemaNode<'a>, kind: Option<FieldType>, items: Option<FieldType>) -> Read<Limits> {
        let known = match kind {
            Some(FieldType::Text) => TEXT_KEYWORDS,
            Some(FieldType::Integer | FieldType::Float) => NUMBER_KEYWORDS,
            Some(FieldType::Flag) => &["type", "const", "enum"],
            Some(FieldType::List) => LIST_KEYWORDS,
            None => &[TEXT_KEYWORDS, NUMBER_KEYWORDS, LIST_KEYWORDS].concat(),
        };
        let holder = kind.map_or("the schema of a field".to_owned(), |it| format!("a field of type {}", it.name()));
        let (schema, mut limits) = (self.resolve(node)?, Limits::default());
        for (keyword, node) in schema.keywords(known, &holder)? {
            match keyword {
                "type" => match kind.filter(|kind| node.value != kind.name()) {
                    Some(kind) => {
                        return Err(node.mistake(format!("the field's type is {}, not {}", kind.name(), node.value)));
                    }
                    None => node.expect("the name of a type", |it| FieldType::named(it.as_str()?).map(drop))?,
                },
                "const" => limits.allowed = Some(vec![node.value.clone()]),
                "enum" => limits.allowed = Some(node.expect("a list", Value::as_array)?.clone()),
                "pattern" => limits.pattern = Some(pattern(&node)?),
                "format" => {
                    let names = FORMATS.iter().map(|it| it.name).collect::<Vec<_>>().join(", ");
                    limits.format =
                        Some(node.expect(&format!("one of {names}"), |it| {
                            FORMATS.iter().find(|format| it == format.name)
                        })?);
                }
                "multipleOf" => {
                    limits.multiple_of = Some(node.expect("a number above 0", |it| it.as_f64().filter(|&it| it > 0.0))?)
                }
                "uniqueItems" => limits.has_unique_items = node.expect("true or false", Value::as_bool)?,
                "items" => limits.items = Some(Box::new(self.limits(node, items, None)?)),
                "contains" => {
                    limits.contains = Some((Box::new(self.limits(node, items, None)?), schema.contained_count()?))
                }
                _ => {
                    let bound = node.expect("a number", Value::as_f64)?;
                    limits.bounds.extend(BOUNDS.into_iter().find(|it| it.0 == keyword).zip(Some(bound)));
                }
            }
        }
        Ok(limits)
    }
}

fn pattern(node: &SchemaNode) -> Read<(String, fancy_regex::Regex)> {
    let written = node.expect("a text", Value::as_str)?;
    if ["(?=", "(?!", "(?<=", "(?<!"].iter().any(|opener| written.contains(opener)) {
        return Err(node.mistake("Sphinx-Needs allows no look-around in a pattern"));
    }
    let regex =
        python_regex::compile(written).map_err(|error| node.mistake(format!("the pattern is malformed: {error}")))?;
    Ok((written.to_owned(), regex))
}
