//! The values that a Python module gives its names, as far as its text shows them. Nothing is run.

mod expression;
mod string;

use std::collections::BTreeMap;

use serde_json::Value;
use tree_sitter::Node;

use crate::text::Span;

/// Deeper statements, expressions and values are unknown.
const DEEPEST: usize = 64;

/// How much the module's names may be copied in all, as `a = a + a` doubles at each line.
const COPY_BUDGET: usize = 2_000_000;

const WITHOUT_EFFECT: &[&str] = &["filterwarnings", "pop", "remove", "setdefault", "simplefilter", "sort"];

/// How well a value is known, best first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It is written out in one assignment.
    #[default]
    Written,
    /// It is put together from known parts, some perhaps under a condition.
    Assembled,
    /// Some of it, or all, is unknown.
    Partial,
}

/// An unknown item is left out of a list, and is null elsewhere.
#[derive(Clone, Debug, Default)]
pub struct PythonVariable {
    /// With all that any branch may add.
    pub value: Value,
    /// Without what is done under a condition.
    pub unconditional: Value,
    pub certainty: Certainty,
}

#[derive(Debug, Default)]
pub struct Module {
    pub names: BTreeMap<String, PythonVariable>,
    /// `import *`, `exec` or the like may have set any name that is not in `names`.
    pub open: bool,
    /// The methods that functions call on their first parameter; empty text if they hand it on.
    pub parameter_uses: Vec<String>,
    /// It calls something for its effect, other than to print or to change a collection.
    pub has_effects: bool,
    pub syntax_error: Option<Span>,
}

/// Reads another module, by its dotted name.
pub type Import<'a> = &'a dyn Fn(&str) -> Option<Module>;

pub fn read(text: &str, import: Import) -> Module {
    // Python ends a line at a lone carriage return too. The offsets stay the same.
    let text = &text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    let mut parser = tree_sitter::Parser::new();
    let tree = parser.set_language(&tree_sitter_python::LANGUAGE.into()).ok().and_then(|()| parser.parse(text, None));
    let Some(tree) = tree else { return Module { open: true, ..Module::default() } };
    let mut reader = ModuleReader { text, import, module: Module::default(), budget: COPY_BUDGET };
    reader.block(tree.root_node(), StatementEnd::Always, 0);
    if let Some(error) = first_error(tree.root_node()) {
        reader.module.syntax_error = Some(error.byte_range().into());
        reader.open_all();
    }
    reader.module
}

/// When a statement runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum StatementEnd {
    Always,
    Maybe,
    /// Maybe, and its assignments are local.
    InFunction,
}

struct ModuleReader<'a> {
    text: &'a str,
    import: Import<'a>,
    module: Module,
    budget: usize,
}

impl<'a> ModuleReader<'a> {
    fn source(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn field(&self, node: Node, name: &str) -> &'a str {
        node.child_by_field_name(name).map_or("", |child| self.source(child))
    }

    fn block(&mut self, block: Node, flow: StatementEnd, depth: usize) {
        if depth > DEEPEST {
            return self.open_all();
        }
        for statement in children(block) {
            match statement.kind() {
                "expression_statement" | "block" | "with_statement" | "decorated_definition" => {
                    self.block(statement, flow, depth + 1);
                }
                "assignment" => self.assignment(statement, flow),
                "augmented_assignment" => self.augmentation(statement, flow),
                "call" => self.call(statement, flow),
                "import_from_statement" if flow != StatementEnd::InFunction => self.import_from(statement, flow),
                "function_definition" => self.function(statement, depth),
                "global_statement" => children(statement).into_iter().for_each(|name| self.doubt(name)),
                "delete_statement" => children(statement).into_iter().for_each(|name| self.doubt(name)),
                kind if kind.ends_with("_statement") || kind.ends_with("_clause") => {
                    self.block(statement, flow.max(StatementEnd::Maybe), depth + 1);
                }
                _ => {}
            }
        }
    }

    fn assignment(&mut self, assignment: Node, flow: StatementEnd) {
        let (mut targets, mut right) = (Vec::new(), Some(assignment));
        while let Some(link) = right.filter(|node| node.kind() == "assignment") {
            targets.extend(link.child_by_field_name("left"));
            right = link.child_by_field_name("right");
        }
        let Some(right) = right else { return };
        for target in targets {
            let (value, certainty) = self.evaluate(right);
            match target.kind() {
                "identifier" if flow != StatementEnd::InFunction => {
                    self.bind(self.source(target), value, certainty, flow)
                }
                "subscript" => self.set_item(target, value, certainty, flow),
                "pattern_list" | "tuple_pattern" | "list_pattern" if flow != StatementEnd::InFunction => {
                    for name in children(target) {
                        self.bind(self.source(name), Value::Null, Certainty::Partial, flow);
                    }
                }
                _ => {}
            }
        }
    }

    fn set_item(&mut self, target: Node, value: Value, certainty: Certainty, flow: StatementEnd) {
        let Some(container) = target.child_by_field_name("value") else { return };
        match target.child_by_field_name("subscript").map(|key| self.evaluate(key)) {
            Some((Value::String(key), Certainty::Written)) => {
                self.add_to(container, Value::Object([(key, value)].into_iter().collect()), certainty, flow);
            }
            _ => self.doubt(container),
        }
    }

    fn augmentation(&mut self, statement: Node, flow: StatementEnd) {
        let sides = statement.child_by_field_name("left").zip(statement.child_by_field_name("right"));
        let Some((left, right)) = sides else { return };
        let (value, certainty) = self.evaluate(right);
        match self.field(statement, "operator") {
            "+=" | "|=" => self.add_to(left, value, certainty, flow),
            _ => self.doubt(left),
        }
    }

