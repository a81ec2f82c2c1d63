//! The terms that `glossary` directives define.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::document::{Document, NodeId, NodeKind, Tree};
use crate::text::{Place, one_line};

/// By the term in lower case, as Sphinx looks it up.
#[derive(Debug)]
pub struct Glossary(FxHashMap<String, Term>);

#[derive(Debug)]
pub struct Term {
    pub name: String,
    pub definition: String,
    pub place: Place,
}

impl Glossary {
    pub fn read(documents: &[Arc<Document>]) -> Self {
        let mut terms = FxHashMap::default();
        for tree in documents.iter().map(|document| &document.tree) {
            let is_in_glossary = |&term: &NodeId| {
                let directive = (0..3).fold(term, |node, _| tree.node(node).parent);
                tree.node(directive).kind == NodeKind::Directive
                    && tree.name(directive).eq_ignore_ascii_case("glossary")
            };
            for node in tree.of_kind(NodeKind::Term).filter(is_in_glossary) {
                let written: String = tree.children(node).map(|inline| tree.text(inline)).collect();
                // What follows " : " is the key under which the index lists the term.
                let name = written.split(" : ").next().unwrap_or_default().trim().to_owned();
                let definition = definition(tree, tree.node(node).parent);
                terms.entry(key(&name)).or_insert(Term { name, definition, place: tree.place(node) });
            }
        }
        Self(terms)
    }

    pub fn get(&self, name: &str) -> Option<&Term> {
        self.0.get(&key(name))
    }
}

fn key(name: &str) -> String {
    one_line(name).to_lowercase()
}

/// The lines below an entry's terms, dedented.
fn definition(tree: &Tree, entry: NodeId) -> String {
    let terms = tree.children(entry).filter(|&child| tree.node(child).kind == NodeKind::Term);
    let (file, whole) = (tree.file(entry), tree.node(entry).span);
    let last_term = terms.last().map_or(whole.start, |term| tree.node(term).span.start);
    let lines = (file.line(last_term) + 1..=file.line(whole.end)).map(|line| file.slice(file.line_span(line)));
    textwrap::dedent(&lines.collect::<Vec<_>>().join("\n")).trim().to_owned()
}
