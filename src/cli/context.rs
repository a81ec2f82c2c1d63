//! `context`: what someone who works on a need has to read.

use super::project::{ProjectArgs, load_corpus};
use super::{Status, Terminal};
use crate::error::Error;
use crate::report::context::ContextReport;

#[derive(clap::Args)]
pub struct Args {
    /// The need's ID
    id: String,
    /// How many links away to follow the link types that are not acyclic [default: graph.context_depth, or 1]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The form of the context
    #[arg(long, default_value = "markdown")]
    format: Format,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "md")]
    Markdown,
    Json,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let corpus = load_corpus(&args.project.into_options(Vec::new()), terminal)?;
    let (project, need) = corpus.find_need(&args.id)?;
    if !need.is_accepted() {
        terminal.note(&format!("Sphinx drops {}; `creqlint check` says why.", need.id));
    }
    let graph = corpus.graph(project);
    let depth = args.depth.unwrap_or(graph.settings.context_depth);
    let report = ContextReport::new(&graph.context(need, depth), &project.needs, depth);
    match args.format {
        Format::Markdown => terminal.write(|out| report.write_markdown(out))?,
        Format::Json => terminal.json(&report)?,
    }
    Ok(Status::Clean)
}
