//! How docutils compares names.

use crate::document::{NodeId, NodeKind, Tree};
use crate::text::one_line;

/// In lower case, with single spaces and without escapes.
pub fn normalise(name: &str) -> String {
    let name = unescape(name).to_lowercase();
    if name.contains(char::is_whitespace) { one_line(&name) } else { name }
}

pub fn unescape(text: &str) -> String {
    let mut characters = text.chars();
    std::iter::from_fn(|| characters.next().and_then(|it| if it == '\\' { characters.next() } else { Some(it) }))
        .collect()
}

/// Only letters and digits, to compare with a title whatever its markup and quotes become.
pub fn loosely(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A title as a reader sees it, for [`loosely`].
pub fn shown_text(tree: &Tree, title: NodeId) -> String {
    let shown = |piece| match (tree.node(piece).kind, tree.text(piece).rsplit_once('<')) {
        (NodeKind::Role | NodeKind::Hyperlink, Some((text, _))) => text,
        (NodeKind::Problem, _) => "",
        _ => tree.text(piece),
    };
    tree.children(title).map(shown).collect()
}

pub fn is_template(text: &str) -> bool {
    text.contains("{{") || text.contains("{%")
}

pub fn is_address(text: &str) -> bool {
    text.contains("://") || text.starts_with("data:") || text.starts_with("mailto:")
}
