//! Users' text in Markdown, where it has to stay text.

use std::io::{self, Write};

use super::printable;
use crate::text::one_line;

pub fn section<T>(
    out: &mut dyn Write,
    heading: &str,
    entries: &[T],
    write: impl Fn(&T, &mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if !entries.is_empty() {
        writeln!(out, "\n## {heading}")?;
    }
    entries.iter().try_for_each(|entry| write(entry, out))
}

/// Users' text within a line of Markdown.
pub fn inline(text: &str) -> String {
    let (mut escaped, mut in_word) = (String::new(), false);
    for character in one_line(&printable(text)).chars() {
        // Inside a word, an underscore opens no emphasis and a hyphen starts no list.
        in_word = character.is_alphanumeric() || in_word && "_-".contains(character);
        if !in_word && "\\`*_[]<>&#|~$+-".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Users' text, in a fence that nothing in it can close.
pub fn block(out: &mut dyn Write, language: &str, text: &str) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run.max(2) + 1);
    writeln!(out, "\n{fence}{language}")?;
    text.lines().try_for_each(|line| writeln!(out, "{}", printable(line.trim_end())))?;
    writeln!(out, "{fence}")
}
