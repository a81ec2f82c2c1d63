//! Paths, placeholders and templates.

use pest::Parser;
use pest::iterators::{Pair, Pairs};
use serde_json::Value;

use super::types::{Names, Type};
use super::{Compiled, Compiler, Watching};
use crate::rule::program::{Expression, Root, Template, TemplatePart, Transform};
use crate::rule::shorthand::Texts;
use crate::text::counted;
use crate::vocabulary::code::ROOT_WIDE_FIELDS;
use crate::vocabulary::{Getter, PROJECT};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/template.pest"]
struct ExpressionGrammar;

const CONSTANT_ROOTS: [&str; 4] = ["param", "config", "tailoring", "list"];

/// The texts of a constant: itself, or the items of a list.
pub fn texts(constant: &Value) -> Vec<String> {
    match constant {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(entries) => entries.values().flat_map(texts).collect(),
        other => vec![other.to_string()],
    }
}

impl Compiler<'_> {
    pub(super) fn template(&mut self, text: &str, names: &Names) -> Compiled<(Template, Type)> {
        if !text.contains("${") {
            return Ok((Template(vec![TemplatePart::Text(text.to_owned())]), Type::default()));
        }
        let (mut parts, mut last) = (Vec::new(), Type::default());
        for pair in self.parse(Rule::template, text, "a placeholder, such as `${name}` or `${name | lower}`")? {
            match pair.as_rule() {
                Rule::plain => parts.push(TemplatePart::Text(pair.as_str().to_owned())),
                Rule::escape => parts.push(TemplatePart::Text("${".to_owned())),
                Rule::expression => {
                    let (expression, found) = self.parsed_expression(pair, names)?;
                    parts.push(TemplatePart::Placeholder(expression));
                    last = found;
                }
                _ => {}
            }
        }
        let found = if parts.len() == 1 { last } else { Type::default() };
        Ok((Template(parts), found))
    }

    pub(super) fn templates(&mut self, texts: &[String], names: &Names) -> Compiled<(Vec<Template>, Type)> {
        let (templates, types): (Vec<_>, Vec<_>) =
            self.items(texts, |this, text| this.template(text, names))?.into_iter().unzip();
        Ok((templates, Type::union(types)))
    }

    pub(super) fn message(&mut self, key: &str, texts: &Option<Texts>, names: &Names) -> Compiled<Vec<Template>> {
        Ok(self
            .optional(key, texts, |this, texts| match texts.0.as_slice() {
                [only] if only.is_empty() => Ok(Vec::new()),
                all => Ok(this.templates(all, names)?.0),
            })?
            .unwrap_or_default())
    }

    /// A path with its transforms, written without `${}`.
    pub(super) fn expression(&mut self, text: &str, names: &Names) -> Compiled<(Expression, Type)> {
        if text.split('.').all(|part| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphabetic() || c == '_')) {
            return self.path(text, names);
        }
        let wanted = "a name or a path without `${}`, such as `links` or `option.status`";
        match self.parse(Rule::lone_expression, text, wanted)?.next() {
            Some(pair) => self.parsed_expression(pair, names),
            None => Err(self.mistake(format!("expected {wanted}"))),
        }
    }

    /// The terms of a comparison, moved to its left side, and its relation.
    pub(super) fn comparison<'t>(
        &mut self,
        text: &'t str,
        names: &Names,
    ) -> Compiled<(Vec<(i64, Expression)>, &'t str)> {
        let (mut terms, mut relation, mut side) = (Vec::new(), "", 1);
        for pair in self.parse(
            Rule::comparison,
            text,
            "a comparison of whole numbers by ==, !=, <, <=, > or >=, such as `links + 1 > 3`",
        )? {
            if pair.as_rule() == Rule::relation {
                (relation, side) = (pair.as_str(), -1);
            }
            let mut sign = side;
            for term in pair.into_inner() {
                match term.as_rule() {
                    Rule::sign => sign = if term.as_str() == "-" { -side } else { side },
                    _ => terms.push((sign, self.parsed_expression(term, names)?.0)),
                }
            }
        }
        Ok((terms, relation))
    }

    /// The value of a text that is one constant placeholder and nothing else.
    pub(super) fn lone_constant(&mut self, text: &str) -> Compiled<Option<Value>> {
        let inner = text.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
        match inner.map(str::trim).filter(|inner| !inner.contains(['}', '|'])) {
            Some(path) => self.constant(&path.split('.').collect::<Vec<_>>()),
            None => Ok(None),
        }
    }

    fn parse<'t>(&self, rule: Rule, text: &'t str, wanted: &str) -> Compiled<Pairs<'t, Rule>> {
        let top = ExpressionGrammar::parse(rule, text).ok().and_then(|mut pairs| pairs.next());
        top.map(Pair::into_inner).ok_or_else(|| self.mistake(format!("expected {wanted}")))
    }

    fn parsed_expression(&mut self, pair: Pair<Rule>, names: &Names) -> Compiled<(Expression, Type)> {
        let mut pairs = pair.into_inner();
        let constant = |value: Value| (Expression::from(Root::Constant(value)), Type::default());
        let (mut expression, mut found) = match pairs.next().map(|first| (first.as_rule(), first.as_str())) {
            Some((Rule::path, path)) => self.path(path, names)?,
            Some((Rule::quoted, text)) => constant(text[1..text.len() - 1].into()),
            other => constant(other.and_then(|(_, digits)| digits.parse::<i64>().ok()).into()),
        };
        for call in pairs {
            let mut pairs = call.into_inner();
            let name = pairs.next().map_or("", |name| name.as_str());
            let transform = Transform::named(name)
                .ok_or_else(|| self.unknown("transform", name, Transform::NAMES.iter().copied()))?;
            let arguments = pairs.map(|argument| self.parsed_expression(argument, names));
            let (arguments, types): (Vec<_>, Vec<_>) = arguments.collect::<Compiled<_>>()?;
            if arguments.len() != transform.arity() {
                return Err(self.mistake(format!("`{name}` takes {}", counted(transform.arity(), "argument"))));
            }
            found = match transform {
                Transform::First | Transform::Distinct | Transform::Or => Type::union(types.into_iter().chain([found])),
                _ => Type::default(),
            };
            expression.transforms.push((transform, arguments));
        }
        Ok((expression, found))
    }

    pub(super) fn path(&mut self, text: &str, names: &Names) -> Compiled<(Expression, Type)> {
        let parts: Vec<&str> = text.split('.').collect();
        if let Some(value) = self.constant(&parts)? {
            let mut found = Type::default();
            if value.is_object() {
                found.bind("key", Type::default());
            }
            return Ok((Root::Constant(value).into(), found));
        }
        let (root, mut found, named) = self.root(parts[0], names)?;
        let mut expression = Expression::from(root);
        let mut parts = parts[usize::from(named)..].iter();
        while let Some(&name) = parts.next() {
            let what = || format!("field of {}:", found.describe());
            let (mut access, held) =
                found.access(name).ok_or_else(|| self.unknown(&what(), name, found.field_names()))?;
            if access.fields.iter().any(|(_, field)| matches!(field.getter, Getter::Keyed(_))) {
                match parts.next() {
                    Some(&key) => (access.key, access.probe) = (key.into(), self.probe(Watching::Key)),
                    None if access.bound || access.fields.len() > 1 => {}
                    None => return Err(self.mistake(format!("`{name}` needs a name after it, as in `{name}.NAME`"))),
                }
            }
            self.uses.project |= found.may_be(&PROJECT) && !ROOT_WIDE_FIELDS.contains(&name);
            expression.path.push(access);
            found = held;
        }
        Ok((expression, found))
    }

    /// Where a path starts, and whether its first part names that root and not a field of it. What a
    /// rule defines comes before our fields, so that a new field never changes an old rule.
    fn root(&mut self, name: &str, names: &Names) -> Compiled<(Root, Type, bool)> {
        let library = self.library;
        let (root, found, named) = if names.item.binding(name).is_some() {
            (Root::Item, names.item.clone(), false)
        } else if let Some(index) = self.cursor.lets.iter().position(|(own, _)| own == name) {
            (Root::Let(index), self.cursor.lets[index].1.clone(), true)
        } else if let Some(shared) = library.finders.get(name, self.cursor.is_built_in) {
            let params = self.cursor.params.clone();
            let (finder, found) =
                self.shared(shared, ["finders", name], params, |this| this.finder(&shared.value, names))?;
            (Root::Shared(Box::new(finder)), found, true)
        } else {
            let absent = |hint| self.mistake(format!("there is no `{name}` here")).with_help(hint);
            match name {
                "item" => (Root::Item, names.item.clone(), true),
                "subject" => (Root::Subject, names.subject.clone(), true),
                "project" => (Root::Project, Type::project(), true),
                "outer" => (
                    Root::Outer,
                    names.outer.clone().ok_or_else(|| absent("It exists inside `where` and `set`."))?,
                    true,
                ),
                "found" => (
                    Root::Found,
                    names.found.clone().ok_or_else(|| absent("It is set by a `has` in the same step."))?,
                    true,
                ),
                _ if names.item.access(name).is_some() => (Root::Item, names.item.clone(), false),
                _ if Type::project().access(name).is_some() => (Root::Project, Type::project(), false),
                _ => return Err(self.unknown_root(name, names)),
            }
        };
        match root {
            Root::Item => self.uses.item = true,
            Root::Outer => self.uses.outer = true,
            Root::Subject | Root::Found | Root::Let(_) => self.uses.context = true,
            Root::Project | Root::Shared(_) | Root::Constant(_) => {}
        }
        Ok((root, found, named))
    }

    fn unknown_root(&self, name: &str, names: &Names) -> crate::error::Mistake {
        let project = Type::project();
        let valid = (names.item.field_names().chain(project.field_names()))
            .chain(self.cursor.lets.iter().map(|(name, _)| name.as_str()))
            .chain(self.library.finders.names())
            .chain(CONSTANT_ROOTS)
            .chain(["subject", "found"]);
        let mistake = self.unknown(&format!("field of {}:", names.item.describe()), name, valid);
        match names.subject.access(name) {
            Some(_) => mistake.with_help(format!("Did you mean `subject.{name}`?")),
            None if mistake.help.as_ref().is_some_and(|help| help.starts_with("Did you mean")) => mistake,
            None if names.item.access("option").is_some() => mistake.with_help(format!(
                "For an option, write `option.{name}`. `creqlint rules vocabulary` lists the fields."
            )),
            None => mistake,
        }
    }

    /// The value of a path that starts at `param`, `config`, `tailoring` or `list`.
    pub(super) fn constant(&self, parts: &[&str]) -> Compiled<Option<Value>> {
        let [root, name, rest @ ..] = parts else { return Ok(None) };
        let entry = |what, table: Option<&serde_json::Map<String, Value>>, name: &str| {
            let known = table.into_iter().flat_map(|table| table.keys()).map(String::as_str);
            table.and_then(|table| table.get(name)).cloned().ok_or_else(|| self.unknown(what, name, known))
        };
        let lists = &self.library.lists;
        self.read_a_parameter.update(|read| read || *root == "param");
        let first = match *root {
            "param" => entry("parameter", Some(&self.cursor.params), name)?,
            "config" => entry("setting", self.constants.config.as_object(), name)?,
            "tailoring" => entry("tailoring list", Some(&self.constants.tailoring.lists), name)?,
            "list" => (lists.get(name, self.cursor.is_built_in).map(|list| list.value.clone().into()))
                .ok_or_else(|| self.unknown("list", name, lists.names()))?,
            _ => return Ok(None),
        };
        rest.iter().try_fold(first, |value, name| entry("setting", value.as_object(), name)).map(Some)
    }
}
