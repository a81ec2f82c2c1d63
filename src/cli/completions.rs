//! `completions`: a shell's completion script.

use clap::CommandFactory;

use super::{Cli, Status, Terminal};
use crate::error::Error;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    // The generator panics when a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    terminal.write(|out| out.write_all(&script))?;
    Ok(Status::Clean)
}
