//! Where and how references are added to a need in MyST Markdown.

use crate::diagnostic::Fix;
use crate::document::{NodeId, NodeKind, Tree};
use crate::text::Span;

pub fn insertion(tree: &Tree, need: NodeId, option: &str, list: &str) -> Fix {
    let file = tree.file(need);
    let insert = |at: u32, replacement| Fix { span: Span { start: at, end: at }, replacement };
    if let Some(written) = tree.option(need, option) {
        let (node, value) = (tree.node(written), tree.text(written).trim());
        if node.text == Span::default() {
            return insert(node.span.end, format!(" {list}"));
        }
        let separator = match value {
            "" => "",
            _ if value.ends_with([',', ';', '|']) => " ",
            _ => ", ",
        };
        // The value ends before any quote or comment.
        return insert(tree.locate(written, node.text).span.end, format!("{separator}{list}"));
    }
    // Jinja may leave the last option out, but hardly the ID.
    let is_templated = tree.place(need).text().contains("{%");
    let last = tree.children(need).filter(|&child| tree.node(child).kind == NodeKind::Option).last();
    let above = tree.option(need, "id").filter(|_| is_templated).or(last);
    let span = tree.node(above.unwrap_or(need)).span;
    let line_at = |offset| file.line_span(file.line(offset));
    // The new line stays in the same quotes, and under the text of the same list items.
    let before = file.slice(Span { start: line_at(span.start).start, end: span.start });
    let margin = before.replace(|it| !matches!(it, '>' | '\t'), " ");
    let colon = if above.is_some() && !file.slice(span).starts_with(':') { "" } else { ":" };
    let end = line_at(if above.is_some() { span.end } else { span.start }).end;
    insert(end, format!("\n{margin}{colon}{option}: {list}"))
}
