//! The graph checks of the metamodel: what a need asks of those that it links to.

use serde_json::Value;

use super::{listed, mistake};
use crate::config::sphinx::{ScoreGraphCheck, ScoreMetamodel};
use crate::needs::filter::{Datum, Doubt, FilterNames};
use crate::needs::validate::Audit;
use crate::needs::validate::breach::{Breach, BreachKind};
use crate::needs::{Need, Needs};

const OPERATORS: [&str; 7] = ["==", "!=", "<", ">", "<=", ">=", "contains"];

/// In a list of types, this stands for all.
const EVERY_TYPE: &str = ".";

enum GraphCondition<'a> {
    /// `FIELD OPERATOR VALUE`, where the value is always a text.
    Comparison([&'a str; 3]),
    /// `and`, `or`, `xor` or `not`.
    Joined(&'a str, Vec<Self>),
}

pub(in crate::needs::validate) fn check(
    needs: &Needs,
    subjects: &[&Need],
    metamodel: &ScoreMetamodel,
    audit: &mut Audit,
) {
    for (name, check) in &metamodel.content.graph_checks {
        let at = |keys: &[&str], cause| mistake(metamodel, &[&["graph_checks", name], keys].concat(), cause);
        let selected = selected(subjects, check, needs, metamodel);
        let selected =
            selected.map_err(|(key, cause)| audit.breaches.push(at(&["needs", key], cause))).unwrap_or_default();
        for (option, condition) in &check.check {
            let link = needs.metamodel.is_link(option).then_some(()).ok_or_else(|| format!("{option} is no link type"));
            match link.and_then(|()| GraphCondition::parse(condition, needs)) {
                Ok(condition) => {
                    let link_check = LinkCheck { asker: format!("the graph check {name}"), check, option, condition };
                    selected.iter().for_each(|need| link_check.apply(need, needs, audit));
                }
                Err(cause) => audit.breaches.push(at(&["check", option], cause)),
            }
        }
    }
}

/// The needs that a check is for, or else the key at fault and the cause.
fn selected<'a>(
    subjects: &[&'a Need],
    check: &ScoreGraphCheck,
    needs: &Needs,
    metamodel: &ScoreMetamodel,
) -> Result<Vec<&'a Need>, (&'static str, String)> {
    let (key, types) = match (&check.needs.include, &check.needs.exclude) {
        (Some(types), None) => ("include", types),
        (None, Some(types)) => ("exclude", types),
        _ => return Err(("exclude", "a graph check has either include or exclude".into())),
    };
    if let Some(name) = listed(types).find(|&it| it != EVERY_TYPE && !metamodel.content.needs_types.contains_key(it)) {
        return Err((key, format!("{name} is no type")));
    }
    let condition = GraphCondition::parse(&check.needs.condition, needs).map_err(|cause| ("condition", cause))?;
    let is_of_type =
        |need: &&Need| listed(types).any(|it| it == EVERY_TYPE || it == need.type_name) == (key == "include");
    Ok(subjects.iter().copied().filter(is_of_type).filter(|need| condition.holds(need, needs) != Ok(false)).collect())
}

struct LinkCheck<'a> {
    asker: String,
    check: &'a ScoreGraphCheck,
    option: &'a str,
    condition: GraphCondition<'a>,
}

impl LinkCheck<'_> {
    fn apply(&self, need: &Need, needs: &Needs, audit: &mut Audit) {
        let selection = GraphCondition::parse(&self.check.needs.condition, needs).ok().map(|it| it.holds(need, needs));
        let mut doubt = None;
        for link in need.links_of(self.option).filter(|link| !link.is_rejected()) {
            let target = link.target.map(|it| needs.get(it));
            // The ID is known even where the need itself is not.
            let value = |field: &str| match target {
                Some(target) => text_of(target, field, needs),
                None if field == "id" => Ok(Some(link.id().to_owned())),
                None => Err(Doubt::Beyond(format!("{} cannot be read", link.name()))),
            };
            match (self.condition.evaluate(&value), &selection) {
                (Ok(true), _) => {}
                (Err(unknown), _) => doubt = Some(unknown),
                (Ok(false), Some(Err(unknown))) => doubt = Some(unknown.clone()),
                (Ok(false), _) => {
                    let breach = Breach::new(BreachKind::LinkedNeed, self.option, link.place.clone(), &self.asker);
                    let (cause, remark) =
                        (format!("does not meet {}", self.condition.text()), self.check.explanation.clone());
                    let breach = Breach { other: link.target, cause: Some(cause), remark: Some(remark), ..breach };
                    audit.breaches.push(breach.of_value(link.id(), "").of_need(need));
                }
            }
        }
        doubt.iter().for_each(|doubt| audit.leave_unchecked(need, &self.asker, doubt));
    }
}

