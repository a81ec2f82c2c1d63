use std::cmp::Ordering;

use super::{Comprehension, Datum, Doubt, FilterExpression, Function, Operator, parse_flag};

/// What the names in a filter stand for.
pub trait FilterNames<'a> {
    fn field(&self, name: &str) -> Result<Datum<'a>, Doubt>;

    fn this_doc(&self) -> Result<bool, Doubt> {
        Err(Doubt::Raises("c.this_doc() cannot be used here".into()))
    }

    /// The project's variant data.
    fn variants(&self) -> &'a serde_json::Value {
        &serde_json::Value::Null
    }
}

impl FilterExpression {
    pub(super) fn truth<'a>(&'a self, names: &impl FilterNames<'a>) -> Result<bool, Doubt> {
        match self {
            Self::And(operands) | Self::Or(operands) => {
                // An operand that we cannot judge does not matter if a later one decides.
                let (decisive, mut doubt) = (matches!(self, Self::Or(_)), None);
                for operand in operands {
                    match operand.truth(names) {
                        Ok(outcome) if outcome == decisive => return Ok(decisive),
                        Ok(_) => {}
                        Err(raised @ Doubt::Raises(_)) => return Err(doubt.unwrap_or(raised)),
                        Err(beyond) => doubt = doubt.or(Some(beyond)),
                    }
                }
                doubt.map_or(Ok(!decisive), Err)
            }
            _ => self.value(names)?.truth(),
        }
    }

    fn value<'a>(&'a self, names: &impl FilterNames<'a>) -> Result<Datum<'a>, Doubt> {
        let values = |all: &'a [Self]| all.iter().map(|it| it.value(names)).collect::<Result<Vec<_>, _>>();
        Ok(match self {
            Self::Constant(Datum::Text(text)) => Datum::text(text),
            Self::Constant(constant) => constant.clone(),
            Self::Name(name) => names.field(name)?,
            Self::Variant(path) => {
                let found = path.iter().try_fold(names.variants(), |data, key| data.get(key));
                let unknown = || Doubt::Beyond(format!("var.{} is not known", path.join(".")));
                found.and_then(Datum::from_json).ok_or_else(unknown)?
            }
            Self::ThisDoc => Datum::Bool(names.this_doc()?),
            Self::List(items) => Datum::List(values(items)?),
            Self::Not(operand) => Datum::Bool(!operand.truth(names)?),
            Self::And(operands) | Self::Or(operands) => {
                let mut last = Datum::None;
                for operand in operands {
                    last = operand.value(names)?;
                    if last.truth()? == matches!(self, Self::Or(_)) {
                        break;
                    }
                }
                last
            }
            Self::Compare(first, rest) => {
                let mut left = first.value(names)?;
                for (operator, operand) in rest {
                    let right = operand.value(names)?;
                    if !compare(&left, *operator, &right)? {
                        return Ok(Datum::Bool(false));
                    }
                    left = right;
                }
                Datum::Bool(true)
            }
            Self::Call(function, arguments) => call(*function, &values(arguments)?)?,
            Self::Comprehension(comprehension) => Datum::List(comprehension.items(names)?),
            Self::Search(regex, subject) => {
                let found = regex.is_match(subject.value(names)?.expect_text()?);
                Datum::Bool(found.map_err(|error| Doubt::Beyond(error.to_string()))?)
            }
        })
    }
}

/// The names inside a comprehension.
struct WithVariable<'n, 'a> {
    outer: &'n dyn FilterNames<'a>,
    name: &'n str,
    value: &'n Datum<'a>,
}

impl<'a> FilterNames<'a> for WithVariable<'_, 'a> {
    fn field(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        if name == self.name { Ok(self.value.clone()) } else { self.outer.field(name) }
    }

    fn this_doc(&self) -> Result<bool, Doubt> {
        self.outer.this_doc()
    }

    fn variants(&self) -> &'a serde_json::Value {
        self.outer.variants()
    }
}

impl Comprehension {
    fn items<'a>(&'a self, outer: &impl FilterNames<'a>) -> Result<Vec<Datum<'a>>, Doubt> {
        let mut items = Vec::new();
        for value in self.source.value(outer)?.expect_list()? {
            let names = WithVariable { outer, name: &self.variable, value };
            if self.condition.as_ref().map_or(Ok(true), |condition| condition.truth(&names))? {
                items.push(self.item.value(&names)?);
            }
        }
        Ok(items)
    }
}

