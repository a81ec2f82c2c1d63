//! Evaluates paths, transforms and templates.

use std::borrow::Cow;

use heck::{ToSnakeCase, ToUpperCamelCase};
use serde_json::Value;

use super::frame::Frame;
use super::item::{Base, Flow, GO_ON, Item, Items, Visit};
use crate::rule::program::{Access, Expression, Root, Template, TemplatePart, Transform};

const BRIEF_LENGTH: usize = 80;
const MAX_REPEATS: usize = 10_000;

impl<'a> Frame<'_, 'a> {
    pub fn read(self, expression: &'a Expression, visit: Visit<'_, 'a>) -> Flow {
        self.transformed(expression, &expression.transforms, visit)
    }

    /// Every text that the templates can stand for. A lone placeholder gives its items as they are.
    pub fn values(self, templates: &'a [Template], visit: Visit<'_, 'a>) -> Flow {
        templates.iter().try_for_each(|template| match template.0.as_slice() {
            [TemplatePart::Text(text)] => visit(Item::of_text(text.as_str())),
            [TemplatePart::Placeholder(expression)] => self.read(expression, visit),
            parts => self.spellings("", parts, visit),
        })
    }

    /// The first alternative whose placeholders all have a value, or else the last. Empty without any.
    pub fn render(self, alternatives: &'a [Template]) -> String {
        let mut text = String::new();
        for template in alternatives {
            text.clear();
            let mut is_complete = true;
            for part in &template.0 {
                match part {
                    TemplatePart::Text(plain) => text.push_str(plain),
                    TemplatePart::Placeholder(expression) => {
                        let values = Items::gather(|visit| self.read(expression, visit));
                        is_complete &= !values.is_empty();
                        text.push_str(&distinct(values.iter().map(Item::text)).join(", "));
                    }
                }
            }
            if is_complete {
                break;
            }
        }
        text
    }

    fn spellings(self, start: &str, parts: &'a [TemplatePart], visit: Visit<'_, 'a>) -> Flow {
        match parts.split_first() {
            None => visit(Item::of_text(start.to_owned())),
            Some((TemplatePart::Text(text), rest)) => self.spellings(&format!("{start}{text}"), rest, visit),
            Some((TemplatePart::Placeholder(expression), rest)) => {
                self.read(expression, &mut |value| self.spellings(&format!("{start}{}", value.text()), rest, visit))
            }
        }
    }

    fn untransformed(self, expression: &'a Expression, visit: Visit<'_, 'a>) -> Flow {
        let mut from = |item: &Item<'a>| self.follow(item, &expression.path, visit);
        match &expression.root {
            Root::Item => from(self.item),
            Root::Outer => self.outer.map_or(GO_ON, from),
            Root::Found => self.found.map_or(GO_ON, from),
            Root::Subject => from(&self.subject.item),
            Root::Project => from(&self.run().project()),
            Root::Let(index) => self.lets.get(*index, self.subject).iter().try_for_each(from),
            Root::Shared(finder) => self.find(finder, &mut |item| from(&item)),
            Root::Constant(value) => constant(value, visit),
        }
    }

    fn follow(self, item: &Item<'a>, path: &'a [Access], visit: Visit<'_, 'a>) -> Flow {
        match path {
            [] => visit(item.clone()),
            [last] => item.read(last, &self.run().scope, visit),
            [next, rest @ ..] => item.read(next, &self.run().scope, &mut |value| self.follow(&value, rest, visit)),
        }
    }

    fn transformed(
        self,
        expression: &'a Expression,
        transforms: &'a [(Transform, Vec<Expression>)],
        visit: Visit<'_, 'a>,
    ) -> Flow {
        let Some(((last, arguments), earlier)) = transforms.split_last() else {
            return self.untransformed(expression, visit);
        };
        let argument =
            |index: usize| arguments.get(index).map_or(Items::None, |it| Items::gather(|visit| self.read(it, visit)));
        let all = || Items::gather(|visit| self.transformed(expression, earlier, visit));
        match last {
            Transform::Count => visit(Item::of_number(all().len())),
            Transform::First => {
                super::item::first(|visit| self.transformed(expression, earlier, visit)).map_or(GO_ON, visit)
            }
            Transform::Distinct => {
                let mut seen = rustc_hash::FxHashSet::default();
                let identity =
                    |item: &Item<'a>| item.object().map(|object| object.identity()).ok_or_else(|| item.text());
                self.transformed(expression, earlier, &mut |item| {
                    if seen.insert(identity(&item)) { visit(item) } else { GO_ON }
                })
            }
            Transform::Or => Some(all()).filter(|all| !all.is_empty()).unwrap_or_else(|| argument(0)).visit(visit),
            Transform::Join => match distinct(all().iter().map(Item::text)) {
                none if none.is_empty() => GO_ON,
                texts => visit(Item::of_text(texts.join(&only_text(&argument(0))))),
            },
            _ => {
                let arguments = [argument(0), argument(1)];
                self.transformed(expression, earlier, &mut |item| {
                    apply(*last, item, &arguments).map_or(GO_ON, &mut *visit)
                })
            }
        }
    }
}

