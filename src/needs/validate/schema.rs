//! The part of JSON Schema that projects use to constrain a need's own fields.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::config::python_regex;
use crate::needs::BreachKind;
use crate::needs::filter::Datum;

/// Definitions can refer to each other in a circle, or double at each step.
const MAX_SUBSCHEMAS: usize = 10_000;
const MAX_DEPTH: usize = 32;

/// A keyword, whether it is a lower bound, whether the bound itself is allowed, and its words.
type Bound = (&'static str, bool, bool, &'static str, &'static str);

const BOUNDS: [Bound; 8] = [
    ("minimum", true, true, "at least", ""),
    ("maximum", false, true, "at most", ""),
    ("exclusiveMinimum", true, false, "more than", ""),
    ("exclusiveMaximum", false, false, "less than", ""),
    ("minLength", true, true, "a length of at least", ""),
    ("maxLength", false, true, "a length of at most", ""),
    ("minItems", true, true, "at least", " item(s)"),
    ("maxItems", false, true, "at most", " item(s)"),
];

/// What a schema asks of a need.
#[derive(Default)]
pub struct ObjectSchema {
    pub required: Vec<String>,
    pub properties: Vec<(String, Limits)>,
}

/// What a schema asks of one value.
#[derive(Default)]
pub struct Limits {
    allowed: Option<Vec<Value>>,
    pattern: Option<(String, fancy_regex::Regex)>,
    bounds: Vec<(Bound, f64)>,
    items: Option<Box<Limits>>,
    contains: Option<Box<Limits>>,
}

/// A value, or an item of a list, that is outside its limits.
pub struct Misfit<'a> {
    pub kind: BreachKind,
    pub item: Option<String>,
    pub expected: String,
    pub allowed: &'a [Value],
}

/// Reads schemas, and remembers the keywords that it had to pass over.
pub struct SchemaReader<'a> {
    root: &'a Value,
    visited: usize,
    pub skipped: BTreeSet<String>,
    pub skip_count: usize,
}

impl<'a> SchemaReader<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { root, visited: 0, skipped: BTreeSet::new(), skip_count: 0 }
    }

    pub fn skip(&mut self, keyword: &str) {
        self.skipped.insert(keyword.to_owned());
        self.skip_count += 1;
    }

    pub fn shape(&mut self, schema: &'a Value) -> ObjectSchema {
        let mut shape = ObjectSchema::default();
        for (keyword, value) in self.keywords(schema, 0) {
            match (keyword, value) {
                ("required", Value::Array(names)) => {
                    shape.required.extend(names.iter().filter_map(Value::as_str).map(str::to_owned));
                }
                ("properties", Value::Object(properties)) => {
                    shape.properties.extend(properties.iter().map(|(name, it)| (name.clone(), self.limits(it))));
                }
                _ => self.skip(keyword),
            }
        }
        shape
    }

    pub fn limits(&mut self, schema: &'a Value) -> Limits {
        self.limits_at(schema, 0)
    }

    fn limits_at(&mut self, schema: &'a Value, depth: usize) -> Limits {
        let mut limits = Limits::default();
        for (keyword, value) in self.keywords(schema, depth) {
            let bound = BOUNDS.into_iter().find(|bound| bound.0 == keyword).zip(value.as_f64());
            match (keyword, value) {
                ("const", _) => limits.allowed = Some(vec![value.clone()]),
                ("enum", Value::Array(values)) => limits.allowed = Some(values.clone()),
                ("pattern", Value::String(pattern)) => match python_regex::compile(pattern) {
                    Ok(regex) => limits.pattern = Some((pattern.clone(), regex)),
                    Err(_) => self.skip(keyword),
                },
                ("items", _) => limits.items = Some(Box::new(self.limits_at(value, depth + 1))),
                ("contains", _) => limits.contains = Some(Box::new(self.limits_at(value, depth + 1))),
                _ if bound.is_some() => limits.bounds.extend(bound),
                _ => self.skip(keyword),
            }
        }
        limits
    }

    /// With `$ref` and `allOf` flattened, and without those that constrain nothing here.
    fn keywords(&mut self, schema: &'a Value, depth: usize) -> Vec<(&'a str, &'a Value)> {
        self.visited += 1;
        if self.visited > MAX_SUBSCHEMAS || depth > MAX_DEPTH {
            self.skip("$ref");
            return Vec::new();
        }
        let mut keywords = Vec::new();
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            let referred = || self.root.pointer(value.as_str()?.strip_prefix('#')?);
            match (keyword.as_str(), value) {
                ("type" | "title" | "description" | "$comment", _) => {}
                ("allOf", Value::Array(all)) => keywords.extend(all.iter().flat_map(|it| self.keywords(it, depth + 1))),
                ("$ref", _) if referred().is_some() => {
                    keywords.extend(referred().map(|it| self.keywords(it, depth + 1)).unwrap_or_default());
                }
                (keyword, _) => keywords.push((keyword, value)),
            }
        }
        keywords
    }
}

impl Limits {
    pub fn one_of(values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self { allowed: Some(values.into_iter().map(Into::into).collect()), ..Self::default() }
    }

    pub fn for_each_item(items: Self) -> Self {
        Self { items: Some(Box::new(items)), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.allowed.is_none()
            && self.pattern.is_none()
            && self.bounds.is_empty()
            && self.items.is_none()
            && self.contains.is_none()
    }

    pub fn misfits(&self, value: &Datum) -> Vec<Misfit<'_>> {
        let mut misfits = Vec::new();
        let mut add = |kind, expected, allowed| misfits.push(Misfit { kind, item: None, expected, allowed });
        let is_value = |json: &Value| Datum::from_json(json).is_some_and(|allowed| allowed.equals(value));
        if let Some(allowed) = self.allowed.as_ref().filter(|allowed| !allowed.iter().any(is_value)) {
            let words: Vec<String> = allowed.iter().filter_map(crate::needs::metamodel::option_text).collect();
            add(BreachKind::NotAllowed, words.join(", "), allowed.as_slice());
        }
        if let Some(((pattern, regex), text)) = self.pattern.as_ref().zip(value.as_str())
            && matches!(regex.is_match(text), Ok(false))
        {
            add(BreachKind::Pattern, pattern.clone(), &[]);
        }
        for &((keyword, is_lower, is_inclusive, before, after), bound) in &self.bounds {
            let measure = match value {
                Datum::List(items) => keyword.ends_with("Items").then_some(items.len() as f64),
                _ if keyword.ends_with("Length") => value.as_str().map(|text| text.chars().count() as f64),
                _ => value.number().filter(|_| !keyword.ends_with("Items")),
            };
            if measure.is_some_and(|it| if it == bound { !is_inclusive } else { (it < bound) == is_lower }) {
                add(BreachKind::Bound, format!("{before} {bound}{after}"), &[]);
            }
        }
        let Datum::List(items) = value else { return misfits };
        if let Some(wanted) = self.contains.as_ref().filter(|it| !items.iter().any(|item| it.misfits(item).is_empty()))
        {
            let expected = wanted.misfits(&Datum::text("")).pop().map(|it| it.expected).unwrap_or_default();
            add(BreachKind::Bound, format!("an item like {expected}"), &[]);
        }
        for (limits, item) in self.items.iter().flat_map(|limits| items.iter().map(move |item| (limits, item))) {
            let text = || Some(item.as_str().map_or_else(|| item.describe(), str::to_owned));
            misfits.extend(limits.misfits(item).into_iter().map(|misfit| Misfit { item: text(), ..misfit }));
        }
        misfits
    }
}
