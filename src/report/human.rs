//! The report for people: each fault in its place, the code that contradicts it, and what to do.

use std::io::{self, Write};

use indexmap::IndexMap;

use super::snippet::{Snippet, digits};
use super::{Theme, counted, printable, write_each};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Mistake};
use crate::operations::check::{Checked, Summary};
use crate::text::Place;

const MAX_RELATED: usize = 3;

pub fn write(out: &mut dyn Write, checked: &Checked, theme: &Theme) -> io::Result<()> {
    let same_words = |a: &Diagnostic, b: &Diagnostic| a.place.span == b.place.span && a.place.path() == b.place.path();
    let faults: Vec<&[Diagnostic]> = checked.diagnostics.chunk_by(same_words).collect();
    write_each(out, &faults, |out, _, diagnostics| write_fault(out, diagnostics, theme))?;
    write_closing(out, checked, theme)
}

/// The diagnostics that underline the same words, as one picture. The gravest and best explained leads.
fn write_fault(out: &mut dyn Write, diagnostics: &[Diagnostic], theme: &Theme) -> io::Result<()> {
    let mut diagnostics = Vec::from_iter(diagnostics);
    diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.related.is_empty()));
    let Some((&leading, others)) = diagnostics.split_first() else { return Ok(()) };
    let Diagnostic { place, need_id, message, label, severity, help, .. } = leading;
    let need = need_id.as_ref().map(|id| format!(" {}", printable(id))).unwrap_or_default();
    writeln!(out, "{}{need}\n{}", heading(leading, theme), theme.wrap("  ", &printable(message)))?;

    let all_related = diagnostics.iter().flat_map(|diagnostic| &diagnostic.related);
    let related: IndexMap<_, _> = all_related.map(|it| ((it.place.path(), it.place.span), it)).collect();
    let shown = || related.values().take(MAX_RELATED);
    let digits = shown().map(|related| digits(&related.place)).fold(digits(place), usize::max);
    write_place(out, place, label.as_deref(), *severity, digits, theme)?;
    shown().try_for_each(|it| write_place(out, &it.place, Some(&it.message), Severity::Info, digits, theme))?;
    if related.len() > MAX_RELATED {
        writeln!(out, "  {}", theme.dim(format!("and {}", counted(related.len() - MAX_RELATED, "more place"))))?;
    }

    write_help(out, help.as_deref(), theme)?;
    for other in others {
        writeln!(out, "  {} {}", theme.dim("also:"), heading(other, theme))?;
        for line in std::iter::once(&other.message).chain(other.help.iter().filter(|_| other.help != *help)) {
            writeln!(out, "{}", theme.wrap("        ", &printable(line)))?;
        }
    }
    writeln!(out)
}

fn heading(Diagnostic { rule, severity, fix, .. }: &Diagnostic, theme: &Theme) -> String {
    let heading = theme.paint(*severity, format!("{}[{rule}]", severity.name()));
    if fix.is_some() { format!("{heading} {}", theme.dim("(fixable)")) } else { heading.to_string() }
}

fn write_place(
    out: &mut dyn Write,
    place: &Place,
    label: Option<&str>,
    severity: Severity,
    digits: usize,
    theme: &Theme,
) -> io::Result<()> {
    if place.file.text.is_empty() {
        let label = label.map(|label| format!(": {}", printable(label))).unwrap_or_default();
        return writeln!(out, "   ─▶ {}{label}", theme.path(place.path()));
    }
    let frame = Snippet::new(place, label, digits, theme).draw(severity, theme).map_err(io::Error::other)?;
    out.write_all(frame.as_bytes())
}

fn write_help(out: &mut dyn Write, help: Option<&str>, theme: &Theme) -> io::Result<()> {
    let lead = format!("  {} ", theme.paint(Severity::Info, "help:"));
    help.map_or(Ok(()), |help| writeln!(out, "{}", theme.wrap(&lead, &printable(help))))
}

