//! The names that Python packages define, as an `import` would find them. Nothing is run.

mod index;
mod lookup;
mod node;
mod outline;
mod packages;

use crate::text::Span;
use node::{PythonNode, PythonTree};

pub use index::NameIndex;
pub use lookup::{Absence, Importer, PythonObject};
pub use packages::Packages;

/// The dotted name and the extent, with decorators, of each class and function. `None` if the text cannot be parsed.
pub fn definitions(text: &str) -> Option<Vec<(String, Span)>> {
    let tree = PythonTree::parse(text).filter(|tree| tree.first_error().is_none())?;
    let is_definition = |node: &PythonNode| matches!(node.kind(), "function_definition" | "class_definition");
    let describe = |node: PythonNode| {
        let around = std::iter::successors(Some(node), |it| it.parent()).filter(is_definition);
        let mut names: Vec<&str> = around.map(|it| it.field_text("name")).collect();
        names.reverse();
        let whole = node.parent().filter(|it| it.kind() == "decorated_definition").unwrap_or(node);
        (names.join("."), whole.span())
    };
    Some(tree.root().descendants().filter(is_definition).map(describe).collect())
}

/// The first place where a text is not Python.
pub fn syntax_error(text: &str) -> Option<Span> {
    PythonTree::parse(text)?.first_error()
}
