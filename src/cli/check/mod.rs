//! `creqlint check`: runs, writes what the flags ask for, and reports.

mod args;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::output::write_json;
use super::{Status, Terminal};
use crate::check::{self, Checked, FixedFile, Request};
use crate::error::Error;
use crate::report::findings::{self, Findings};
use crate::report::{self, Look, human};
use crate::text::without_byte_order_mark;

pub use args::Args;
use args::{Format, Output};

pub fn run(Args { what, strict, fix, diff, output }: Args, terminal: &Terminal) -> Result<Status, Error> {
    let baseline_path = what.write_baseline.clone();
    let request = Request { evidence: output.evidence(), ..what.into_request()? };
    let input = request.load.overlay.first().map(|(_, text)| text.clone());
    let (checked, fixed) = terminal.with_progress(|progress| {
        let request = Request { progress, ..request };
        if fix || diff {
            check::run_fixing(&request)
        } else {
            check::run(&request).map(|checked| (checked, Vec::new()))
        }
    })?;

    if let Some(folder) = &output.findings_dir {
        write_findings(folder, &checked)?;
    }
    if let (Some(path), Some(baseline)) = (&baseline_path, &checked.renewed_baseline) {
        write_file(path, |out| write_json(out, baseline))?;
        terminal.note(&format!(
            "Wrote {0}. Use it with `--baseline {0}`, or `baseline = \"{0}\"` in creqlint.toml.",
            path.display()
        ));
    }
    let report = Reporter { checked: &checked, output: &output, strict, terminal };
    match input {
        _ if diff => report.patch(&fixed)?,
        Some(input) if fix => report.fixed_input(&input, fixed.first())?,
        _ => {
            // One file that cannot be written does not keep the others from being fixed.
            let written: Vec<_> = fixed.par_iter().map(FixedFile::write).collect();
            written.into_iter().collect::<Result<(), Error>>()?;
            report.findings()?;
        }
    }

    let fails = checked.diagnostics.iter().any(|diagnostic| check::fails(diagnostic.severity, strict));
    // The process ends next, and freeing a large corpus piece by piece takes a noticeable time.
    std::mem::forget(checked);
    Ok(if fails || (diff && !fixed.is_empty()) { Status::Findings } else { Status::Clean })
}

struct Reporter<'a> {
    checked: &'a Checked,
    output: &'a Output,
    strict: bool,
    terminal: &'a Terminal,
}

impl Reporter<'_> {
    fn findings(&self) -> Result<(), Error> {
        let Output { format, statistics, file, .. } = self.output;
        self.deliver(|out, look| self.render(out, look))?;

        // What the report has no place for, or what would go unseen in a file.
        let is_for_people = *format == Format::Human || (*format == Format::Concise && *statistics);
        self.terminal.tell(|out, look| {
            if *statistics && !is_for_people {
                report::statistics::write(out, self.checked, &look)?;
            }
            match file.is_none() && (is_for_people || *format == Format::Json) {
                true => Ok(()),
                false => human::write_closing(out, self.checked, &look),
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
        self.terminal.tell(|out, look| self.render(out, look));
        Ok(())
    }

    fn render(&self, out: &mut dyn Write, look: Look) -> io::Result<()> {
        let checked = self.checked;
        let look = &look.seen_from(std::env::current_dir().unwrap_or_default(), &checked.corpus.workspace.root);
        match self.output.format {
            Format::Human | Format::Concise if self.output.statistics => {
                report::statistics::write(out, checked, look)?;
                human::write_closing(out, checked, look)
            }
            Format::Human => human::write(out, checked, look),
            Format::Concise => report::concise::write(out, checked, look),
            Format::Json => report::json::write(out, checked),
            Format::Sarif => report::sarif::write(out, checked),
            Format::Github => report::github::write(out, checked),
            Format::Gitlab => report::gitlab::write(out, checked),
            Format::Junit => report::junit::write(out, checked, self.strict),
            Format::Html => report::html::write(out, checked, self.strict),
        }
    }

    fn deliver(&self, write: impl FnOnce(&mut dyn Write, Look) -> io::Result<()>) -> Result<(), Error> {
        match &self.output.file {
            Some(path) => write_file(path, |out| write(out, self.terminal.look(false))),
            None => self.terminal.write(|out| write(out, self.terminal.stdout_look())),
        }
    }
}

fn write_findings(folder: &Path, checked: &Checked) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| Error::io(folder, error))?;
    // Needs that share an ID share a file, and a pass must not hide a failure there.
    let mut by_id = IndexMap::new();
    for grounding in checked.with_findings() {
        let kept = by_id.entry(&checked.need(grounding).id).or_insert(grounding);
        if findings::blockers(grounding).next().is_some() {
            *kept = grounding;
        }
    }
    let written = Vec::from_iter(by_id).into_par_iter().map(|(id, grounding)| {
        let findings = Findings::new(checked.need(grounding), grounding);
        write_file(&folder.join(findings::file_name(id)), |out| write_json(out, &findings))
    });
    written.collect::<Vec<_>>().into_iter().collect()
}

fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let attempt = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut out = io::BufWriter::new(fs::File::create(path)?);
        write(&mut out)?;
        out.flush()
    };
    attempt().map_err(|error| Error::io(path, error))
}
