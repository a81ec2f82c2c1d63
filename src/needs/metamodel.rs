//! The types, fields and link types of a project.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde_json::Value;

use super::filter::{Datum, Doubt, Filter, parse_flag};
use super::id;
use crate::config::sphinx::{NeedType, NeedsConfig};
use crate::text::named_enum;

pub const PARENT_LINK: &str = "parent_needs";
pub const SOURCE_DOC: &str = "source_doc";

/// Options that steer the directive, and are no fields of the need.
pub const DIRECTIVE_OPTIONS: [&str; 3] = ["id", "delete", "title_from_content"];

const CORE_FIELDS: [(&str, FieldType); 13] = [
    ("status", FieldType::Text),
    ("tags", FieldType::List),
    ("constraints", FieldType::List),
    ("collapse", FieldType::Flag),
    ("hide", FieldType::Flag),
    ("jinja_content", FieldType::Flag),
    ("layout", FieldType::Text),
    ("style", FieldType::Text),
    ("template", FieldType::Text),
    ("pre_template", FieldType::Text),
    ("post_template", FieldType::Text),
    ("duration", FieldType::Integer),
    ("completion", FieldType::Integer),
];

#[derive(Debug, Default)]
pub struct Metamodel {
    pub types: IndexMap<String, NeedType, FxBuildHasher>,
    pub fields: IndexMap<String, NeedField, FxBuildHasher>,
    /// Declared or inferred.
    pub links: IndexMap<String, LinkType, FxBuildHasher>,
    pub types_are_known: bool,
    /// Any other option is a mistake.
    pub options_are_known: bool,
    /// The most specific first.
    pub(super) defaults: Vec<DefaultValue>,
    /// Options that Sphinx derives, or that a filter which we cannot judge may set.
    pub(super) uncertain: Vec<String>,
}

