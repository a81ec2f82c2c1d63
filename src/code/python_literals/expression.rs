//! The value of one expression.

use serde_json::{Map, Value};
use tree_sitter::Node;

use super::{Certainty, DEEPEST, ModuleReader, children, string};

/// Python's `+` and `|`. What is unknown adds nothing.
pub fn add(target: &mut Value, more: Value) -> Certainty {
    match (target, more) {
        (Value::Array(items), Value::Array(more)) => items.extend(more),
        (Value::Object(entries), Value::Object(more)) => entries.extend(more),
        (Value::String(text), Value::String(more)) => *text += &more,
        (target @ Value::Null, more) => *target = more,
        _ => return Certainty::Partial,
    }
    Certainty::Written
}

impl ModuleReader<'_> {
    pub(super) fn evaluate(&mut self, expression: Node) -> (Value, Certainty) {
        let mut evaluation = Evaluator { reader: self, certainty: Certainty::Written, depth: 0 };
        (evaluation.value(Some(expression)), evaluation.certainty)
    }
}

struct Evaluator<'r, 'a> {
    reader: &'r mut ModuleReader<'a>,
    certainty: Certainty,
    depth: usize,
}

impl Evaluator<'_, '_> {
    fn value(&mut self, node: Option<Node>) -> Value {
        self.depth += 1;
        let value = node.filter(|_| self.depth <= DEEPEST).and_then(|node| self.known_value(node));
        self.depth -= 1;
        if value.is_none() {
            self.lower(Certainty::Partial);
        }
        value.unwrap_or_default()
    }

    fn lower(&mut self, certainty: Certainty) {
        self.certainty = self.certainty.max(certainty);
    }

    fn known_value(&mut self, node: Node) -> Option<Value> {
        let source = self.reader.source(node);
        Some(match node.kind() {
            "none" => Value::Null,
            "true" | "false" => Value::Bool(source == "True"),
            "integer" | "float" | "unary_operator" => Value::Number(source.replace('_', "").parse().ok()?),
            "string" => Value::String(self.string(node)?),
            "concatenated_string" => {
                children(node).into_iter().map(|it| self.string(it)).collect::<Option<String>>()?.into()
            }
            "identifier" => self.name(source)?,
            "parenthesized_expression" => self.value(children(node).pop()),
            "list" | "tuple" | "set" | "expression_list" => self.list(node),
            "dictionary" | "argument_list" => self.dictionary(node),
            "binary_operator" => self.operation(node)?,
            "conditional_expression" => self.either(node)?,
            "call" => self.call(node)?,
            _ => return None,
        })
    }

    fn name(&mut self, name: &str) -> Option<Value> {
        let binding = self.reader.module.names.get(name)?;
        spend(&mut self.reader.budget, &binding.value, self.depth)?;
        self.certainty = self.certainty.max(binding.certainty);
        Some(binding.value.clone())
    }

    fn string(&mut self, node: Node) -> Option<String> {
        let parts = children(node);
        let prefix = self.reader.source(*parts.first()?).to_ascii_lowercase();
        let mut text = String::new();
        for part in parts {
            match part.kind() {
                "string_content" => text += &string::unescape(self.reader.source(part), &prefix),
                "interpolation" => match self.value(part.child_by_field_name("expression")) {
                    Value::String(inner) if part.named_child_count() == 1 => text += &inner,
                    Value::Number(number) if part.named_child_count() == 1 => text += &number.to_string(),
                    _ => {
                        self.lower(Certainty::Partial);
                        text.push('…');
                    }
                },
                _ => {}
            }
        }
        Some(text)
    }

    fn list(&mut self, node: Node) -> Value {
        let mut list = Value::Array(Vec::new());
        for item in children(node) {
            let more = match item.kind() {
                "list_splat" => self.value(children(item).pop()),
                _ => Some(self.value(Some(item))).into_iter().filter(|it| !it.is_null()).collect(),
            };
            self.lower(add(&mut list, more));
        }
        list
    }

    /// `{...}`, or the arguments of a call such as `dict(...)`. A lone plain argument is its own value.
    fn dictionary(&mut self, node: Node) -> Value {
        let mut all = if node.named_child_count() == 0 { Value::Object(Map::new()) } else { Value::Null };
        for item in children(node) {
            let key = match item.kind() {
                "pair" => Some(self.value(item.child_by_field_name("key"))),
                "keyword_argument" => Some(self.reader.field(item, "name").into()),
                _ => None,
            };
            let more = match key {
                Some(Value::String(key)) => {
                    Map::from_iter([(key, self.value(item.child_by_field_name("value")))]).into()
                }
                Some(_) => self.value(None),
                None if item.kind() == "dictionary_splat" => self.value(children(item).pop()),
                None => self.value(Some(item)),
            };
            self.lower(add(&mut all, more));
        }
        all
    }

    fn operation(&mut self, node: Node) -> Option<Value> {
        let mut value = self.value(node.child_by_field_name("left"));
        match self.reader.field(node, "operator") {
            "+" | "|" => {
                let right = self.value(node.child_by_field_name("right"));
                self.lower(add(&mut value, right));
            }
            "%" => self.lower(Certainty::Partial),
            _ => return None,
        }
        Some(value)
    }

    /// `a if condition else b` may be the items of either.
    fn either(&mut self, node: Node) -> Option<Value> {
        let parts = children(node);
        let (mut value, other) = (self.value(parts.first().copied()), self.value(parts.last().copied()));
        self.lower(Certainty::Assembled.max(add(&mut value, other)));
        (value.is_array() || value.is_object()).then_some(value)
    }

    fn call(&mut self, node: Node) -> Option<Value> {
        let function = node.child_by_field_name("function")?;
        match (self.reader.source(function), self.reader.field(function, "attribute")) {
            ("list" | "tuple" | "set", _) if self.reader.field(node, "arguments") == "()" => {
                Some(Value::Array(Vec::new()))
            }
            ("dict" | "list" | "tuple" | "set" | "str", _) => Some(self.value(node.child_by_field_name("arguments"))),
            (_, "copy") => Some(self.value(function.child_by_field_name("object"))),
            (_, "format") => {
                self.lower(Certainty::Partial);
                Some(self.value(function.child_by_field_name("object")))
            }
            _ => None,
        }
    }
}

/// Takes the size of a value from `budget`. `None` when that runs out, or the value is too deep.
fn spend(budget: &mut usize, value: &Value, depth: usize) -> Option<()> {
    let size = value.as_str().map_or(8, |text| 8 + text.len());
    *budget = budget.checked_sub(size).filter(|_| depth <= DEEPEST)?;
    match value {
        Value::Array(items) => items.iter().try_for_each(|item| spend(budget, item, depth + 1)),
        Value::Object(entries) => entries.iter().try_for_each(|(key, item)| {
            *budget = budget.checked_sub(key.len())?;
            spend(budget, item, depth + 1)
        }),
        _ => Some(()),
    }
}