fn call<'a>(function: Function, arguments: &[Datum]) -> Result<Datum<'a>, Doubt> {
    let subject = arguments.first().unwrap_or(&Datum::None);
    let any_affix = |has: fn(&str, &str) -> bool| {
        let text = subject.expect_text()?;
        let affixes = match &arguments[1..] {
            [Datum::List(affixes)] => affixes,
            single => single,
        };
        affixes.iter().try_fold(false, |found, affix| Ok(found || has(text, affix.expect_text()?))).map(Datum::Bool)
    };
    let truths = || subject.expect_list()?.iter().map(Datum::truth).collect::<Result<Vec<_>, _>>();
    match (function, subject) {
        (Function::Any, _) => Ok(Datum::Bool(truths()?.contains(&true))),
        (Function::All, _) => Ok(Datum::Bool(!truths()?.contains(&false))),
        (Function::Bool, _) => subject.truth().map(Datum::Bool),
        (Function::Len, Datum::List(items)) => Ok(Datum::Integer(items.len() as i64)),
        (Function::Len, _) => Ok(Datum::Integer(subject.expect_text()?.chars().count() as i64)),
        (Function::Lower, _) => Ok(Datum::Text(subject.expect_text()?.to_lowercase().into())),
        (Function::Upper, _) => Ok(Datum::Text(subject.expect_text()?.to_uppercase().into())),
        (Function::StartsWith, _) => any_affix(|text, affix| text.starts_with(affix)),
        (Function::EndsWith, _) => any_affix(|text, affix| text.ends_with(affix)),
    }
}

fn compare(left: &Datum, operator: Operator, right: &Datum) -> Result<bool, Doubt> {
    let order = || {
        let unordered = || Doubt::Raises(format!("{} and {} have no order", left.describe(), right.describe()));
        left.order(right).ok_or_else(unordered)
    };
    Ok(match operator {
        Operator::Equal => left.equals(right),
        Operator::Unequal => !left.equals(right),
        Operator::Less => order()?.is_lt(),
        Operator::AtMost => order()?.is_le(),
        Operator::Greater => order()?.is_gt(),
        Operator::AtLeast => order()?.is_ge(),
        Operator::In | Operator::NotIn => {
            let found = match right {
                Datum::List(items) => items.iter().any(|item| left.equals(item)),
                _ => right.expect_text()?.contains(left.expect_text()?),
            };
            found == (operator == Operator::In)
        }
        Operator::Is | Operator::IsNot => {
            let same = match (left, right) {
                (Datum::Untyped(_), Datum::Bool(_)) => left.equals(right),
                (_, Datum::None | Datum::Bool(_)) | (Datum::None, _) => left == right,
                _ => return Err(Doubt::Beyond("`is` is certain only with None, True and False".into())),
            };
            same == (operator == Operator::Is)
        }
    })
}

impl Datum<'_> {
    fn truth(&self) -> Result<bool, Doubt> {
        Ok(match self {
            Self::None => false,
            Self::Bool(flag) => *flag,
            Self::Integer(number) => *number != 0,
            Self::Float(number) => *number != 0.0,
            Self::Untyped(text) if parse_flag(text) == Some(false) => {
                return Err(Doubt::Beyond(format!("whether '{text}' is true depends on the type of its option")));
            }
            Self::Text(_) | Self::Untyped(_) => self.as_str() != Some(""),
            Self::List(items) => !items.is_empty(),
        })
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Bool(flag) => Some(f64::from(u8::from(*flag))),
            Self::Integer(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            Self::Untyped(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn equals(&self, other: &Datum) -> bool {
        match (self, other) {
            (Self::None, Datum::None) => true,
            (Self::Untyped(text), Datum::Bool(flag)) => parse_flag(text) == Some(*flag),
            (Self::Bool(_), Datum::Untyped(_)) => other.equals(self),
            (Self::List(ours), Datum::List(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| ours.equals(theirs))
            }
            _ => self.order(other) == Some(Ordering::Equal),
        }
    }

    fn order(&self, other: &Datum) -> Option<Ordering> {
        match (self.number(), other.number()) {
            (Some(ours), Some(theirs)) => ours.partial_cmp(&theirs),
            _ => Some(self.as_str()?.cmp(other.as_str()?)),
        }
    }

    fn expect_list(&self) -> Result<&[Self], Doubt> {
        match self {
            Self::List(items) => Ok(items),
            Self::Text(_) | Self::Untyped(_) => Err(Doubt::Beyond(format!("{} may be no list", self.describe()))),
            _ => Err(Doubt::Raises(format!("{} is no list", self.describe()))),
        }
    }

    fn expect_text(&self) -> Result<&str, Doubt> {
        self.as_str().ok_or_else(|| Doubt::Raises(format!("{} is no text", self.describe())))
    }

    /// As Python would print it.
    pub fn describe(&self) -> String {
        match self {
            Self::None => "None".into(),
            Self::Bool(flag) => if *flag { "True" } else { "False" }.into(),
            Self::Untyped(text) => (*text).into(),
            _ => self.to_json().to_string(),
        }
    }
}