/// In the order of their first appearance.
pub fn distinct<T: Eq + std::hash::Hash>(all: impl Iterator<Item = T>) -> Vec<T> {
    all.collect::<indexmap::IndexSet<T, rustc_hash::FxBuildHasher>>().into_iter().collect()
}

fn only_text<'a>(argument: &[Item<'a>]) -> Cow<'a, str> {
    argument.first().map(Item::text).unwrap_or_default()
}

fn constant<'a>(value: &'a Value, visit: Visit<'_, 'a>) -> Flow {
    match value {
        Value::Null => GO_ON,
        Value::Bool(flag) => visit(Base::Flag(*flag).into()),
        Value::Number(number) => number.as_i64().map_or(GO_ON, |number| visit(Base::Number(number).into())),
        Value::String(text) => visit(Item::of_text(text.as_str())),
        Value::Array(values) => values.iter().try_for_each(|value| constant(value, visit)),
        Value::Object(entries) => entries.iter().try_for_each(|(key, value)| {
            constant(value, &mut |mut item| {
                item.bind("key", Items::One(Item::of_text(key.as_str())));
                visit(item)
            })
        }),
    }
}

/// The transforms that take one value at a time. Those that cut a text keep its place.
fn apply<'a>(transform: Transform, item: Item<'a>, [first, second]: &[Items<'a>; 2]) -> Option<Item<'a>> {
    let text = item.text();
    let longest = |fits: &dyn Fn(&str) -> bool| {
        first.iter().map(Item::text).filter(|it| fits(it)).map(|it| it.len()).max().unwrap_or(0)
    };
    let last_separator =
        || Some(only_text(first)).and_then(|separator| text.rfind(&*separator).map(|at| at..at + separator.len()));
    Some(match transform {
        Transform::Lower if text.chars().any(char::is_uppercase) => Item::of_text(text.to_lowercase()),
        Transform::Lower => Item::of_text(text),
        Transform::Upper => Item::of_text(text.to_uppercase()),
        Transform::Snake => Item::of_text(text.to_snake_case()),
        Transform::Pascal => Item::of_text(text.to_upper_camel_case()),
        Transform::Trim => {
            let start = text.len() - text.trim_start().len();
            item.part(start..start + text.trim().len())
        }
        Transform::Brief => {
            let line = crate::text::one_line(&text);
            Item::of_text(
                line.char_indices().nth(BRIEF_LENGTH).map(|(cut, _)| format!("{}…", &line[..cut])).unwrap_or(line),
            )
        }
        Transform::Number => Base::Number(text.trim().parse().ok()?).into(),
        Transform::StripPrefix => item.part(longest(&|prefix| text.starts_with(prefix))..text.len()),
        Transform::StripSuffix => item.part(0..text.len() - longest(&|suffix| text.ends_with(suffix))),
        Transform::BeforeLast => item.part(0..last_separator()?.start),
        Transform::AfterLast => item.part(last_separator().map_or(0, |separator| separator.end)..text.len()),
        Transform::Repeat => {
            Item::of_text(text.repeat(only_text(first).parse().ok().filter(|&times| times <= MAX_REPEATS)?))
        }
        Transform::Replace => Item::of_text(text.replace(&*only_text(first), &only_text(second))),
        Transform::Regex
        | Transform::Count
        | Transform::Distinct
        | Transform::First
        | Transform::Or
        | Transform::Join => item,
    })
}
