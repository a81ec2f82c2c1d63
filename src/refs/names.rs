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

/// A title or a term as a reader sees it.
pub fn shown_text(tree: &Tree, title: NodeId) -> String {
    let shown = |piece| match (tree.node(piece).kind, tree.text(piece).rsplit_once('<')) {
        (NodeKind::Role | NodeKind::Hyperlink, Some((text, _))) => text.trim_end(),
        (NodeKind::Problem, _) => "",
        _ => tree.text(piece),
    };
    tree.children(title).map(shown).collect()
}

/// Whether two names differ by one slip of the keyboard, or only in letter case or in what joins their words.
pub fn is_slip(written: &str, known: &str) -> bool {
    let plain = |it: u8| if matches!(it, b'_' | b' ') { b'-' } else { it.to_ascii_lowercase() };
    let (ours, theirs) = (written.as_bytes(), known.as_bytes());
    let agree = |a: Option<&u8>, b: Option<&u8>| a.copied().map(plain) == b.copied().map(plain);
    // One slip leaves one end of the name as it is, which rules out most names at once.
    if ours.len() > 2 && !agree(ours.first(), theirs.first()) && !agree(ours.last(), theirs.last()) {
        return false;
    }
    let is_restyled = || written.bytes().map(plain).eq(known.bytes().map(plain));
    let same = written.chars().zip(known.chars()).take_while(|(a, b)| a == b).map(|(it, _)| it.len_utf8()).sum();
    let (mut rest, mut known_rest) = (written[same..].chars(), known[same..].chars());
    let (first, known_first) = (rest.next(), known_rest.next());
    let is_one_edit = rest.as_str() == known_rest.as_str()
        || rest.as_str() == &known[same..]
        || &written[same..] == known_rest.as_str()
        || ((rest.next(), known_rest.next()) == (known_first, first) && rest.as_str() == known_rest.as_str());
    written != known && (is_one_edit || is_restyled())
}

/// Whether a slip is likelier than two different names. Short names are alike by chance, and numbered ones by design.
pub fn is_near_miss(written: &str, known: &str) -> bool {
    let is_letter = |it: &char| !it.is_ascii_digit();
    is_slip(written, known)
        && written.len().max(known.len()) >= 4
        && !written.chars().filter(is_letter).eq(known.chars().filter(is_letter))
}

pub fn is_template(text: &str) -> bool {
    text.contains("{{") || text.contains("{%")
}

pub fn is_address(text: &str) -> bool {
    text.contains("://") || text.starts_with("data:") || text.starts_with("mailto:")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_slip_is_a_near_miss() {
        for written in ["set-pu", "set-upp", "setup", "set_up", "sat-up", "Set Up", "xset-up", "sét-up"] {
            assert!(is_near_miss(written, "set-up"), "{written}");
        }
        for (written, known) in [("set-up", "set-up"), ("sit-ups", "set-up"), ("api", "abi"), ("new-3.1", "new-3.2")] {
            assert!(!is_near_miss(written, known), "{written}");
        }
    }
}
