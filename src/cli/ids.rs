//! `ids`: the declared IDs, the rejected references and the coverage.

use std::path::PathBuf;

use super::project::{ProjectArgs, load_corpus};
use super::{Status, Terminal};
use crate::error::Error;
use crate::operations::ids;
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// The documents or folder to report on [default: .]
    path: Option<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let corpus = load_corpus(&args.project.into_options(args.path.into_iter().collect()), terminal)?;
    let inventory = ids::inventory(&corpus)?;
    match args.format {
        Format::Human => terminal.write(|out| report::ids::write(out, &inventory, &terminal.stdout_theme()))?,
        Format::Json => terminal.json(&inventory)?,
    }
    Ok(Status::Clean)
}
