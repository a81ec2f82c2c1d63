//! `claims`: what was read in requirements, and what it was compared with.

use std::path::PathBuf;

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::error::Error;
use crate::operations::claims;
use crate::report::claims::ClaimsReport;

#[derive(clap::Args)]
pub struct Args {
    /// The needs to show [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// The form of the report
    #[arg(long, default_value = "human")]
    format: Format,
    /// A folder of your own rules and wordings; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let (corpus, groundings) = claims::run(&args.project.into_options(Vec::new()), args.rules, &args.ids)?;
    let report = ClaimsReport::new(groundings.iter().map(|it| (it.need_in(&corpus), it)));
    terminal.notes(corpus.caveats());
    match args.format {
        Format::Human => terminal.write(|out| report.write(out, &terminal.stdout_theme()))?,
        Format::Json => terminal.json(&report)?,
    }
    Ok(Status::Clean)
}
