use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::check::{self, Checked, Request};
use crate::error::Error;
use crate::report::findings::{self, Findings};
use crate::report::{Look, concise, human, json, statistics};
use crate::rule::RuleOptions;

#[derive(clap::Args)]
pub struct Args {
    /// Documents, folders, or source files whose requirements to check [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// The form of the report
    #[arg(long, default_value = "human", help_heading = "Output")]
    format: Format,
    /// Write the report to a file
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Count the findings by rule instead of showing each
    #[arg(long, help_heading = "Output")]
    statistics: bool,
    /// Also write the findings of each grounded requirement to a file in this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    findings_dir: Option<PathBuf>,

    /// Run only these rule IDs or families; ALL adds those that are off by default
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Rules")]
    select: Option<Vec<String>>,
    /// Do not run these rule IDs or families
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Rules")]
    ignore: Vec<String>,
    /// A folder of your own rules
    #[arg(long, value_name = "DIR", help_heading = "Rules")]
    rules: Vec<PathBuf>,

    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Human,
    Concise,
    Json,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let request = Request {
        load: args.project.into_options(args.paths),
        rules: RuleOptions { select: args.select, ignore: args.ignore, dirs: args.rules },
        evidence: args.findings_dir.is_some() || args.format == Format::Json,
        ..Request::default()
    };
    let checked = terminal.with_progress(|progress| check::run(&Request { progress, ..request }))?;
    if let Some(folder) = &args.findings_dir {
        write_findings(folder, &checked)?;
    }
    let located =
        |look: Look| look.seen_from(std::env::current_dir().unwrap_or_default(), &checked.corpus.workspace.root);
    let write = |out: &mut dyn Write, look: Look| match args.format {
        Format::Human | Format::Concise if args.statistics => {
            statistics::write(out, &checked, &look)?;
            human::write_closing(out, &checked, &look)
        }
        Format::Human => human::write(out, &checked, &located(look)),
        Format::Concise => concise::write(out, &checked, &located(look)),
        Format::Json => json::write(out, &checked),
    };
    match &args.output {
        Some(path) => write_file(path, |out| write(out, terminal.look(false)))?,
        None => terminal.write(|out| write(out, terminal.stdout_look()))?,
    }

    let status = if checked.summary.fails(args.strict) { Status::Findings } else { Status::Clean };
    // The process ends next, and freeing a large corpus piece by piece takes a noticeable time.
    std::mem::forget(checked);
    Ok(status)
}

fn write_findings(folder: &Path, checked: &Checked) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| Error::io(folder, error))?;
    checked.groundings.par_iter().try_for_each(|grounding| {
        let findings = Findings::new(checked.need(grounding), grounding);
        write_file(&folder.join(findings::file_name(&findings.need_id)), |out| {
            serde_json::to_writer_pretty(&mut *out, &findings)?;
            writeln!(out)
        })
    })
}

fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let attempt = || {
        let mut out = io::BufWriter::new(fs::File::create(path)?);
        write(&mut out)?;
        out.flush()
    };
    attempt().map_err(|error| Error::io(path, error))
}
