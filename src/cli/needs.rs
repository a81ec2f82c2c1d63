//! `creqlint needs`.

use std::path::PathBuf;

use super::project::ProjectArgs;
use super::{Status, Terminal, input};
use crate::corpus::Corpus;
use crate::error::Error;
use crate::operations::needs;
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// A file or folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// List the differences from this needs.json instead
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
    /// A YAML file of differences to pass over, each with its reason
    #[arg(long, value_name = "FILE", requires = "compare")]
    accept: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let corpus = Corpus::open(&args.project.into_options(vec![args.path]))?;
    let (export, notes) = needs::export(&corpus);
    terminal.notes(notes);
    let Some(path) = &args.compare else {
        terminal.json(&export)?;
        return Ok(Status::Clean);
    };
    let (needs_json, accepted) = (input::file(path)?, args.accept.as_deref().map(input::file).transpose()?);
    let comparison = needs::compare(&corpus, &export, &needs_json, accepted.as_ref())?;
    terminal.write(|out| report::needs::write_differences(out, &comparison))?;
    terminal.tell(|out, _| report::needs::write_summary(out, &comparison));
    Ok(Status::failing_if(!comparison.differences.is_empty() || !comparison.stale.is_empty()))
}
