//! Finds the stretches of a file where the parse failed, and so the facts cannot be trusted.

use super::syntax::{Syntax, SyntaxNodeId};
use crate::text::Span;

/// The lines that hold a token which the parser skipped or made up, joined where they touch.
///
/// An error node can span most of a file, but the statements inside it did parse, and are left out.
pub fn damaged_stretches(syntax: &Syntax, text: &str) -> Vec<Span> {
    let mut stretches: Vec<Span> = Vec::new();
    for (id, node) in syntax.nodes.iter().enumerate() {
        let is_token = node.end == id as SyntaxNodeId + 1;
        let is_loose = node.parent.is_some_and(|parent| syntax.node(parent).error) && !node.extra;
        if !(node.missing || is_token && (node.error || is_loose)) {
            continue;
        }
        match stretches.last_mut() {
            Some(last) if node.span.end <= last.end => {}
            Some(last) if text.get(last.end as usize..node.span.start as usize).is_none_or(is_blank) => {
                last.end = line_end(text, node.span.end);
            }
            _ => stretches.push(Span { start: line_start(text, node.span.start), end: line_end(text, node.span.end) }),
        }
    }
    stretches
}

fn is_blank(text: &str) -> bool {
    text.trim_start().is_empty()
}

fn line_start(text: &str, offset: u32) -> u32 {
    let before = text.as_bytes().get(..offset as usize).unwrap_or_default();
    memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at as u32 + 1)
}

fn line_end(text: &str, offset: u32) -> u32 {
    let after = text.as_bytes().get(offset as usize..).unwrap_or_default();
    offset + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len()) as u32
}
