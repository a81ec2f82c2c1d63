//! What the documents say of Python: the objects that they describe, import by autodoc, or refer to.

use std::rc::Rc;

use crate::config::sphinx::SphinxConfig;
use crate::document::{NodeId, NodeKind, Tree};
use crate::refs::{Page, names};
use crate::text::{Span, is_word_character, one_line};

const ROLES: &[&str] = &["attr", "class", "const", "data", "deco", "exc", "func", "meth", "mod", "obj", "type"];

/// How the names of directives end that describe an object. Extensions add such as `coroutinemethod`.
const OBJECTS: &[&str] =
    &["attribute", "class", "data", "decorator", "exception", "function", "method", "model", "property", "type"];

const AUTODOC: &[&str] = &[
    "autoattribute",
    "autoclass",
    "autodata",
    "autodecorator",
    "autoexception",
    "autofunction",
    "automethod",
    "automodule",
    "autoproperty",
    "autotype",
];

/// The module and the class that a name may be relative to. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NameContext {
    pub module: Rc<str>,
    pub class: Rc<str>,
}

impl NameContext {
    /// What may stand before a name, the most specific last.
    pub fn prefixes(&self) -> Vec<String> {
        let all = [join(&self.module, ""), join(&self.class, ""), join(&self.module, &self.class)];
        let mut prefixes = Vec::from_iter(all.into_iter().filter(|it| !it.is_empty()));
        prefixes.dedup();
        prefixes
    }
}

pub fn join(outer: &str, inner: &str) -> String {
    if outer.is_empty() || inner.is_empty() { format!("{outer}{inner}") } else { format!("{outer}.{inner}") }
}

/// A role, or a target of autodoc.
pub struct Mention<'a> {
    pub page: &'a Page<'a>,
    pub node: NodeId,
    /// Where the name stands in the tree's pool.
    pub span: Span,
    /// The name of the role or directive.
    pub markup: &'static str,
    /// Without the marks that only change how it is shown or searched for.
    pub name: String,
    /// It starts with a dot, so it may be in any module or class.
    pub is_searched: bool,
    pub context: NameContext,
}

#[derive(Default)]
pub struct Mentions<'a> {
    /// The full name of each object that a directive describes.
    pub described: Vec<String>,
    pub imports: Vec<Mention<'a>>,
    pub roles: Vec<Mention<'a>>,
    /// A directive such as `autoprogram` brings in text from somewhere.
    pub has_other_autodoc: bool,
}

impl<'a> Mentions<'a> {
    pub fn read(sphinx: &SphinxConfig, pages: &'a [Page<'a>]) -> Self {
        let mut mentions = Self::default();
        let is_python = !sphinx.sets("primary_domain") || sphinx.raw("primary_domain").value == "py";
        let default_role = sphinx.raw("default_role").value.as_str().unwrap_or_default();
        for page in pages {
            let (context, outer) = Default::default();
            PageReader { page, mentions: &mut mentions, is_python, default_role, context, outer }.read();
        }
        mentions
    }
}

struct PageReader<'a, 'r> {
    page: &'a Page<'a>,
    mentions: &'r mut Mentions<'a>,
    /// Whether Python is the default domain.
    is_python: bool,
    default_role: &'r str,
    context: NameContext,
    /// For each open description, where it ends and the context to go back to.
    outer: Vec<(NodeId, NameContext)>,
}

