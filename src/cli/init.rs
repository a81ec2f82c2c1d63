//! `creqlint init`: a first configuration, from what the project holds.

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::error::Error;
use crate::operations::init::{self, StarterFile};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let files = init::run(&args.project.into_options(Vec::new()))?;
    terminal.write(|out| {
        for StarterFile { path, is_new } in &files {
            if *is_new { writeln!(out, "Wrote {path}.") } else { writeln!(out, "Kept {path}, which exists.") }?;
        }
        writeln!(out, "Next: creqlint check")
    })?;
    Ok(Status::Clean)
}
