use pest::Parser;
use pest::iterators::Pair;

use super::{Comprehension, Datum, Doubt, FilterExpression, Function, Operator};
use crate::config::python_regex;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/filter.pest"]
struct FilterGrammar;

const MAX_DEPTH: usize = 16;

pub(super) fn expression(text: &str) -> Result<FilterExpression, Doubt> {
    let mut depth = 0_usize;
    let may_nest_too_deep = text.matches(['(', '[', '{']).count() > MAX_DEPTH;
    for token in FilterGrammar::parse(Rule::brackets, if may_nest_too_deep { text } else { "" }).into_iter().flatten() {
        match token.as_rule() {
            Rule::open if depth == MAX_DEPTH => {
                return Err(Doubt::Beyond(format!("its brackets nest more than {MAX_DEPTH} deep")));
            }
            Rule::open => depth += 1,
            Rule::close => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    build(FilterGrammar::parse(Rule::filter, text).ok().and_then(|mut pairs| pairs.next()).ok_or_else(beyond)?)
}

fn beyond() -> Doubt {
    Doubt::Beyond("it is beyond the Python that creqlint reads".into())
}

fn build(pair: Pair<Rule>) -> Result<FilterExpression, Doubt> {
    let (rule, text) = (pair.as_rule(), pair.as_str());
    let mut inner = pair.into_inner();
    Ok(match rule {
        Rule::disjunction => one_or(FilterExpression::Or, all(inner.step_by(2))?),
        Rule::conjunction => one_or(FilterExpression::And, all(inner.step_by(2))?),
        Rule::negation => {
            let operand = build(inner.next_back().ok_or_else(beyond)?)?;
            inner.fold(operand, |operand, _| FilterExpression::Not(Box::new(operand)))
        }
        Rule::comparison => {
            let first = build(inner.next().ok_or_else(beyond)?)?;
            let mut rest = Vec::new();
            while let (Some(sign), Some(operand)) = (inner.next(), inner.next()) {
                rest.push((operator(sign.as_rule()), build(operand)?));
            }
            if rest.is_empty() { first } else { FilterExpression::Compare(Box::new(first), rest) }
        }
        Rule::operand => {
            let atom = build(inner.next().ok_or_else(beyond)?)?;
            inner.try_fold(atom, |receiver, method| call(Some(receiver), method.into_inner()))?
        }
        Rule::group if inner.len() == 1 => build(inner.next().ok_or_else(beyond)?)?,
        Rule::list if inner.clone().any(|it| it.as_rule() == Rule::for_each) => {
            // In braces it is a set, which has each value once.
            comprehension(inner.filter(|_| text.starts_with('[')))?
        }
        Rule::group | Rule::list => FilterExpression::List(all(inner.filter(|it| it.as_rule() != Rule::comma))?),
        Rule::this_doc => FilterExpression::ThisDoc,
        Rule::variant => FilterExpression::Variant(inner.map(|name| name.as_str().to_owned()).collect()),
        Rule::call => call(None, inner)?,
        Rule::string => {
            let content = inner.next_back().ok_or_else(beyond)?.as_str();
            let is_raw = inner.next().is_some();
            FilterExpression::Constant(Datum::Text(if is_raw { content.to_owned() } else { unescape(content)? }.into()))
        }
        Rule::number => FilterExpression::Constant(
            text.parse().map(Datum::Integer).or_else(|_| text.parse().map(Datum::Float)).map_err(|_| beyond())?,
        ),
        _ => match text {
            "None" => FilterExpression::Constant(Datum::None),
            "True" | "False" => FilterExpression::Constant(Datum::Bool(text == "True")),
            _ => FilterExpression::Name(text.to_owned()),
        },
    })
}

fn all<'a>(pairs: impl Iterator<Item = Pair<'a, Rule>>) -> Result<Vec<FilterExpression>, Doubt> {
    pairs.map(build).collect()
}

/// From the item and what follows it.
fn comprehension<'a>(mut pairs: impl Iterator<Item = Pair<'a, Rule>>) -> Result<FilterExpression, Doubt> {
    let (item, clauses) = pairs.next().zip(pairs.next()).ok_or_else(beyond)?;
    // One inside another would take exponential time.
    let mut inside = item.clone().into_inner().flatten().chain(clauses.clone().into_inner().flatten());
    if inside.any(|it| it.as_rule() == Rule::for_each) {
        return Err(beyond());
    }
    let mut clauses = clauses.into_inner().skip(1).step_by(2);
    let (variable, source) = clauses.next().zip(clauses.next()).ok_or_else(beyond)?;
    Ok(FilterExpression::Comprehension(Box::new(Comprehension {
        item: build(item)?,
        variable: variable.as_str().to_owned(),
        source: build(source)?,
        condition: clauses.next().map(build).transpose()?,
    })))
}