/// `None` for a list or a number, which equals no text. S-CORE gives an unset field the empty text.
fn text_of(need: &Need, field: &str, needs: &Needs) -> Result<Option<String>, Doubt> {
    Ok(match needs.values(need).field(field)? {
        Datum::None => Some(String::new()),
        value => value.as_str().map(str::to_owned),
    })
}

impl<'a> GraphCondition<'a> {
    fn parse(written: &'a Value, needs: &Needs) -> Result<Self, String> {
        if let Some(text) = written.as_str() {
            let words =
                <[&str; 3]>::try_from(Vec::from_iter(text.split(' '))).ok().filter(|it| OPERATORS.contains(&it[1]));
            let words = words
                .ok_or_else(|| format!("'{text}' is not FIELD OPERATOR VALUE, with one of {}", OPERATORS.join(" ")))?;
            let is_known = needs.metamodel.filter_names().any(|name| name == words[0]) || words[0].ends_with("_back");
            return if is_known { Ok(Self::Comparison(words)) } else { Err(format!("no field is named {}", words[0])) };
        }
        let only = written.as_object().filter(|it| it.len() == 1).and_then(|it| it.iter().next());
        match only.and_then(|(word, operands)| Some((word.as_str(), operands.as_array()?.as_slice()))) {
            Some((word @ "not", operands @ [_]) | (word @ ("and" | "or" | "xor"), operands @ [_, _, ..])) => {
                Ok(Self::Joined(word, operands.iter().map(|it| Self::parse(it, needs)).collect::<Result<_, _>>()?))
            }
            _ => {
                Err("a condition is a comparison, `not` with a list of one, or `and`, `or` or `xor` with a longer list"
                    .into())
            }
        }
    }

    fn holds(&self, need: &Need, needs: &Needs) -> Result<bool, Doubt> {
        self.evaluate(&|field| text_of(need, field, needs))
    }

    fn evaluate(&self, value: &impl Fn(&str) -> Result<Option<String>, Doubt>) -> Result<bool, Doubt> {
        match *self {
            Self::Comparison([field, operator, wanted]) => match (value(field)?.as_deref(), operator) {
                (found, "==" | "!=") => Ok((found == Some(wanted)) == (operator == "==")),
                (None, _) => Err(Doubt::Raises(format!("{field} is no text"))),
                (Some(found), "contains") => Ok(found.contains(wanted)),
                (Some(found), _) if found == wanted => Ok(operator.ends_with('=')),
                (Some(found), _) => Ok((found < wanted) == operator.starts_with('<')),
            },
            Self::Joined(word, ref operands) => {
                let outcomes: Vec<_> = operands.iter().map(|it| it.evaluate(value)).collect();
                // An operand that we cannot judge does not matter if another decides.
                if matches!(word, "and" | "or") && outcomes.contains(&Ok(word == "or")) {
                    return Ok(word == "or");
                }
                let holding = outcomes.into_iter().try_fold(0, |count, it| Ok(count + usize::from(it?)))?;
                Ok(if word == "not" { holding == 0 } else { word == "and" || holding % 2 == 1 })
            }
        }
    }

    fn text(&self) -> String {
        let inner = |it: &Self| if matches!(it, Self::Joined(..)) { format!("({})", it.text()) } else { it.text() };
        match self {
            Self::Comparison(words) => words.join(" "),
            Self::Joined("not", operands) => format!("not {}", operands.iter().map(inner).collect::<String>()),
            Self::Joined(word, operands) => operands.iter().map(inner).collect::<Vec<_>>().join(&format!(" {word} ")),
        }
    }
}
