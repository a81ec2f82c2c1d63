//! `creqlint check`: runs, writes what the flags ask for, and reports.

mod args;

use std::io::{self, IsTerminal, Write};

use super::{Status, Terminal};
use crate::error::Error;
use crate::operations::check::{self, Checked, FixedFile, Request};
use crate::report::{self, Theme, human, write_json};
use crate::text::without_byte_order_mark;

pub use args::Args;
use args::{Format, OutputArgs};

pub fn run(Args { what, strict, fix, diff, output }: Args, terminal: &Terminal) -> Result<Status, Error> {
    let (baseline_path, old_baseline) = (what.write_baseline.clone(), what.baseline.clone());
    let request = Request { evidence: output.evidence(), ..what.into_request()? };
    let input = request.load.overlay.first().map(|(_, text)| text.clone());
    let (mut checked, fixed) = terminal.with_progress(|progress| {
        let request = Request { progress, ..request.clone() };
        if fix || diff {
            check::run_fixing(&request)
        } else {
            check::run(&request).map(|checked| (checked, Vec::new()))
        }
    })?;
    if let Some(file) = &output.file {
        let baselines = Vec::from_iter([&baseline_path, &old_baseline].into_iter().filter_map(Option::as_deref));
        check::refuse_as_output(file, &checked, &baselines)?;
    }

    // A file that cannot be written costs neither the other files nor the report.
    let mut failures = Vec::new();
    if !diff && input.is_none() {
        failures = check::write_fixes(&fixed, &request, &mut checked);
    }
    if let Some(folder) = &output.findings_dir {
        failures.extend(report::findings_dir::write(folder, &checked).err());
    }
    if let (Some(path), Some(baseline)) = (&baseline_path, &checked.renewed_baseline) {
        match checked.corpus.workspace.files.write_named(path, |out| write_json(out, baseline)) {
            Ok(()) => terminal.note(&format!(
                "Wrote {0}. Use it with `--baseline {0}`, or `baseline = \"{0}\"` in creqlint.toml.",
                path.display()
            )),
            Err(error) => failures.push(error),
        }
    }
    let report = Reporter { checked: &checked, output: &output, strict, terminal };
    let reported = match input {
        _ if diff => report.patch(&fixed),
        Some(input) if fix => report.fixed_input(&input, fixed.first()),
        _ => report.findings(),
    };
    failures.extend(reported.err());
    if let Some(last) = failures.pop() {
        failures.iter().for_each(|failure| terminal.error(failure));
        return Err(last);
    }

    let fails = checked.diagnostics.iter().any(|diagnostic| check::fails(diagnostic.severity, strict));
    // The process ends next, and freeing a large corpus piece by piece takes a noticeable time.
    std::mem::forget(checked);
    Ok(Status::failing_if(fails || (diff && !fixed.is_empty())))
}

struct Reporter<'a> {
    checked: &'a Checked,
    output: &'a OutputArgs,
    strict: bool,
    terminal: &'a Terminal,
}

impl Reporter<'_> {
    fn findings(&self) -> Result<(), Error> {
        let OutputArgs { format, statistics, file, .. } = self.output;
        self.deliver(|out, theme| self.render(out, theme))?;
        self.terminal.notes(report::sarif::note_on_limit(self.checked).filter(|_| *format == Format::Sarif));

        // What the report has no place for, or what would go unseen in a file.
        let is_for_people = *format == Format::Human || (*format == Format::Concise && *statistics);
        self.terminal.tell(|out, theme| {
            if *statistics && !is_for_people {
                report::statistics::write(out, self.checked, &theme)?;
            }
            match file.is_none() && (is_for_people || *format == Format::Json) {
                true => Ok(()),
                false => human::write_closing(out, self.checked, &theme),
            }
        });
        Ok(())
    }

    fn patch(&self, fixed: &[FixedFile]) -> Result<(), Error> {
        let for_terminal = self.output.file.is_none() && io::stdout().is_terminal();
        self.deliver(|out, _| report::diff::write(out, fixed, for_terminal))?;
        self.terminal.tell(|out, _| {
            let (would_fix, left) = (self.checked.summary.fixed, self.checked.diagnostics.len());
            let (findings, files) = (report::counted(would_fix, "finding"), report::counted(fixed.len(), "file"));
            writeln!(out, "--fix would mend {findings} in {files}, and leave {left}.")
        });
        Ok(())
    }

    /// The text is the result, so the report gives way.
    fn fixed_input(&self, input: &str, fixed: Option<&FixedFile>) -> Result<(), Error> {
        let without_mark = without_byte_order_mark(input);
        let byte_order_mark = &input[..input.len() - without_mark.len()];
        let text = fixed.map_or(without_mark, |file| &file.after);
        self.terminal.write(|out| write!(out, "{byte_order_mark}{text}"))?;
        if self.output.file.is_some() {
            return self.findings();
        }
        self.terminal.tell(|out, theme| self.render(out, theme));
        Ok(())
    }

    fn render(&self, out: &mut dyn Write, theme: Theme) -> io::Result<()> {
        let checked = self.checked;
        let theme = &theme.seen_from(std::env::current_dir().unwrap_or_default(), &checked.corpus.workspace.root);
        match self.output.format {
            Format::Human | Format::Concise if self.output.statistics => {
                report::statistics::write(out, checked, theme)?;
                human::write_closing(out, checked, theme)
            }
            Format::Human => human::write(out, checked, self.output.show_all, theme),
            Format::Concise => report::concise::write(out, checked, theme),
            Format::Json => report::json::write(out, checked),
            Format::Sarif => report::sarif::write(out, checked),
            Format::Github => report::github::write(out, checked),
            Format::Gitlab => report::gitlab::write(out, checked),
            Format::Junit => report::junit::write(out, checked, self.strict),
            Format::Html => report::html::write(out, checked, self.strict),
        }
    }

    fn deliver(&self, write: impl FnOnce(&mut dyn Write, Theme) -> io::Result<()>) -> Result<(), Error> {
        match &self.output.file {
            Some(path) => {
                self.checked.corpus.workspace.files.write_report(path, |out| write(out, self.terminal.theme(false)))
            }
            None => self.terminal.write(|out| write(out, self.terminal.stdout_theme())),
        }
    }
}
