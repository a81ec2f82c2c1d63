//! The report for people: each fault in its place, the code that contradicts it, and what to do.

mod folding;

use std::io::{self, Write};

use indexmap::{IndexMap, IndexSet};

use super::snippet::{Snippet, digits};
use super::{Theme, counted, printable, write_each};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Mistake};
use crate::operations::check::{Checked, Summary};
use crate::text::Place;
use folding::{Folded, Picture};

const MAX_RELATED: usize = 3;

/// `shows_all` gives each finding its own picture.
pub fn write(out: &mut dyn Write, checked: &Checked, shows_all: bool, theme: &Theme) -> io::Result<()> {
    let arrange = if shows_all { folding::unfolded } else { folding::folded };
    let Folded { entries, left_out } = arrange(&checked.diagnostics);
    write_each(out, &entries, |out, _, entry| write_entry(out, entry, theme))?;
    for (&(rule, severity), findings) in &left_out {
        let files = IndexSet::<_>::from_iter(findings.iter().map(|it| it.place.path())).len();
        let heading = theme.paint(severity, format!("{}[{rule}]", severity.name()));
        let count = format!("{heading} {}, in {}", counted(findings.len(), "more finding"), counted(files, "file"));
        writeln!(out, "{}", theme.wrap("", &count))?;
    }
    if !left_out.is_empty() || entries.iter().any(|entry| entry.repeats.len() > MAX_RELATED) {
        let advice = "`--show-all` shows every finding, and `--format concise` lists them one to a line.";
        writeln!(out, "{}\n", theme.wrap("", advice))?;
    }
    write_closing(out, checked, theme)
}

fn write_entry(
    out: &mut dyn Write,
    Picture { findings: diagnostics, repeats }: &Picture,
    theme: &Theme,
) -> io::Result<()> {
    let Some((&leading, others)) = diagnostics.split_first() else { return Ok(()) };
    let Diagnostic { place, need_id, message, label, severity, help, .. } = leading;
    let needs = IndexSet::<_>::from_iter(repeats.iter().chain([&leading]).map(|it| &it.need_id));
    let subject = match need_id {
        _ if repeats.len() >= needs.len() || needs.contains(&None) && !repeats.is_empty() => {
            format!(" ({})", counted(repeats.len() + 1, "place"))
        }
        _ if !repeats.is_empty() => format!(" ({})", counted(needs.len(), "need")),
        Some(id) => format!(" {}", printable(id)),
        None => String::new(),
    };
    writeln!(out, "{}{subject}\n{}", heading(leading, theme), theme.wrap("  ", &printable(message)))?;

    let all_related = diagnostics.iter().flat_map(|diagnostic| &diagnostic.related);
    let related: IndexMap<_, _> = all_related.map(|it| ((it.place.path(), it.place.span), it)).collect();
    let shown = || related.values().take(MAX_RELATED);
    let digits = shown().map(|related| digits(&related.place)).fold(digits(place), usize::max);
    write_place(out, place, label.as_deref(), *severity, digits, theme)?;
    shown().try_for_each(|it| write_place(out, &it.place, Some(&it.message), Severity::Info, digits, theme))?;
    if related.len() > MAX_RELATED {
        writeln!(out, "  {}", theme.dim(format!("and {}", counted(related.len() - MAX_RELATED, "more place"))))?;
    }

    write_repeats(out, repeats, theme)?;
    write_help(out, help.as_deref(), theme)?;
    for other in others {
        writeln!(out, "  {} {}", theme.dim("also:"), heading(other, theme))?;
        for line in std::iter::once(&other.message).chain(other.help.iter().filter(|_| other.help != *help)) {
            writeln!(out, "{}", theme.wrap("        ", &printable(line)))?;
        }
    }
    writeln!(out)
}

fn write_repeats(out: &mut dyn Write, repeats: &[&Diagnostic], theme: &Theme) -> io::Result<()> {
    let (named, others) = repeats.split_at(repeats.len().min(MAX_RELATED));
    let places = Vec::from_iter(named.iter().map(|it| format!("{}:{}", theme.path(it.place.path()), it.place.line())));
    let more = if others.is_empty() { String::new() } else { format!(" and {}", counted(others.len(), "more place")) };
    let lead = format!("  {} ", theme.dim("again:"));
    if repeats.is_empty() { Ok(()) } else { writeln!(out, "{}", theme.wrap(&lead, &(places.join(", ") + &more))) }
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
