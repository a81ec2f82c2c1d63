//! `link`: adds references to a need's link option.

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::error::Error;
use crate::operations::link;
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// The ID of the need to change
    need: String,
    /// The link option, such as links or satisfies
    option: String,
    /// The references to add
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let linked = link::run(args.project.into_options(Vec::new()), &args.need, &args.option, &args.ids)?;
    terminal.notes(linked.notes.iter().cloned());
    terminal.write(|out| report::link::write(out, &linked))?;
    Ok(Status::Clean)
}
