//! `claims`: what was read in requirements, and what it was compared with.

use std::path::PathBuf;

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::corpus::{Corpus, Workspace};
use crate::engine;
use crate::error::Error;
use crate::report::claims::ClaimsReport;
use crate::rule::{RuleOptions, RuleSet};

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
    let corpus = Corpus::load(Workspace::open(&args.project.into_options(Vec::new()))?)?;
    let rules = RuleSet::load(&corpus.workspace, &RuleOptions { dirs: args.rules, ..RuleOptions::default() })?;
    let groundings = engine::ground(&corpus, &rules, &corpus.own_needs(&args.ids)?);
    let report = ClaimsReport::new(groundings.iter().map(|it| (corpus.need_of(it), it)));
    corpus.notes.iter().for_each(|note| terminal.note(note));
    match args.format {
        Format::Human => terminal.write(|out| report.write(out, &terminal.stdout_look()))?,
        Format::Json => terminal.json(&report)?,
    }
    Ok(Status::Clean)
}
