//! What a schema asks of one value.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::BreachKind;
use crate::needs::filter::Datum;
use crate::needs::metamodel::option_text;
use crate::text::counted;

/// A keyword, whether it is a lower bound, whether the bound itself is allowed, and its words.
pub type Bound = (&'static str, bool, bool, &'static str);

pub const BOUNDS: [Bound; 8] = [
    ("minimum", true, true, "at least"),
    ("maximum", false, true, "at most"),
    ("exclusiveMinimum", true, false, "more than"),
    ("exclusiveMaximum", false, false, "less than"),
    ("minLength", true, true, "a length of at least"),
    ("maxLength", false, true, "a length of at most"),
    ("minItems", true, true, "at least"),
    ("maxItems", false, true, "at most"),
];

const DATE: &str = r"[0-9]{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12][0-9]|3[01])|(?:0[469]|11)-(?:0[1-9]|[12][0-9]|30)|02-(?:0[1-9]|[12][0-9]))";
const TIME: &str = r"(?:[01][0-9]|2[0-3]):[0-5][0-9]:(?:[0-5][0-9]|60)(?:\.[0-9]+)?(?:[zZ]|[+-][0-9]{2}:[0-9]{2})";

/// The formats that Sphinx-Needs allows, each with an example and a pattern.
pub static FORMATS: LazyLock<[TextFormat; 7]> = LazyLock::new(|| {
    [
        ("date", "2030-12-31", DATE.to_owned()),
        ("time", "23:59:00Z", TIME.to_owned()),
        ("date-time", "2030-12-31T23:59:00Z", format!("{DATE}[tT]{TIME}")),
        ("duration", "P1DT2H", r"P(?:[0-9]+W|(?:[0-9]+[YMD])+(?:T(?:[0-9]+[HMS])+)?|T(?:[0-9]+[HMS])+)".to_owned()),
        ("email", "name@example.com", r"[^\s@]+@[^\s@]+".to_owned()),
        ("uri", "https://example.com", r"[A-Za-z][A-Za-z0-9+.-]*:[!-~]*".to_owned()),
        (
            "uuid",
            "123e4567-e89b-12d3-a456-426614174000",
            "[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}".to_owned(),
        ),
    ]
    .map(|(name, example, pattern)| TextFormat {
        name,
        example,
        regex: Regex::new(&format!("^(?:{pattern})$")).expect("a valid pattern"),
    })
});

pub struct TextFormat {
    pub name: &'static str,
    example: &'static str,
    regex: Regex,
}

#[derive(Default)]
pub struct Limits {
    pub allowed: Option<Vec<Value>>,
    pub pattern: Option<(String, fancy_regex::Regex)>,
    pub format: Option<&'static TextFormat>,
    pub bounds: Vec<(Bound, f64)>,
    pub multiple_of: Option<f64>,
    pub has_unique_items: bool,
    pub items: Option<Box<Limits>>,
    pub contains: Option<(Box<Limits>, ContainedCount)>,
}

/// How many items have to fit the schema under `contains`.
#[derive(Clone, Copy)]
pub struct ContainedCount {
    pub least: usize,
    pub most: Option<usize>,
}