impl<'a: 'r, 'r> PageReader<'a, 'r> {
    fn read(mut self) {
        let tree = self.page.tree;
        let mut nodes = Vec::from_iter(self.page.nodes(NodeKind::Directive).chain(self.page.nodes(NodeKind::Role)));
        nodes.sort();
        for node in nodes {
            while let Some((_, context)) = self.outer.pop_if(|(end, _)| *end <= node) {
                self.context = context;
            }
            if tree.node(node).kind == NodeKind::Role { self.role(node) } else { self.directive(node) }
        }
    }

    /// The name of a role or directive of the Python domain, without that.
    fn in_domain<'n>(&self, name: &'n str) -> Option<&'n str> {
        name.strip_prefix("py:").or((self.is_python && !name.contains(':')).then_some(name))
    }

    fn role(&mut self, role: NodeId) {
        let tree = self.page.tree;
        let name = Some(tree.name(role)).filter(|it| !it.is_empty()).unwrap_or(self.default_role);
        let in_python = || ROLES.iter().copied().find(|it| Some(*it) == self.in_domain(name));
        let Some(markup) = (name == "any").then_some("any").or_else(in_python) else { return };
        let written = one_line(&names::unescape(tree.target(role)));
        let marked = written.trim_start_matches('~').trim_end_matches("()");
        let name = marked.trim_start_matches('.');
        if self.page.is_meant_to_resolve(role) && (markup == "any" || is_dotted_name(name)) {
            let mention = self.mention(role, tree.naming(role).target, markup, name);
            self.mentions.roles.push(Mention { is_searched: name != marked || markup == "any", ..mention });
        }
    }

    fn directive(&mut self, directive: NodeId) {
        let tree = self.page.tree;
        let (name, argument) = (tree.name(directive), tree.target(directive));
        let autodoc = AUTODOC.iter().copied().find(|it| *it == name);
        self.mentions.has_other_autodoc |= name.starts_with("auto") && name != "autosummary" && autodoc.is_none();
        match (name, self.in_domain(name)) {
            ("default-domain", _) => self.is_python = argument == "py",
            ("default-role", _) => self.default_role = argument,
            ("autosummary", _) => self.imports(directive, "autosummary", tree.node(directive).text, '\n'),
            (_, Some("currentmodule")) => self.context.module = if argument == "None" { "" } else { argument }.into(),
            ("automodule", _) | (_, Some("module")) => {
                autodoc.inspect(|it| self.imports(directive, it, tree.naming(directive).target, '\n'));
                self.mentions.described.push(argument.to_owned());
                self.context = NameContext { module: argument.into(), class: "".into() };
                self.members(directive, autodoc);
            }
            (_, Some(name)) if OBJECTS.iter().any(|it| name.ends_with(it)) => self.description(directive, autodoc),
            _ if autodoc.is_some() => self.description(directive, autodoc),
            _ => {}
        }
    }

    fn description(&mut self, directive: NodeId, autodoc: Option<&'static str>) {
        let tree = self.page.tree;
        self.outer.push((tree.node(directive).end, self.context.clone()));
        if let Some(module) = tree.option(directive, "module") {
            self.context.module = tree.text(module).into();
        }
        if let Some(markup) = autodoc {
            let (span, text) = (tree.naming(directive).target, tree.target(directive));
            self.imports(directive, markup, span.slice(Span::new(0, text.find('\n').unwrap_or(text.len()))), '\n');
        }
        self.mentions.described.extend(tree.option(directive, "canonical").map(|it| tree.text(it).to_owned()));
        let mut last = String::new();
        for name in tree.target(directive).lines().filter_map(leading_name) {
            let (name, class) = (name.replace("::", "."), &*self.context.class);
            last = if name.starts_with(&format!("{class}.")) { name } else { join(class, &name) };
            self.mentions.described.push(join(&self.context.module, &last));
            // Autodoc takes a dotted name for a full one.
            self.mentions.described.extend(autodoc.map(|_| last.clone()));
        }
        let holds_members = ["class", "exception", "model"].iter().any(|it| tree.name(directive).ends_with(it));
        self.context.class = if holds_members { &last } else { last.rsplit_once('.').map_or("", |it| it.0) }.into();
        self.members(directive, autodoc);
    }

    /// The names in `:members:`, which belong to the object that has just been entered.
    fn members(&mut self, directive: NodeId, autodoc: Option<&'static str>) {
        let tree = self.page.tree;
        if let Some(option) = autodoc.and(tree.option(directive, "members")) {
            self.imports(option, "members", tree.node(option).text, ',');
        }
    }

    fn imports(&mut self, node: NodeId, markup: &'static str, list: Span, separator: char) {
        let tree: &Tree = self.page.tree;
        let text = tree.slice(list);
        for name in text.split(separator).filter_map(leading_name).filter(|_| !names::is_template(text)) {
            let mention = self.mention(node, list.slice(Span::of_slice(text, name)), markup, &name.replace("::", "."));
            self.mentions.imports.push(mention);
        }
    }

    fn mention(&self, node: NodeId, span: Span, markup: &'static str, name: &str) -> Mention<'a> {
        let (page, context) = (self.page, self.context.clone());
        Mention { page, node, span, markup, name: name.to_owned(), is_searched: false, context }
    }
}

/// The name that a signature starts with.
fn leading_name(signature: &str) -> Option<&str> {
    let signature = signature.trim().trim_start_matches(['~', '@']).trim_start_matches("async ");
    let name = signature.split(|it| !is_word_character(it) && it != '.' && it != ':').next()?.trim_end_matches(':');
    is_dotted_name(&name.replace("::", ".")).then_some(name)
}

pub fn is_dotted_name(name: &str) -> bool {
    name.split('.').all(|it| it.starts_with(|it: char| !it.is_numeric()) && it.chars().all(is_word_character))
}
