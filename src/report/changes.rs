//! The changes of a need, for people: prose word by word, and code line by line.

use std::io::{self, Write};

use similar::ChangeTag;

use super::theme::printable_with_tabs;
use super::{Theme, counted, markdown, printable};
use crate::diagnostic::Severity;
use crate::review::{Change, ChangeKind};
use crate::text::{Diff, Place};

const WORDS_OF_CONTEXT: usize = 8;
const LINES_OF_CONTEXT: usize = 2;
const MAX_LINES_OF_DIFF: usize = 40;

pub fn write_heading(out: &mut dyn Write, id: &str, title: &str, place: &Place, theme: &Theme) -> io::Result<()> {
    let position = theme.dim(format!("({}:{})", theme.path(place.path()), place.line()));
    let heading = format!("{} {} {position}", theme.paint(Severity::Warning, printable(id)), printable(title));
    writeln!(out, "{}", theme.wrap("", &heading))
}

pub fn write_message(out: &mut dyn Write, change: &Change, theme: &Theme) -> io::Result<()> {
    writeln!(out, "{}", theme.wrap(&format!("  {:9}", change.kind.name()), &printable(&change.message)))
}

/// The message, and the difference where it is known.
pub fn write(out: &mut dyn Write, change: &Change, theme: &Theme) -> io::Result<()> {
    const INDENT: &str = "           ";
    write_message(out, change, theme)?;
    let Some((before, after)) = &change.texts else { return Ok(()) };
    if !is_code(change) {
        let mark = |tag, words: &str| match tag {
            ChangeTag::Equal => printable(words).into_owned(),
            ChangeTag::Delete => theme.paint(Severity::Error, format!("[-{}-]", printable(words))).to_string(),
            ChangeTag::Insert => theme.paint(Severity::Info, format!("{{+{}+}}", printable(words))).to_string(),
        };
        return writeln!(out, "{}", theme.wrap(INDENT, &word_diff(before, after, mark)));
    }
    let lines = line_diff(before, after);
    for (tag, line) in lines.iter().take(MAX_LINES_OF_DIFF) {
        let line = printable_with_tabs(line);
        match tag {
            ChangeTag::Equal => writeln!(out, "{INDENT}{}", theme.dim(format!("  {line}").trim_end())),
            ChangeTag::Delete => writeln!(out, "{INDENT}{}", theme.paint(Severity::Error, format!("- {line}"))),
            ChangeTag::Insert => writeln!(out, "{INDENT}{}", theme.paint(Severity::Info, format!("+ {line}"))),
        }?;
    }
    let more = lines.len().saturating_sub(MAX_LINES_OF_DIFF);
    if more > 0 {
        writeln!(out, "{INDENT}{}", theme.dim(format!("and {}", counted(more, "more line"))))
    } else {
        Ok(())
    }
}

/// One line of Markdown. Code is left out, since the pull request shows it.
pub fn as_markdown(change: &Change) -> String {
    let mark = |tag, words: &str| match tag {
        ChangeTag::Equal => markdown::inline(words),
        ChangeTag::Delete => format!("<del>{}</del>", markdown::inline(words)),
        ChangeTag::Insert => format!("<ins>{}</ins>", markdown::inline(words)),
    };
    match change.texts.as_ref().filter(|_| !is_code(change)) {
        Some((before, after)) => format!("{}: {}", markdown::inline(&change.message), word_diff(before, after, mark)),
        None => markdown::inline(&change.message),
    }
}

pub fn is_code(change: &Change) -> bool {
    matches!(change.kind, ChangeKind::Code | ChangeKind::Test)
}

/// Each changed stretch among the words around it.
fn word_diff(before: &str, after: &str, mark: impl Fn(ChangeTag, &str) -> String) -> String {
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.split_whitespace()));
    let diff = Diff::new(&old, &new);
    let (mut pieces, mut shown_to) = (Vec::new(), 0);
    for edit in diff.hunks(WORDS_OF_CONTEXT).iter().flatten() {
        pieces.extend((edit.old_range().start > shown_to).then(|| "…".to_owned()));
        shown_to = edit.old_range().end;
        let words = Vec::from_iter(diff.changes(edit));
        for run in words.chunk_by(|a, b| a.tag() == b.tag()) {
            pieces.push(mark(run[0].tag(), &Vec::from_iter(run.iter().map(|word| word.value())).join(" ")));
        }
    }
    pieces.extend((shown_to < old.len()).then(|| "…".to_owned()));
    pieces.join(" ")
}

fn line_diff(before: &str, after: &str) -> Vec<(ChangeTag, String)> {
    let [before, after] = [before, after].map(textwrap::dedent);
    let [old, new] = [&before, &after].map(|text| Vec::from_iter(text.lines().map(str::trim_end)));
    let diff = Diff::new(&old, &new);
    let hunk = |edits: Vec<_>| {
        Vec::from_iter(edits.iter().flat_map(|edit| diff.changes(edit)).map(|it| (it.tag(), it.value().to_owned())))
    };
    Vec::from_iter(diff.hunks(LINES_OF_CONTEXT).into_iter().map(hunk)).join(&(ChangeTag::Equal, "…".to_owned()))
}
