//! `graph`: prints the graph, or validates a saved one.

use std::path::PathBuf;

use super::project::{ProjectArgs, load_corpus};
use super::{Status, Terminal, input};
use crate::error::Error;
use crate::operations::graph::{self, DocumentGraph, Soundness};
use crate::report::graph::{picture, write_validation, yaml};

#[derive(clap::Args)]
pub struct Args {
    /// The documents or folder whose needs to show, with whatever they point at [default: .]
    path: Option<PathBuf>,
    /// The form of the graph
    #[arg(long, default_value = "yaml")]
    format: Format,
    /// Show only this need and its neighbours
    #[arg(long, value_name = "ID")]
    around: Option<String>,
    /// How many edges away, in either direction, a neighbour may be
    #[arg(long, value_name = "N", default_value_t = 1, requires = "around")]
    depth: u32,
    /// Validate this saved YAML or JSON graph, and compare it with the documents
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Yaml,
    Json,
    Dot,
    Mermaid,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let options = args.project.into_options(args.path.into_iter().collect());
    let load = || DocumentGraph::new(&*load_corpus(&options, terminal)?, args.around.as_deref(), args.depth);
    if let Some(path) = &args.check {
        let validation = graph::validate_saved(&input::file(path)?, load)?;
        terminal.write(|out| write_validation(out, &validation, &terminal.stdout_theme()))?;
        return Ok(Status::failing_if(matches!(validation.outcome, Soundness::Faulty { .. })));
    }
    let DocumentGraph { graph, centre, .. } = load()?;
    match args.format {
        Format::Yaml => terminal.write(|out| yaml::write(out, &graph)),
        Format::Json => terminal.json(&graph),
        Format::Dot => terminal.write(|out| picture::dot(out, &graph, centre.as_deref())),
        Format::Mermaid => terminal.write(|out| picture::mermaid(out, &graph, centre.as_deref())),
    }?;
    Ok(Status::Clean)
}