pub fn write_note(out: &mut dyn Write, note: &str, theme: &Theme) -> io::Result<()> {
    writeln!(out, "{}", theme.wrap(&format!("{} ", theme.paint(Severity::Info, "note:")), &printable(note)))
}

/// The notes and the summary.
pub fn write_closing(out: &mut dyn Write, checked: &Checked, theme: &Theme) -> io::Result<()> {
    checked.notes.iter().try_for_each(|note| write_note(out, &note.message, theme))?;
    if !checked.notes.is_empty() {
        writeln!(out)?;
    }
    writeln!(out, "{}", theme.wrap("", &extent(&checked.summary)))?;
    if checked.summary.groundable > 0 {
        let more = counted(checked.summary.groundable, "more need");
        let offer = format!("Markers in the code would tie {more}, without `ground_marked = false` under `[trace]`.");
        writeln!(out, "{}", theme.wrap("", &offer))?;
    }
    writeln!(out, "{}", theme.wrap("", &result(&checked.summary, theme)))
}

fn extent(summary: &Summary) -> String {
    let files = counted(summary.files, "file");
    let number = |count: usize| indicatif::HumanCount(count as u64);
    match summary.needs {
        0 => format!("Checked {files}, with no needs."),
        needs if summary.grounded == 0 => format!("Checked {files} and {}, none tied to code.", counted(needs, "need")),
        needs => format!(
            "Checked {files} and {}: {} confirmed, {} contradicted, {} unchecked, {} not tied to code.",
            counted(needs, "need"),
            number(summary.confirmed),
            number(summary.contradicted),
            number(summary.unchecked),
            number(needs.saturating_sub(summary.grounded)),
        ),
    }
}

pub(super) fn result(summary: &Summary, theme: &Theme) -> String {
    let found: Vec<String> =
        [(Severity::Error, summary.errors), (Severity::Warning, summary.warnings), (Severity::Info, summary.infos)]
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(severity, count)| theme.paint(severity, counted(count, severity.name())).to_string())
            .collect();
    let others: Vec<String> = [
        (summary.fixed, "fixed"),
        (summary.fixable, "fixable with --fix"),
        (summary.suppressed, "suppressed"),
        (summary.baselined, "in the baseline"),
    ]
    .into_iter()
    .filter(|&(count, _)| count > 0)
    .map(|(count, what)| format!("{} {what}", indicatif::HumanCount(count as u64)))
    .collect();

    let found = match found.split_last() {
        None => "No findings".to_owned(),
        Some((only, [])) => format!("Found {only}"),
        Some((last, first)) => format!("Found {} and {last}", first.join(", ")),
    };
    if others.is_empty() { format!("{found}.") } else { format!("{found} ({}).", others.join(", ")) }
}

/// Why a command could not run. Messages stay on one line, for those who search logs.
pub fn write_error(out: &mut dyn Write, error: &Error, theme: &Theme) -> io::Result<()> {
    let lead = theme.paint(Severity::Error, "error:");
    match error {
        Error::Mistakes(mistakes) => mistakes.iter().try_for_each(|mistake| write_mistake(out, mistake, theme)),
        Error::Refused { reason, help } => {
            writeln!(out, "{lead} {}", printable(reason))?;
            write_help(out, help.as_deref(), theme)
        }
        _ => writeln!(out, "{lead} {}", printable(&error.to_string())),
    }
}

pub fn write_mistake(out: &mut dyn Write, mistake: &Mistake, theme: &Theme) -> io::Result<()> {
    write_mistake_as(out, Severity::Error, mistake, theme)
}

pub fn write_mistake_as(out: &mut dyn Write, severity: Severity, mistake: &Mistake, theme: &Theme) -> io::Result<()> {
    writeln!(out, "{} {}", theme.paint(severity, format_args!("{}:", severity.name())), printable(&mistake.message))?;
    write_place(out, &mistake.place, None, severity, digits(&mistake.place), theme)?;
    write_help(out, mistake.help.as_deref(), theme)
}
