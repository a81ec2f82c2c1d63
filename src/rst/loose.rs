//! Finds the stretches of a text with a backtick or a role's name that is no part of a sound literal, role or link.
//!
//! One wrong backtick makes the markup around it pair differently, so the nodes there say little about what was
//! meant. Rules read such a stretch as text instead, and never have to search sound markup.

use super::boundary::is_escaped;
use super::inline::InlinePiece;
use crate::document::NodeKind;
use crate::text::Span;

/// Each stretch runs from one piece of sound markup to the next.
pub(super) fn loose_stretches(text: &str, pieces: &[InlinePiece]) -> Vec<Span> {
    let mut stretches = Vec::new();
    let mut start = 0;
    let sound = pieces.iter().filter(|piece| is_sound(text, piece)).map(|piece| piece.whole);
    for end in sound.chain([Span::new(text.len(), text.len())]) {
        let stretch = Span { start, end: end.start };
        if has_loose_part(&text[stretch.range()]) {
            stretches.push(stretch);
        }
        start = end.end;
    }
    stretches
}

fn has_loose_part(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'`', b':', bytes).any(|at| match bytes[at] {
        b'`' => !is_escaped(text, at),
        _ => {
            matches!(bytes[..at], [] | [.., b' ' | b'\n' | b'('])
                && bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase)
        }
    })
}

fn has_backtick(text: &str) -> bool {
    memchr::memchr_iter(b'`', text.as_bytes()).any(|at| !is_escaped(text, at))
}

fn is_sound(text: &str, piece: &InlinePiece) -> bool {
    let content = &text[piece.text.range()];
    match piece.kind {
        NodeKind::Problem => false,
        NodeKind::Literal => !follows_role_name(&text[..piece.whole.start as usize]) && is_sound_literal(content),
        NodeKind::Role if shows_markup(&text[piece.name.range()], content) => true,
        NodeKind::Role => !piece.name.is_empty() && !text[piece.whole.range()].ends_with('_') && !has_backtick(content),
        NodeKind::Hyperlink | NodeKind::Target => !has_backtick(content),
        _ => true,
    }
}

/// As in :literal:`:ref:`label``.
fn shows_markup(role: &str, content: &str) -> bool {
    matches!(role, "literal" | "code" | "samp")
        && content.ends_with('`')
        && content.matches('`').count().is_multiple_of(2)
}

fn follows_role_name(before: &str) -> bool {
    let is_name = |it: char| it.is_ascii_alphanumeric() || matches!(it, '-' | '_' | '.' | '+');
    before.strip_suffix(':').is_some_and(|name| name.trim_end_matches(is_name).ends_with(':'))
}

/// A literal may show markup or a lone backtick, but not the end of one literal and the start of another.
fn is_sound_literal(content: &str) -> bool {
    let backticks = memchr::memchr_iter(b'`', content.as_bytes()).count();
    let inner = content.trim_matches('`');
    // After a sign or a space, as in Alt+`, the last backtick is a key and no slip.
    let ends_in_key = backticks == 1 && content.strip_suffix('`').is_some_and(|it| it.ends_with(['+', '-', ' ', '^']));
    let is_lopsided = backticks % 2 == 1 && inner.len() < content.len() && !matches!(inner, "" | "\\") && !ends_in_key;
    backticks == 0 || !(is_lopsided || inner.contains("``"))
}
