//! Which titles autosectionlabel makes labels of, and which labels have a title for `:ref:` to show.

use super::{Page, names};
use crate::config::sphinx::SphinxConfig;
use crate::document::known::split_domain;
use crate::document::{NodeId, NodeKind, Tree};

/// Directives that give a label no text to show.
const NEVER_TITLED: &[&str] = &[
    "admonition",
    "attention",
    "caution",
    "class",
    "danger",
    "error",
    "function",
    "hint",
    "image",
    "important",
    "math",
    "method",
    "note",
    "seealso",
    "sidebar",
    "tip",
    "topic",
    "warning",
];

pub struct SectionLabel {
    pub title: NodeId,
    pub name: String,
    /// False if it depends on a setting that is computed.
    pub is_certain: bool,
}

/// The label is the title as it is written, markup included.
pub fn section_labels(page: &Page, sphinx: &SphinxConfig) -> Vec<SectionLabel> {
    let (prefix, deepest) = (sphinx.raw("autosectionlabel_prefix_document"), sphinx.raw("autosectionlabel_maxdepth"));
    let is_certain = prefix.is_known() && deepest.is_known();
    let deepest = deepest.known().and_then(|it| it.as_u64()).filter(|it| *it > 0).unwrap_or(u64::MAX);
    let prefixes = match prefix.known().map(|it| **it == true || **it == 1) {
        Some(false) => vec![String::new()],
        Some(true) => vec![format!("{}:", page.docname)],
        None => vec![String::new(), format!("{}:", page.docname)],
    };
    let (mut labels, mut open_styles) = (Vec::new(), Vec::new());
    for title in page.nodes(NodeKind::Title) {
        let place = page.tree.place(title);
        let style = style(place.text());
        open_styles.truncate(open_styles.iter().position(|it| *it == style).unwrap_or(usize::MAX));
        open_styles.push(style);
        if open_styles.len() as u64 <= deepest {
            let name = |prefix| names::normalise(&format!("{prefix}{}", page.tree.text(title)));
            labels.extend(prefixes.iter().map(|prefix| SectionLabel { title, name: name(prefix), is_certain }));
        }
    }
    labels
}

/// What titles of one level share: the character and number of their lines, or Markdown's number of `#`.
fn style(written: &str) -> (Option<char>, usize) {
    match written.trim().lines().collect::<Vec<_>>().as_slice() {
        [line] => (None, line.bytes().take_while(|it| *it == b'#').count()),
        lines => (lines.last().and_then(|it| it.trim().chars().next()), lines.len()),
    }
}

/// Whether a target or a `:name:` certainly stands at something that has no title or caption.
pub fn is_untitled(tree: &Tree, label: NodeId) -> bool {
    let parent = tree.node(label).parent;
    let named = match tree.node(parent).kind {
        _ if tree.node(label).kind == NodeKind::Option => Some(parent),
        NodeKind::Paragraph => return true,
        _ => (label..tree.nodes.len() as NodeId).take(64).find(|&it| tree.node(it).kind != NodeKind::Target),
    };
    let Some(named) = named.filter(|&it| !tree.node(it).tentative && !tree.node(it).is_custom) else { return false };
    let holds_toctree = || (named..tree.node(named).end).any(|it| tree.name(it) == "toctree");
    match tree.node(named).kind {
        NodeKind::Paragraph | NodeKind::Doctest | NodeKind::LineBlock | NodeKind::Table | NodeKind::Comment => true,
        NodeKind::BulletList | NodeKind::EnumeratedList | NodeKind::BlockQuote => !holds_toctree(),
        NodeKind::Directive => match split_domain(tree.name(named)).1 {
            "figure" => tree.text(named).is_empty(),
            "table" | "list-table" | "csv-table" => tree.target(named).is_empty(),
            "code-block" | "literalinclude" | "toctree" => tree.option(named, "caption").is_none(),
            name => NEVER_TITLED.contains(&name) && !holds_toctree(),
        },
        _ => false,
    }
}