fn one_or(join: fn(Vec<FilterExpression>) -> FilterExpression, operands: Vec<FilterExpression>) -> FilterExpression {
    <[FilterExpression; 1]>::try_from(operands).map_or_else(join, |[only]| only)
}

fn operator(rule: Rule) -> Operator {
    match rule {
        Rule::equal => Operator::Equal,
        Rule::unequal => Operator::Unequal,
        Rule::less => Operator::Less,
        Rule::at_most => Operator::AtMost,
        Rule::greater => Operator::Greater,
        Rule::at_least => Operator::AtLeast,
        Rule::within => Operator::In,
        Rule::not_in => Operator::NotIn,
        Rule::is => Operator::Is,
        _ => Operator::IsNot,
    }
}

fn call<'a>(
    receiver: Option<FilterExpression>,
    mut pairs: impl Iterator<Item = Pair<'a, Rule>> + Clone,
) -> Result<FilterExpression, Doubt> {
    let name = pairs.next().ok_or_else(beyond)?.as_str();
    let is_method = receiver.is_some();
    let is_generator = pairs.clone().any(|it| it.as_rule() == Rule::for_each);
    let given = if is_generator { vec![comprehension(pairs)?] } else { all(pairs)? };
    let mut arguments: Vec<FilterExpression> = receiver.into_iter().chain(given).collect();
    let function = match (is_method, name, arguments.as_slice()) {
        (false, "any", [_]) => Function::Any,
        (false, "all", [_]) => Function::All,
        _ if is_generator => return Err(Doubt::Beyond(format!("it calls {name}() on a generator"))),
        (false, "bool", [_]) => Function::Bool,
        (false, "len", [_]) => Function::Len,
        (true, "lower", [_]) => Function::Lower,
        (true, "upper", [_]) => Function::Upper,
        (true, "startswith", [_, _]) => Function::StartsWith,
        (true, "endswith", [_, _]) => Function::EndsWith,
        (false, "search", [FilterExpression::Constant(Datum::Text(pattern)), _]) => {
            let regex = python_regex::compile(pattern).map_err(|error| Doubt::Beyond(error.to_string()))?;
            return Ok(FilterExpression::Search(Box::new(regex), Box::new(arguments.remove(1))));
        }
        _ => return Err(Doubt::Beyond(format!("it calls {name}()"))),
    };
    Ok(FilterExpression::Call(function, arguments))
}

fn unescape(content: &str) -> Result<String, Doubt> {
    let (mut text, mut characters) = (String::new(), content.chars());
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()).flatten() {
            None => text.push(character),
            Some(quoted @ ('\\' | '\'' | '"')) => text.push(quoted),
            Some('n') => text.push('\n'),
            Some('t') => text.push('\t'),
            Some('a' | 'b' | 'f' | 'r' | 'v' | 'x' | 'u' | 'U' | 'N' | '0'..='7' | '\n') => return Err(beyond()),
            Some(other) => text.extend(['\\', other]),
        }
    }
    Ok(text)
}
