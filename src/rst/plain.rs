//! Most blocks are paragraphs or directives that nothing else could be. Telling those by sight spares the grammar most
//! of its calls.
//!
//! In any doubt the grammar decides. A property test holds that the two agree.

use super::grammar::{Block, Rule, indented_length};
use super::lines::lines;
use crate::text::Span;

/// The block that starts `within`, if it is one of those.
pub(super) fn plain_block(text: &str, within: Span) -> Option<Block> {
    plain_directive(text, within).or_else(|| plain_paragraph(text, within))
}

/// A directive with a name such as `code-block` or `py:class`, and one space before it.
fn plain_directive(text: &str, within: Span) -> Option<Block> {
    let text = &text[within.range()];
    let rest = text.strip_prefix(".. ")?;
    let name =
        rest[..rest.bytes().position(|it| !matches!(it, b'a'..=b'z' | b'-' | b'_' | b':'))?].strip_suffix("::")?;
    let after_colons = &rest[name.len() + 2..];
    if name.split(['-', '_', ':']).any(str::is_empty) || !after_colons.starts_with([' ', '\n']) {
        return None;
    }
    let start = text.len() - after_colons.trim_start_matches(' ').len();
    let below = start + memchr::memchr(b'\n', &text.as_bytes()[start..])? + 1;
    let body = within.slice(Span::new(start, below + indented_length(&text[below..])));
    let (span, head) = (Span { end: body.end, ..within }, within.slice(Span::of_slice(text, name)));
    Some(Block { rule: Rule::directive, span, label: Span::default(), head, body: Some(body) })
}

/// A paragraph whose first line can start no other block, with the indented literal block that it may announce.
fn plain_paragraph(text: &str, within: Span) -> Option<Block> {
    let mut lines = lines(&text[within.range()], within.start).take_while(|(line, _)| !line.is_empty());
    let (mut last_line, mut head) = lines.next().filter(|(line, _)| starts_as_prose(line))?;
    for (line, span) in lines {
        if line.starts_with([' ', '{']) || may_be_adornment(line) {
            return None;
        }
        (last_line, head.end) = (line, span.end);
    }
    let span = Some(Span { end: head.end + 1, ..head }).filter(|&span| within.contains(span))?;
    let paragraph = Block { rule: Rule::paragraph, span, label: Span::default(), head, body: None };
    let Some(words) = last_line.strip_suffix("::") else { return Some(paragraph) };
    let below = &text[span.end as usize..within.end as usize];
    (below.starts_with("\n ") && !words.ends_with('\\')).then(|| {
        let literal = Span { start: span.end, end: span.end + indented_length(below) as u32 };
        let (span, head) = (Span { end: literal.end, ..span }, Span { end: head.end - 2, ..head });
        Block { span, head, body: Some(literal), ..paragraph }
    })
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
