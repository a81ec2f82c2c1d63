//! `impact`: the needs that a change touches.

use std::path::PathBuf;

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::error::Error;
use crate::operations::impact::{self, ImpactRequest};
use crate::report::impact::{ImpactReport, write_human, write_markdown};

#[derive(clap::Args)]
pub struct Args {
    /// A git revision. On its own, it is compared with the working tree from where the two forked
    #[arg(value_name = "REF")]
    from: String,
    /// The revision to compare it with, in place of the working tree
    #[arg(value_name = "REF")]
    to: Option<String>,
    /// The form of the report
    #[arg(long, default_value = "human")]
    format: Format,
    /// How many links to follow from a touched need to those that link to it
    #[arg(long, value_name = "N", default_value_t = 1)]
    depth: usize,
    /// A folder of your own rules and wordings; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    /// For a comment on a pull request, or a job summary
    Markdown,
    Json,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    // No name of a revision has two dots in a row, so this is git's way to write two.
    let (from, to) = match args.from.split_once("..").filter(|(_, to)| args.to.is_none() && !to.starts_with('.')) {
        Some((from, to)) => (from.to_owned(), Some(to.to_owned())),
        None => (args.from, args.to),
    };
    let load = args.project.into_options(Vec::new());
    let impact = impact::run(&ImpactRequest { load, rule_dirs: args.rules, from, to, depth: args.depth })?;
    terminal.notes(impact.notes.iter().cloned());
    match args.format {
        Format::Human => terminal.write(|out| write_human(out, &impact, &terminal.stdout_theme()))?,
        Format::Markdown => terminal.write(|out| write_markdown(out, &impact))?,
        Format::Json => terminal.json(&ImpactReport::new(&impact))?,
    }
    Ok(Status::Clean)
}
