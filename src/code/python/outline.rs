//! The names that one module and each of its classes bind.

use rustc_hash::FxHashMap;

use super::node::{PythonNode, PythonTree};

/// Statements that are nested deeper are not read.
const DEEPEST: usize = 64;

/// Ways in which a module gives itself names that its text does not spell out.
const REFLECTION: &[&str] = &["globals()", "locals()", "vars()", "sys.modules[", "exec(", "extend_path", "_namespace("];

/// Class decorators that add no members beyond special methods.
const PLAIN_DECORATORS: &[&str] =
    &["dataclass", "define", "deprecated", "final", "frozen", "mutable", "runtime_checkable", "s", "total_ordering"];

#[derive(Debug)]
pub enum NameBinding {
    /// A position in [`ModuleOutline::namespaces`].
    Class(usize),
    /// The dotted name of what is imported. It starts with dots if the import is relative.
    Import(String),
    /// `name = other.name`.
    Alias(String),
    /// A function, or a value whose members are not known.
    Value,
}

/// The body of a module or a class.
#[derive(Debug, Default)]
pub struct Namespace {
    /// A name has several bindings if it is bound in several places.
    pub names: FxHashMap<String, Vec<NameBinding>>,
    /// The base classes of a class, or the modules of `import *`.
    pub inherited: Vec<String>,
    /// It may have more names when it runs.
    pub is_open: bool,
}

#[derive(Debug)]
pub struct ModuleOutline {
    /// That of the module, then those of its classes.
    pub namespaces: Vec<Namespace>,
}

impl ModuleOutline {
    pub const MODULE: usize = 0;

    pub fn read(text: &str) -> Self {
        let mut outline = Self { namespaces: vec![Namespace::default()] };
        let tree = PythonTree::parse(text);
        if let Some(tree) = &tree {
            outline.block(tree.root(), Self::MODULE, 0);
        }
        if tree.is_none_or(|it| it.first_error().is_some()) {
            outline.namespaces.iter_mut().for_each(|it| it.is_open = true);
        }
        outline.namespaces[Self::MODULE].is_open |= REFLECTION.iter().any(|it| text.contains(it));
        outline
    }

    fn bind(&mut self, namespace: usize, name: &str, binding: NameBinding) {
        let namespace = &mut self.namespaces[namespace];
        namespace.is_open |= matches!(name, "__getattr__" | "__getattribute__");
        namespace.names.entry(name.to_owned()).or_default().push(binding);
    }

    fn bind_all(&mut self, namespace: usize, targets: Option<PythonNode>) {
        for name in targets.into_iter().flat_map(PythonNode::descendants).filter(|it| it.kind() == "identifier") {
            self.bind(namespace, name.text(), NameBinding::Value);
        }
    }

    fn block(&mut self, block: PythonNode, namespace: usize, depth: usize) {
        if depth > DEEPEST {
            self.namespaces[namespace].is_open = true;
            return;
        }
        for statement in block.children() {
            match statement.kind() {
                "function_definition" => self.function(statement, namespace),
                "class_definition" => self.class(statement, namespace, depth),
                "assignment" => self.assignment(statement, namespace),
                "import_statement" | "import_from_statement" => self.import(statement, namespace),
                "type_alias_statement" => self.bind_all(namespace, statement.field("left")),
                "as_pattern" => self.bind_all(namespace, statement.field("alias")),
                "call" => self.lazy_names(statement, namespace),
                "string" => self.docstring(statement.text(), namespace),
                "for_statement" => {
                    self.bind_all(namespace, statement.field("left"));
                    self.block(statement, namespace, depth + 1);
                }
                "block" | "decorated_definition" | "with_item" => self.block(statement, namespace, depth + 1),
                kind if kind.ends_with("_statement") || kind.ends_with("_clause") => {
                    self.block(statement, namespace, depth + 1);
                }
                _ => {}
            }
        }
    }

    fn function(&mut self, function: PythonNode, namespace: usize) {
        let name = function.field_text("name");
        match (name == "__getattr__").then(|| served_names(function)).flatten() {
            Some(served) => served.into_iter().for_each(|it| self.bind(namespace, it, NameBinding::Value)),
            None => self.bind(namespace, name, NameBinding::Value),
        }
        for node in function.descendants() {
            match node.kind() {
                "global_statement" => self.bind_all(Self::MODULE, Some(node)),
                _ if namespace == Self::MODULE => {}
                // A member that a method only reads is set somewhere else, but a method that it calls may be gone.
                "attribute" if matches!(node.field_text("object"), "self" | "cls") && !is_called(node) => {
                    self.bind(namespace, node.field_text("attribute"), NameBinding::Value);
                }
                "call" if matches!(node.field_text("function"), "setattr" | "self.__dict__.update") => {
                    self.namespaces[namespace].is_open = true;
                }
                _ => {}
            }
        }
    }

