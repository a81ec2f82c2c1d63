//! Filters and link conditions: the part of Python that people use there.

mod evaluate;
mod index;
mod parse;
mod values;

use std::borrow::Cow;

pub use evaluate::FilterNames;
pub use index::NeedColumns;
pub use values::{BackLinks, NeedValues};

/// A Python value.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum<'a> {
    None,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(Cow<'a, str>),
    /// The text of an option whose type is not known. It compares as whatever it is compared with.
    Untyped(&'a str),
    List(Vec<Datum<'a>>),
}

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    /// Python would raise an error.
    #[error("{0}")]
    Raises(String),
    /// Python may well have an answer, but we do not.
    #[error("{0}")]
    Beyond(String),
}

#[derive(Debug)]
pub struct Filter(FilterExpression);

#[derive(Debug)]
enum FilterExpression {
    Constant(Datum<'static>),
    Name(String),
    /// `var.a.b`, without the `var`.
    Variant(Vec<String>),
    ThisDoc,
    List(Vec<FilterExpression>),
    Not(Box<FilterExpression>),
    And(Vec<FilterExpression>),
    Or(Vec<FilterExpression>),
    Compare(Box<FilterExpression>, Vec<(Operator, FilterExpression)>),
    /// A method's first argument is its receiver.
    Call(Function, Vec<FilterExpression>),
    Search(Box<fancy_regex::Regex>, Box<FilterExpression>),
    Comprehension(Box<Comprehension>),
}

/// `item for variable in source if condition`, as a list.
#[derive(Debug)]
struct Comprehension {
    item: FilterExpression,
    variable: String,
    source: FilterExpression,
    condition: Option<FilterExpression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Is,
    IsNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Function {
    Len,
    Any,
    All,
    Bool,
    Lower,
    Upper,
    StartsWith,
    EndsWith,
}

impl Filter {
    pub fn parse(text: &str) -> Result<Self, Doubt> {
        parse::expression(text).map(Self)
    }

    pub fn holds<'a>(&'a self, names: &impl FilterNames<'a>) -> Result<bool, Doubt> {
        self.0.truth(names)
    }

    /// The fields that the filter reads, in its order.
    pub fn fields(&self) -> Vec<&str> {
        self.0.fields()
    }
}

impl FilterExpression {
    fn fields(&self) -> Vec<&str> {
        let (mut fields, mut pending) = (Vec::new(), vec![self]);
        while let Some(expression) = pending.pop() {
            match expression {
                FilterExpression::Name(name) if !fields.contains(&name.as_str()) => fields.push(name.as_str()),
                FilterExpression::List(all)
                | FilterExpression::And(all)
                | FilterExpression::Or(all)
                | FilterExpression::Call(_, all) => {
                    pending.extend(all.iter().rev());
                }
                FilterExpression::Not(inner) | FilterExpression::Search(_, inner) => pending.push(inner),
                FilterExpression::Compare(first, rest) => {
                    pending.extend(rest.iter().rev().map(|(_, operand)| operand).chain([&**first]));
                }
                FilterExpression::Comprehension(each) => {
                    for name in each.condition.iter().chain([&each.item]).flat_map(Self::fields) {
                        fields.extend((name != each.variable && !fields.contains(&name)).then_some(name));
                    }
                    pending.push(&each.source);
                }
                _ => {}
            }
        }
        fields
    }
}

impl<'a> Datum<'a> {
    pub fn text(text: &'a str) -> Self {
        Self::Text(text.into())
    }

    pub fn from_json(value: &'a serde_json::Value) -> Option<Self> {
        use serde_json::Value;
        Some(match value {
            Value::Null => Self::None,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => number.as_i64().map(Self::Integer).or(number.as_f64().map(Self::Float))?,
            Value::String(text) => Self::text(text),
            Value::Array(items) => Self::List(items.iter().map(Self::from_json).collect::<Option<_>>()?),
            Value::Object(_) => return None,
        })
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::None => serde_json::Value::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Integer(number) => (*number).into(),
            Self::Float(number) => (*number).into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Untyped(text) => (*text).into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Untyped(text) => Some(text),
            _ => None,
        }
    }
}

/// A flag as Sphinx-Needs reads it.
pub fn parse_flag(text: &str) -> Option<bool> {
    let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match among(&["", "true", "yes", "y", "t", "on", "1"]) {
        true => Some(true),
        false => among(&["false", "no", "n", "f", "off", "0"]).then_some(false),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    struct Sample;

    impl<'a> FilterNames<'a> for Sample {
        fn field(&self, name: &str) -> Result<Datum<'a>, Doubt> {
            Ok(match name {
                "id" => Datum::text("REQ_Pump"),
                "version" => Datum::Integer(2),
                "loose" => Datum::Untyped("2"),
                "status" => Datum::None,
                "tags" => Datum::List(vec![Datum::text("a"), Datum::text("bc")]),
                _ => return Err(Doubt::Raises("undefined".into())),
            })
        }

        fn this_doc(&self) -> Result<bool, Doubt> {
            Ok(true)
        }
    }

    fn run(text: &str) -> Result<bool, Doubt> {
        Filter::parse(text)?.holds(&Sample)
    }

    #[test]
    fn expressions_mean_what_they_mean_in_python() {
        let holding = [
            "version==2",
            "1 < version <= 2.0",
            "loose == 2 and loose == '2' and loose > 1",
            "status is None and not status",
            "'a' in tags and 'b' not in tags and 'Pu' in id",
            "version in (1, 2,) and version in [2] and (version) == 2",
            "c.this_doc() or nosuch",
            "any('c' in id for id in tags) and not all([t == 'a' for t in tags]) and all(t for t in []) and bool(tags)",
            "len([t for t in tags if t.startswith('b') and version == 2]) == 1",
            "(status or 'x') == \"x\"",
            "id.lower().startswith(('x', 'req')) and len(tags) == 2",
            r"search(r'_P\w+$', id) and 'it\'s' != id",
        ];
        for text in holding {
            assert_eq!(run(text), Ok(true), "{text}");
        }
        for text in ["version == '2'", "status is not None and status > 1", "not tags", "3 > version > 2"] {
            assert_eq!(run(text), Ok(false), "{text}");
        }
    }

    #[test]
    fn an_error_is_told_from_what_is_not_understood() {
        for text in ["status > 1", "nosuch == 1", "'a' in status"] {
            assert!(matches!(run(text), Err(Doubt::Raises(_))), "{text}");
        }
        for text in
            ["all(any(u for u in tags) for t in tags)", "version + 1", "id[0] == 'R'", "", "id.title()", "id is 'a'"]
        {
            assert!(matches!(run(text), Err(Doubt::Beyond(_))), "{text}");
        }
    }

    #[test]
    fn the_variable_of_a_comprehension_is_no_field() {
        assert_eq!(Filter::parse("any(t == id for t in tags if status)").unwrap().fields(), ["status", "id", "tags"]);
    }

    #[test]
    fn deep_nesting_is_refused_even_behind_brackets_in_strings() {
        for opener in ["(", "[", "not ", "(')' or ", "len("] {
            assert!(matches!(run(&opener.repeat(100_000)), Err(Doubt::Beyond(_))), "{opener}");
        }
        assert_eq!(run(&format!("{}version{}", "(".repeat(16), ")".repeat(16))), Ok(true));
        assert!(run(&format!("{}version +", "len([(".repeat(5))).is_err());
    }

    #[test]
    fn unclosed_brackets_at_the_greatest_depth_are_refused_without_a_hang() {
        for opener in [
            "id.f(",
            "id.f().f(",
            "f(",
            "f(id, ",
            "(id, ",
            "[id, ",
            "{",
            "(not ",
            "(id or ",
            "(id <= ",
            "f(t for t in ",
        ] {
            assert!(matches!(run(&opener.repeat(15)), Err(Doubt::Beyond(_))), "{opener}");
        }
        assert_eq!(run("'A'.lower().upper().lower().startswith('a')"), Ok(true));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn double_negation_changes_no_outcome(text in r"(id|tags|status|loose|2|'a'|\(|\)|\[|\]|,| (in|is|not|and|or|<|==) ){1,8}") {
            if let Ok(outcome) = run(&text) {
                prop_assert_eq!(run(&format!("not not ({text})")), Ok(outcome));
            }
        }
    }
}