    /// A call whose result is dropped is there for what it changes.
    fn call(&mut self, call: Node, flow: StatementEnd) {
        let sides = call.child_by_field_name("function").zip(call.child_by_field_name("arguments"));
        let Some((function, arguments)) = sides else { return };
        let (method, last) = (self.field(function, "attribute"), children(arguments).pop());
        match (function.child_by_field_name("object"), last) {
            (Some(object), Some(last)) if matches!(method, "append" | "add" | "insert") => {
                let (item, certainty) = self.evaluate(last);
                self.add_to(object, Some(item).into_iter().filter(|it| !it.is_null()).collect(), certainty, flow);
            }
            (Some(object), Some(_)) if matches!(method, "extend" | "update") => {
                let (value, certainty) = self.evaluate(arguments);
                self.add_to(object, value, certainty, flow);
            }
            _ if matches!(self.source(function), "exec" | "execfile") => self.open_all(),
            _ if self.source(function) == "print" => {}
            (object, _) => {
                self.module.has_effects |= flow != StatementEnd::InFunction && !WITHOUT_EFFECT.contains(&method);
                object.into_iter().chain(children(arguments)).for_each(|it| self.doubt(it));
            }
        }
    }

    fn import_from(&mut self, statement: Node, flow: StatementEnd) {
        let other = (self.import)(self.field(statement, "module_name"));
        for item in children(statement).into_iter().skip(1) {
            let (name, alias) = match item.kind() {
                "aliased_import" => (self.field(item, "name"), self.field(item, "alias")),
                _ => (self.source(item), self.source(item)),
            };
            if name == "*" && other.as_ref().is_none_or(|it| it.open) {
                self.open_all();
            } else if name != "*" && other.as_ref().is_none_or(|it| !it.names.contains_key(name)) {
                self.bind(alias, Value::Null, Certainty::Partial, flow);
            }
            for (known, it) in other.iter().flat_map(|it| &it.names).filter(|(known, _)| name == "*" || *known == name)
            {
                let alias = if name == "*" { known } else { alias };
                self.bind(alias, it.value.clone(), it.certainty.max(Certainty::Assembled), flow);
            }
        }
    }

    fn function(&mut self, function: Node, depth: usize) {
        let Some(body) = function.child_by_field_name("body") else { return };
        self.block(body, StatementEnd::InFunction, depth + 1);
        self.module.names.insert(self.field(function, "name").to_owned(), PythonVariable::default());
        let parameters = self.field(function, "parameters").split(|it: char| !it.is_alphanumeric() && it != '_');
        let Some(parameter) = parameters.into_iter().find(|name| !name.is_empty()) else { return };
        let mut pending = vec![body];
        while let Some(node) = pending.pop() {
            if node.kind() == "attribute" && self.field(node, "object") == parameter {
                self.module.parameter_uses.push(self.field(node, "attribute").to_owned());
            } else if node.kind() == "identifier" && self.source(node) == parameter {
                self.module.parameter_uses.push(String::new());
            } else {
                pending.extend(children(node));
            }
        }
    }

    fn bind(&mut self, name: &str, value: Value, certainty: Certainty, flow: StatementEnd) {
        let binding = self.module.names.entry(name.to_owned()).or_default();
        if flow == StatementEnd::Always {
            *binding = PythonVariable { unconditional: value.clone(), value, certainty };
        } else if value.is_array() || value.is_object() || binding.value.is_null() {
            binding.certainty = binding.certainty.max(certainty).max(Certainty::Assembled);
            binding.certainty = binding.certainty.max(expression::add(&mut binding.value, value));
        } else if binding.value != value {
            binding.certainty = Certainty::Partial;
        }
    }

    fn add_to(&mut self, target: Node, value: Value, certainty: Certainty, flow: StatementEnd) {
        let name = self.source(target);
        let Some(binding) = self.module.names.get_mut(name) else {
            if self.module.open && target.kind() == "identifier" {
                self.bind(name, value, Certainty::Partial, flow);
            }
            return self.doubt(target);
        };
        if flow == StatementEnd::Always {
            expression::add(&mut binding.unconditional, value.clone());
        }
        let fit = expression::add(&mut binding.value, value);
        binding.certainty = binding.certainty.max(certainty).max(fit).max(Certainty::Assembled);
    }

    /// Marks the name that an expression such as `a[0].b` starts from as changed in an unknown way.
    fn doubt(&mut self, expression: Node) {
        let name = self.source(expression).split(['.', '[']).next().unwrap_or_default();
        match self.module.names.get_mut(name) {
            Some(binding) if !binding.value.is_string() => binding.certainty = Certainty::Partial,
            None if matches!(name, "globals()" | "locals()" | "vars()") => self.open_all(),
            _ => {}
        }
    }

    fn open_all(&mut self) {
        self.module.open = true;
        self.module.names.values_mut().for_each(|binding| binding.certainty = Certainty::Partial);
    }
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

fn first_error(root: Node) -> Option<Node> {
    let inner = |node: &Node<'_>| node.is_error() || node.is_missing();
    let mut node = Some(root).filter(Node::has_error)?;
    while let Some(child) = node.children(&mut node.walk()).find(Node::has_error).filter(|_| !inner(&node)) {
        node = child;
    }
    Some(node)
}

#[cfg(test)]
mod tests;