    fn class(&mut self, class: PythonNode, outer: usize, depth: usize) {
        let mut namespace = Namespace::default();
        for base in class.field("superclasses").into_iter().flat_map(PythonNode::children) {
            match base.kind() {
                "keyword_argument" => namespace.is_open |= !base.text().ends_with("ABCMeta"),
                "subscript" => namespace.inherited.push(base.field_text("value").to_owned()),
                _ => namespace.inherited.push(base.text().to_owned()),
            }
        }
        let decorated = class.parent().filter(|it| it.kind() == "decorated_definition");
        for decorator in decorated.into_iter().flat_map(PythonNode::children).filter(|it| it.kind() == "decorator") {
            let name = decorator.text().split('(').next().unwrap_or_default().rsplit(['.', '@']).next();
            namespace.is_open |= !name.is_some_and(|it| PLAIN_DECORATORS.contains(&it.trim()));
        }
        let position = self.namespaces.len();
        self.namespaces.push(namespace);
        self.bind(outer, class.field_text("name"), NameBinding::Class(position));
        if let Some(body) = class.field("body") {
            self.block(body, position, depth + 1);
        }
    }

    fn assignment(&mut self, assignment: PythonNode, namespace: usize) {
        let chain =
            std::iter::successors(Some(assignment), |it| it.field("right").filter(|it| it.kind() == "assignment"));
        for link in chain {
            let (Some(left), right) = (link.field("left"), link.field("right")) else { continue };
            right.inspect(|it| self.lazy_names(*it, namespace));
            match (left.kind(), right) {
                ("identifier", Some(right)) if left.text() == "__slots__" => {
                    right.strings().for_each(|name| self.bind(namespace, name, NameBinding::Value));
                }
                ("identifier", Some(right)) if matches!(right.kind(), "identifier" | "attribute") => {
                    self.bind(namespace, left.text(), NameBinding::Alias(right.text().to_owned()));
                }
                ("attribute" | "subscript", _) => {}
                _ => self.bind_all(namespace, Some(left)),
            }
        }
    }

    /// A helper that is handed the module's name and a collection of names is apt to import those lazily.
    fn lazy_names(&mut self, call: PythonNode, namespace: usize) {
        let Some(arguments) = call.field("arguments") else { return };
        let has_collection = || arguments.descendants().any(|it| matches!(it.kind(), "dictionary" | "list" | "set"));
        if arguments.children().any(|it| it.text() == "__name__") && has_collection() {
            self.namespaces[namespace].is_open = true;
            arguments.strings().for_each(|name| self.bind(namespace, name, NameBinding::Value));
        }
    }

    fn import(&mut self, statement: PythonNode, namespace: usize) {
        let module = statement.field("module_name").map(PythonNode::text);
        for item in statement.children().skip(usize::from(module.is_some())) {
            let (name, alias) = match item.kind() {
                "aliased_import" => (item.field_text("name"), item.field_text("alias")),
                // `import a.b` binds `a`.
                _ => item.text().split('.').next().map(|first| (first, first)).unwrap_or_default(),
            };
            match module {
                Some(module) if name == "*" => self.namespaces[namespace].inherited.push(module.to_owned()),
                Some(module) => {
                    let dot = if module.ends_with('.') { "" } else { "." };
                    self.bind(namespace, alias, NameBinding::Import(format!("{module}{dot}{name}")));
                }
                None => self.bind(namespace, alias, NameBinding::Import(name.to_owned())),
            }
        }
    }

    /// A docstring describes members by directives, or in a section of attributes, and autodoc makes targets of them.
    fn docstring(&mut self, text: &str, namespace: usize) {
        let mut lists_members = false;
        for line in text.lines().map(str::trim) {
            let signature = line.strip_prefix(".. ").and_then(|it| it.split_once(":: ")).map(|(_, it)| it);
            let described = signature.or(lists_members.then_some(line)).and_then(|it| it.split([' ', ':', '(']).next());
            if let Some(name) = described.and_then(|it| it.rsplit('.').next()).filter(|it| !it.is_empty()) {
                self.namespaces[namespace].names.entry(name.to_owned()).or_default();
            }
            lists_members |= matches!(line.trim_end_matches(':'), "Attributes" | "Methods");
        }
    }
}

fn is_called(node: PythonNode) -> bool {
    node.parent().is_some_and(|it| it.kind() == "call")
}

/// The names that a `__getattr__` answers to, if all it does is compare its argument with literals, or raise.
fn served_names<'a>(function: PythonNode<'a>) -> Option<Vec<&'a str>> {
    let mut names = Vec::new();
    for statement in function.field("body")?.children() {
        match statement.kind() {
            "if_statement" => {
                let others = statement.children().filter(|it| it.kind().ends_with("_clause"));
                for branch in std::iter::once(statement).chain(others) {
                    let test = branch.field("condition").filter(|it| it.kind() == "comparison_operator")?;
                    let variables = test.descendants().filter(|it| it.kind() == "identifier").count();
                    if variables != 1 || test.text().contains("!=") || test.text().contains(" not ") {
                        return None;
                    }
                    names.extend(test.strings());
                }
            }
            _ if statement.descendants().any(|it| it.kind() == "return_statement") => return None,
            _ => {}
        }
    }
    Some(names)
}
