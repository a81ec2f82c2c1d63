//! The types, fields and link types of a project.

mod defaults;
mod derivation;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::Value;

use super::filter::{Datum, parse_flag};
use super::id;
use crate::config::sphinx::{NeedType, NeedsConfig, NeedsVersion, OptionOrigin, SphinxConfig};
use crate::text::named_enum;
pub(super) use defaults::{DefaultValue, unfit_default};
pub(super) use derivation::{Derivation, Recipe};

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
    pub(super) version: NeedsVersion,
    /// The options that Sphinx works out, and that no need can set.
    pub(super) derived: IndexMap<String, Derivation, FxBuildHasher>,
    /// The options that only some types have, with those types.
    pub(super) restricted: FxHashMap<String, Vec<String>>,
    /// For each type, the fields that only its needs must set.
    pub(super) mandatory_on_type: FxHashMap<String, Vec<String>>,
    /// The options in which, up to version 5, `name: value` is a variant.
    pub(super) bare_variants: Vec<String>,
    /// What `var` stands for in a filter.
    pub(super) variant_data: Value,
    /// The further names that filters can use. `None` if they are not all known.
    pub(super) filter_data: Option<Value>,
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
    /// `<<…>>` in its value is a variant, and not plain text.
    pub has_variants: bool,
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

impl LinkType {
    pub(super) const PLAIN: Self =
        Self { allows_dead_links: false, has_conditions: true, is_copied: false, is_inferred: false };
}

impl Metamodel {
    pub(super) fn new(sphinx: &SphinxConfig) -> Self {
        let config = &sphinx.needs;
        let variant_options = sphinx.raw("needs_variant_options").value.as_array().into_iter().flatten();
        let variant_options: Vec<String> = variant_options.filter_map(option_text).collect();
        let mut model = Self {
            types: config.types.value.iter().map(|it| (it.directive.clone(), it.clone())).collect(),
            types_are_known: config.types.is_known(),
            options_are_known: config.fields.is_known() && config.links.is_known(),
            version: config.version,
            variant_data: sphinx.raw("needs_variant_data").value.clone(),
            filter_data: sphinx.raw("needs_filter_data").known().map(|&it| it.clone()),
            defaults: defaults::read(config, sphinx.raw("needs_global_options").value),
            derived: derivation::read(config),
            ..Self::default()
        };
        model.add_links(config);
        model.add_fields(config, &variant_options);
        model.add_options_of_types(config);
        model.defaults.retain(|default| !model.derived.contains_key(&default.option));
        model.uncertain.extend(model.derived.iter().filter(|(_, it)| !it.is_digest()).map(|(name, _)| name.clone()));
        model.bare_variants = if config.version.may_precede(6) { variant_options } else { Vec::new() };
        model
    }

    fn add_links(&mut self, config: &NeedsConfig) {
        self.links.extend(["links", PARENT_LINK].map(|name| (name.to_owned(), LinkType::PLAIN)));
        for link in &config.links.value {
            let link_type = LinkType {
                allows_dead_links: link.allow_dead_links,
                has_conditions: link.declaration["parse_conditions"] != false && !config.version.precedes(8),
                is_copied: link.declaration["copy"] == true && link.name != "links",
                is_inferred: false,
            };
            self.links.insert(link.name.clone(), link_type);
        }
    }

    fn add_fields(&mut self, config: &NeedsConfig, variant_options: &[String]) {
        let plain = |name: &str, kind| NeedField {
            kind,
            items: FieldType::Text,
            nullable: !matches!(kind, FieldType::List | FieldType::Flag),
            mandatory: false,
            has_variants: !self.options_are_known || variant_options.iter().any(|it| it == name),
        };
        for (name, kind) in CORE_FIELDS {
            let is_free_text = kind == FieldType::Integer && config.version.precedes(6);
            self.fields.insert(name.into(), plain(name, if is_free_text { FieldType::Text } else { kind }));
        }
        // Of a field and a link type with one name, Sphinx ignores the field.
        for declared in config.fields.value.iter().filter(|it| !self.links.contains_key(&it.name)) {
            let (name, schema) = (&declared.name, &declared.schema);
            let field = self.fields.entry(name.clone()).or_insert(NeedField {
                items: FieldType::of(&schema["items"]),
                nullable: declared.origin != OptionOrigin::List || !schema.is_null(),
                ..plain(name, FieldType::of(schema))
            });
            if field.kind == FieldType::Integer && FieldType::of(schema) == FieldType::Float {
                field.kind = FieldType::Float;
            }
            field.has_variants |= declared.declaration["parse_variants"] == true;
            if declared.declaration["nullable"] == false && field.nullable {
                (field.nullable, field.mandatory) = (false, !self.derived.contains_key(name));
            }
        }
    }

    fn add_options_of_types(&mut self, config: &NeedsConfig) {
        let fields = config.fields.value.iter().map(|it| (&it.name, it.origin));
        for (name, origin) in fields.chain(config.links.value.iter().map(|it| (&it.name, it.origin))) {
            let is_core = self.fields.contains_key(name) && !self.is_extra_field(name);
            if origin == OptionOrigin::Types && !is_core && self.options_are_known {
                self.restricted.insert(name.clone(), Vec::new());
            }
        }
        for need_type in &config.types.value {
            for (name, declaration) in declared_on(&config.types.value, need_type) {
                if let Some(types) = self.restricted.get_mut(name).filter(|it| !it.contains(&need_type.directive)) {
                    types.push(need_type.directive.clone());
                }
                let is_nullable = self.fields.get(name).is_some_and(|field| field.nullable);
                if declaration["nullable"] == false && is_nullable && !self.derived.contains_key(name) {
                    self.mandatory_on_type.entry(need_type.directive.clone()).or_default().push(name.clone());
                }
            }
        }
    }

    /// The fields without which Sphinx drops a need of a type.
    pub(super) fn mandatory_fields(&self, type_name: &str) -> impl Iterator<Item = &String> {
        let general = self.fields.iter().filter(|(_, field)| field.mandatory).map(|(name, _)| name);
        general.chain(self.mandatory_on_type.get(type_name).into_iter().flatten())
    }

    /// Whether Sphinx works out the value that an option's text stands for.
    pub(super) fn is_computed(&self, option: &str, text: &str) -> bool {
        let has_variants = || self.fields.get(option).is_none_or(|field| field.has_variants);
        id::is_computed(text) && (has_variants() || id::is_computed(&text.replace('<', "")))
            || self.has_bare_variant(option, text)
    }

    pub(super) fn has_bare_variant(&self, option: &str, text: &str) -> bool {
        self.bare_variants.iter().any(|it| it == option) && text.contains(':')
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
    pub(super) fn of(schema: &Value) -> Self {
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
