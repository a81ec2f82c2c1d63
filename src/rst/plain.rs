//! Most blocks are paragraphs that nothing else could be. Telling those by sight spares the grammar most of its calls.
//!
//! In any doubt the grammar decides. A property test holds that the two agree.

use super::grammar::{Block, Rule};
use super::lines::lines;
use crate::text::Span;

/// The paragraph that starts `within`, if its first line can start no other block and no literal block follows it.
pub(super) fn plain_paragraph(text: &str, within: Span) -> Option<Block> {
    let mut lines = lines(&text[within.range()], within.start).take_while(|(line, _)| !line.is_empty());
    let (mut last_line, mut head) = lines.next().filter(|(line, _)| starts_as_prose(line))?;
    for (line, span) in lines {
        if line.starts_with([' ', '{']) || may_be_adornment(line) {
            return None;
        }
        (last_line, head.end) = (line, span.end);
    }
    let span = Span { end: head.end + 1, ..head };
    let is_plain = !last_line.ends_with("::") && within.contains(span);
    is_plain.then_some(Block { rule: Rule::paragraph, span, label: Span::default(), head, body: None })
}

fn starts_as_prose(line: &str) -> bool {
    match line.as_bytes() {
        // An enumerator would end in one of these.
        [first, ..] if first.is_ascii_alphanumeric() => {
            !line.trim_start_matches(|it: char| it.is_ascii_alphanumeric()).starts_with(['.', ')'])
        }
        // A role, and so no field.
        [b':', b'a'..=b'z', ..] => {
            let after_name = line.trim_start_matches(|it: char| it.is_ascii_lowercase() || it == ':');
            after_name.starts_with('`') && line[..line.len() - after_name.len()].ends_with(':')
        }
        [b'*', b' ', ..] => false,
        [b'`' | b'*' | b'"', ..] => !may_be_adornment(line),
        _ => line.starts_with(char::is_alphabetic),
    }
}

fn may_be_adornment(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_punctuation())
}
