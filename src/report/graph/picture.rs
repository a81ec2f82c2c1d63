//! The graph for Graphviz and for Mermaid.

use std::fmt::Write as _;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::graph::saved::{SavedEdge, SavedGraph, SavedNode};
use crate::report::printable;
use crate::text::one_line;

const LABEL_WIDTH: usize = 36;
const TITLE_LINES: usize = 3;

pub fn dot(out: &mut dyn Write, graph: &SavedGraph, centre: Option<&str>) -> io::Result<()> {
    writeln!(out, "digraph needs {{\n  rankdir=LR;")?;
    writeln!(out, "  node [shape=box, fontname=\"sans-serif\"];\n  edge [fontname=\"sans-serif\", fontsize=11];")?;
    for node in &graph.nodes {
        let label = label(node).iter().map(|line| dot_label(line)).collect::<Vec<_>>().join("\\n");
        let look = match node {
            _ if Some(node.urn()) == centre => ", penwidth=3",
            SavedNode::Source { .. } => ", shape=note",
            SavedNode::Need { file: None, .. } => ", style=dashed",
            SavedNode::Need { .. } => "",
        };
        writeln!(out, "  \"{}\" [label=\"{label}\"{look}];", dot_text(node.urn()))?;
    }
    for edge in &graph.edges {
        let (source, target) = (dot_text(&edge.source), dot_text(&edge.target));
        writeln!(out, "  \"{source}\" -> \"{target}\" [label=\"{}\"];", dot_label(&caption(edge)))?;
    }
    writeln!(out, "}}")
}

pub fn mermaid(out: &mut dyn Write, graph: &SavedGraph, centre: Option<&str>) -> io::Result<()> {
    writeln!(out, "flowchart LR")?;
    // Mermaid cannot quote a node's name, so nodes are numbered.
    let numbers: FxHashMap<&str, usize> = graph.nodes.iter().map(SavedNode::urn).zip(0..).collect();
    for (number, node) in graph.nodes.iter().enumerate() {
        let label = label(node).iter().map(|line| mermaid_text(line)).collect::<Vec<_>>().join("<br>");
        match node {
            SavedNode::Need { .. } => writeln!(out, "  n{number}[\"{label}\"]")?,
            SavedNode::Source { .. } => writeln!(out, "  n{number}[/\"{label}\"/]")?,
        }
        match node {
            _ if Some(node.urn()) == centre => writeln!(out, "  style n{number} stroke-width:3px")?,
            SavedNode::Need { file: None, .. } => writeln!(out, "  style n{number} stroke-dasharray:4")?,
            _ => {}
        }
    }
    for edge in &graph.edges {
        let (source, target) = (numbers[edge.source.as_str()], numbers[edge.target.as_str()]);
        writeln!(out, "  n{source} -->|\"{}\"| n{target}", mermaid_text(&caption(edge)))?;
    }
    Ok(())
}

/// The lines of a node's box.
fn label(node: &SavedNode) -> Vec<String> {
    match node {
        SavedNode::Source { path, .. } => vec![path.clone()],
        SavedNode::Need { id, title, .. } => {
            let title = one_line(&printable(title));
            let wrapped = textwrap::wrap(&title, LABEL_WIDTH).into_iter().filter(|line| !line.is_empty());
            let mut lines: Vec<String> = std::iter::once(id.clone()).chain(wrapped.map(String::from)).collect();
            if !lines.split_off(lines.len().min(1 + TITLE_LINES)).is_empty() {
                lines[TITLE_LINES].push('…');
            }
            lines
        }
    }
}

fn caption(edge: &SavedEdge) -> String {
    edge.part.as_ref().map_or_else(|| edge.relation.clone(), |part| format!("{} .{part}", edge.relation))
}

fn dot_text(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"")
}

/// In a label, Graphviz also decodes HTML entities.
fn dot_label(text: &str) -> String {
    dot_text(text).replace('&', "&amp;")
}

/// Mermaid reads HTML, Markdown and directives in a label, so most punctuation is written as an entity.
fn mermaid_text(text: &str) -> String {
    let (mut escaped, mut in_word) = (String::new(), false);
    for character in printable(text).chars() {
        in_word = character.is_alphanumeric() || in_word && "_-".contains(character);
        if in_word || " ,./".contains(character) {
            escaped.push(character);
        } else {
            _ = write!(escaped, "#{};", u32::from(character));
        }
    }
    escaped
}
