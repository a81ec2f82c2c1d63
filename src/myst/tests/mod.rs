mod limits;
mod properties;
mod syntax;

use serde_json::{Value, json};

use super::*;
use crate::document::{NodeId, NodeKind};
use crate::files::ReadError;

/// Parses the first of `files`, which can include the others.
fn parse_files(files: &[(&str, &str)], given: &Value) -> Tree {
    let open = |path: &str, _: Option<&str>| {
        let found = files.iter().find(|(name, _)| *name == path);
        found.map(|(name, text)| TextFile::new(*name, *text)).ok_or(ReadError::NotFound)
    };
    let dialect = Dialect { custom_directives: ["req".to_owned()].into_iter().collect(), ..Dialect::default() };
    let mut tree =
        parse(&TextFile::new(files[0].0, files[0].1), &dialect, &MystSettings::new(|name| &given[name]), &open);
    tree.settle(|tree, directive| tree.node(directive).is_custom);
    tree
}

fn parsed(text: &str) -> Tree {
    let extensions = ["colon_fence", "deflist", "fieldlist", "substitution", "attrs_block", "attrs_inline"];
    parse_files(&[("index.md", text)], &json!({"enable_extensions": extensions}))
}

/// The children of a node as `kind:name(children)` or `kind:name'text'`. Plain text is only quoted.
fn outline(tree: &Tree, parent: NodeId) -> String {
    let show = |id| {
        let kind = tree.node(id).kind;
        let name = Some(tree.name(id)).filter(|name| !name.is_empty()).map_or(String::new(), |name| format!(":{name}"));
        match outline(tree, id) {
            _ if kind == NodeKind::Text => format!("'{}'", tree.text(id)),
            children if children.is_empty() => format!("{}{name}'{}'", kind.name(), tree.text(id)),
            children if kind == NodeKind::Paragraph => format!("p({children})"),
            children => format!("{}{name}({children})", kind.name()),
        }
    };
    tree.children(parent).map(show).collect::<Vec<_>>().join(" ")
}

/// Each need as `path:line:column argument`.
fn needs(tree: &Tree) -> Vec<String> {
    let show = |id| {
        let place = tree.place(id);
        format!("{}:{}:{} {}", place.path(), place.start().line, place.start().column, tree.target(id))
    };
    tree.of_kind(NodeKind::Need).map(show).collect()
}