named_enum! {
    /// By their names in JSON Schema.
    pub enum FieldType {
        Text = "string",
        Integer = "integer",
        Float = "number",
        Flag = "boolean",
        List = "array",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NeedField {
    pub kind: FieldType,
    /// The type of a list's items.
    pub items: FieldType,
    /// Without a value it is `None`, and not the empty value of its type.
    pub nullable: bool,
    /// Sphinx drops a need that has no value for it.
    pub mandatory: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct LinkType {
    pub allows_dead_links: bool,
    pub has_conditions: bool,
    /// Its links are added to `links` too.
    pub is_copied: bool,
    /// Only its values tell that it is a link.
    pub is_inferred: bool,
}

#[derive(Debug)]
pub(super) struct DefaultValue {
    pub option: String,
    pub for_type: Option<String>,
    pub predicate: Option<Result<Filter, Doubt>>,
    pub value: String,
}

impl LinkType {
    pub(super) const PLAIN: Self =
        Self { allows_dead_links: false, has_conditions: true, is_copied: false, is_inferred: false };
}

impl Metamodel {
    pub(super) fn new(config: &NeedsConfig, global_options: &Value) -> Self {
        let mut model = Self {
            types: config.types.value.iter().map(|it| (it.directive.clone(), it.clone())).collect(),
            types_are_known: config.types.is_known(),
            options_are_known: config.fields.is_known() && config.links.is_known(),
            ..Self::default()
        };
        for (name, kind) in CORE_FIELDS {
            let nullable = !matches!(kind, FieldType::List | FieldType::Flag);
            model.fields.insert(name.into(), NeedField { kind, items: FieldType::Text, nullable, mandatory: false });
        }
        for field in &config.fields.value {
            let nullable = field.declaration["nullable"].as_bool();
            model.fields.entry(field.name.clone()).or_insert(NeedField {
                kind: FieldType::of(&field.schema),
                items: FieldType::of(&field.schema["items"]),
                nullable: nullable.unwrap_or(!field.schema.is_null()),
                mandatory: nullable == Some(false) && !field.schema.is_null(),
            });
        }
        model.links.extend(["links", PARENT_LINK].map(|name| (name.to_owned(), LinkType::PLAIN)));
        for link in &config.links.value {
            let link_type = LinkType {
                allows_dead_links: link.allow_dead_links,
                has_conditions: link.declaration["parse_conditions"] != false,
                is_copied: link.declaration["copy"] == true && link.name != "links",
                is_inferred: false,
            };
            model.links.insert(link.name.clone(), link_type);
        }
        for need_type in &config.types.value {
            for (name, declaration) in declared_on(&config.types.value, need_type) {
                model.add_defaults(name, Some(&need_type.directive), declaration);
            }
        }
        let fields = config.fields.value.iter().map(|it| (&it.name, &it.declaration));
        let links = config.links.value.iter().map(|it| (&it.name, &it.declaration));
        for (name, declaration) in fields.chain(links).chain(global_options.as_object().into_iter().flatten()) {
            model.add_defaults(name, None, declaration);
        }
        model
    }

    fn add_defaults(&mut self, option: &str, for_type: Option<&String>, declaration: &Value) {
        if !declaration["derive"].is_null() {
            self.uncertain.push(option.to_owned());
        }
        let predicates = declaration["predicates"].as_array().into_iter().flatten();
        let cases = predicates.map(|pair| (pair[0].as_str().map(Filter::parse), &pair[1]));
        for (predicate, value) in cases.chain([(None, &declaration["default"])]) {
            if let Some(value) = option_text(value) {
                let (option, for_type) = (option.to_owned(), for_type.cloned());
                self.defaults.push(DefaultValue { option, for_type, predicate, value });
            }
        }
    }

    pub fn is_link(&self, option: &str) -> bool {
        self.links.contains_key(option)
    }

    /// Whether the configuration, or inference, has an option of this name.
    pub fn declares(&self, option: &str) -> bool {
        self.fields.contains_key(option) || self.is_link(option) || DIRECTIVE_OPTIONS.contains(&option)
    }

    /// Whether the project adds this field to the built-in ones.
    pub fn is_extra_field(&self, name: &str) -> bool {
        self.fields.get_index_of(name).is_some_and(|at| at >= CORE_FIELDS.len())
    }

    pub fn option_names(&self) -> impl Iterator<Item = &str> {
        self.fields.keys().chain(self.links.keys()).map(String::as_str).chain(DIRECTIVE_OPTIONS)
    }

    pub fn is_uncertain(&self, option: &str) -> bool {
        self.uncertain.iter().any(|it| it == option)
    }
}

/// A type, then those that it inherits from.
pub(super) fn lineage<'a>(types: &'a [NeedType], need_type: &'a NeedType) -> impl Iterator<Item = &'a NeedType> {
    let parent = |child: &&NeedType| {
        let name = child.declaration["inherits"].as_str()?;
        types.iter().find(|it| it.directive == name)
    };
    std::iter::successors(Some(need_type), parent).take(types.len())
}

/// The fields and links that a type declares or inherits, its own first.
pub(super) fn declared_on<'a>(
    types: &'a [NeedType],
    need_type: &'a NeedType,
) -> impl Iterator<Item = (&'a String, &'a Value)> {
    lineage(types, need_type)
        .flat_map(|it| ["fields", "links"].map(|key| it.declaration[key].as_object()))
        .flatten()
        .flatten()
}

/// A JSON value as it would be written in an option.
pub(super) fn option_text(value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Object(_) => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => Some(items.iter().filter_map(option_text).collect::<Vec<_>>().join(", ")),
        _ => Some(value.to_string()),
    }
}

impl FieldType {
    fn of(schema: &Value) -> Self {
        match schema["type"].as_str() {
            Some("integer") => Self::Integer,
            Some("number") => Self::Float,
            Some("boolean") => Self::Flag,
            Some("array") => Self::List,
            _ => Self::Text,
        }
    }

    fn read(self, text: &str) -> Result<Datum<'_>, &'static str> {
        match self {
            Self::Integer if text.is_empty() => Ok(Datum::Integer(0)),
            Self::Float if text.is_empty() => Ok(Datum::Float(0.0)),
            Self::Integer => text.replace('_', "").parse().map(Datum::Integer).map_err(|_| "a whole number"),
            Self::Float => text.replace('_', "").parse().map(Datum::Float).map_err(|_| "a number"),
            Self::Flag => parse_flag(text).map(Datum::Bool).ok_or("true or false"),
            Self::Text | Self::List => Ok(Datum::text(text)),
        }
    }
}

impl NeedField {
    /// The value of an option's text, or what the text should have been.
    pub fn read(self, text: &str) -> Result<Datum<'_>, &'static str> {
        match self.kind {
            FieldType::List => {
                id::split(text).map(|item| self.items.read(item)).collect::<Result<_, _>>().map(Datum::List)
            }
            kind => kind.read(text),
        }
    }

    pub fn unset(self) -> Datum<'static> {
        match self.kind {
            _ if self.nullable => Datum::None,
            FieldType::Flag => Datum::Bool(false),
            _ => self.read("").unwrap_or(Datum::None),
        }
    }
}