/// A value, or an item of a list, that is outside its limits.
pub struct Misfit<'a> {
    pub kind: BreachKind,
    pub item: Option<String>,
    pub expected: String,
    pub allowed: &'a [Value],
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
            && self.format.is_none()
            && self.bounds.is_empty()
            && self.multiple_of.is_none()
            && !self.has_unique_items
            && self.items.as_ref().is_none_or(|items| items.is_empty())
            && self.contains.is_none()
    }

    pub fn misfits(&self, value: &Datum) -> Vec<Misfit<'_>> {
        let mut misfits = Vec::new();
        let mut add = |kind, expected, allowed| misfits.push(Misfit { kind, item: None, expected, allowed });
        let is_value = |json: &Value| Datum::from_json(json).is_some_and(|allowed| allowed.equals(value));
        if let Some(allowed) = self.allowed.as_ref().filter(|allowed| !allowed.iter().any(is_value)) {
            add(BreachKind::NotAllowed, words(allowed).join(", "), allowed.as_slice());
        }
        if let Some(((pattern, regex), text)) = self.pattern.as_ref().zip(value.as_str()) {
            match regex.is_match(text) {
                Ok(true) => {}
                Ok(false) => add(BreachKind::Pattern, pattern.clone(), &[]),
                Err(_) => {
                    add(BreachKind::Pattern, format!("{pattern}, which backtracks too much on it and gave up"), &[])
                }
            }
        }
        self.unmet_bounds(value).into_iter().for_each(|expected| add(BreachKind::Bound, expected, &[]));
        let Some((limits, Datum::List(items))) = self.items.as_ref().map(|it| (it, value)) else { return misfits };
        for item in items {
            let text = || Some(item.as_str().map_or_else(|| item.describe(), str::to_owned));
            misfits.extend(limits.misfits(item).into_iter().map(|misfit| Misfit { item: text(), ..misfit }));
        }
        misfits
    }

    /// Each as what the value must have.
    fn unmet_bounds(&self, value: &Datum) -> Vec<String> {
        let mut unmet = Vec::new();
        for &((keyword, is_lower, is_inclusive, words), bound) in &self.bounds {
            let counts_items = keyword.ends_with("Items");
            let measure = match value {
                Datum::List(items) => counts_items.then_some(items.len() as f64),
                _ if keyword.ends_with("Length") => value.as_str().map(|text| text.chars().count() as f64),
                _ => value.number().filter(|_| !counts_items),
            };
            if measure.is_some_and(|it| if it == bound { !is_inclusive } else { (it < bound) == is_lower }) {
                let amount = if counts_items { counted(bound as usize, "item") } else { bound.to_string() };
                unmet.push(format!("{words} {amount}"));
            }
        }
        if let Some((format, text)) = self.format.zip(value.as_str())
            && !format.regex.is_match(text)
        {
            unmet.push(format!("the format {}, as in {}", format.name, format.example));
        }
        if let Some((step, number)) = self.multiple_of.zip(value.number())
            && (number / step - (number / step).round()).abs() > 1e-9
        {
            unmet.push(format!("a multiple of {step}"));
        }
        let Datum::List(items) = value else { return unmet };
        if self.has_unique_items && items.iter().map(Datum::describe).collect::<FxHashSet<_>>().len() < items.len() {
            unmet.push("no item twice".to_owned());
        }
        if let Some((wanted, count)) = &self.contains {
            let fitting = items.iter().filter(|item| wanted.misfits(item).is_empty()).count();
            let bound = count.unmet(fitting, fitting);
            unmet.extend(
                bound.map(|(words, bound)| format!("{words} {} {}", counted(bound, "item"), wanted.describe())),
            );
        }
        unmet
    }

    fn describe(&self) -> String {
        match (&self.allowed, &self.pattern) {
            (Some(allowed), _) => format!("like {}", words(allowed).join(" or ")),
            (None, Some((pattern, _))) => format!("like {pattern}"),
            (None, None) => "of the kind that the schema describes".to_owned(),
        }
    }
}

impl ContainedCount {
    /// The bound that a count breaks, wherever it lies from `certain` to `possible`.
    pub fn unmet(self, certain: usize, possible: usize) -> Option<(&'static str, usize)> {
        let too_few = (possible < self.least).then_some(("at least", self.least));
        too_few.or_else(|| Some(("at most", self.most.filter(|&most| certain > most)?)))
    }

    pub fn is_met(self, certain: usize, possible: usize) -> bool {
        certain >= self.least && self.most.is_none_or(|most| possible <= most)
    }
}

fn words(values: &[Value]) -> Vec<String> {
    values.iter().filter_map(option_text).collect()
}
