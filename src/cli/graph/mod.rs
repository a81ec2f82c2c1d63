//! `graph`: prints the graph, or validates a saved one.

mod picture;
mod yaml;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::project::ProjectArgs;
use super::{Status, Terminal, input};
use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::error::{Error, Mistake};
use crate::graph::saved::{Relation, SavedGraph, need_urn};
use crate::graph::validate::{self, Unreadable};
use crate::needs::metamodel::SOURCE_DOC;
use crate::report::{counted, human, printable};
use crate::source;
use crate::text::TextFile;

/// A stale file can differ in every line, and the remedy is the same for all of them.
const SHOWN_FAULTS: usize = 20;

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

/// The graph of the documents.
struct Current {
    graph: SavedGraph,
    /// The URN of the need that `--around` names.
    centre: Option<String>,
    /// Those that no edge has, too.
    relations: Vec<Relation>,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let options = args.project.into_options(args.path.into_iter().collect());
    let load = || Current::load(&options, args.around.as_deref(), args.depth, terminal);
    if let Some(path) = &args.check {
        return check(path, load, terminal);
    }
    let Current { graph, centre, .. } = load()?;
    match args.format {
        Format::Yaml => terminal.write(|out| yaml::write(out, &graph)),
        Format::Json => terminal.json(&graph),
        Format::Dot => terminal.write(|out| picture::dot(out, &graph, centre.as_deref())),
        Format::Mermaid => terminal.write(|out| picture::mermaid(out, &graph, centre.as_deref())),
    }?;
    Ok(Status::Clean)
}

impl Current {
    fn load(options: &LoadOptions, around: Option<&str>, depth: u32, terminal: &Terminal) -> Result<Self, Error> {
        let corpus = load_corpus(options, terminal)?;
        let mut graph = corpus.saved_graph()?;
        let centre = around.map(|id| centre(corpus, &graph, id)).transpose()?;
        if let Some(centre) = &centre {
            graph.narrow_to(centre, depth);
        }
        let links = corpus.projects.iter().flat_map(|it| it.needs.metamodel.links.keys()).map(String::as_str);
        let markers = [source::Relation::Implements, source::Relation::Verifies].map(source::Relation::name);
        let names: BTreeSet<&str> = links.chain(markers).chain([SOURCE_DOC]).collect();
        let relation =
            |name: &str| Relation { name: name.into(), acyclic: corpus.workspace.settings.graph.is_acyclic(name) };
        Ok(Self { graph, centre, relations: names.into_iter().map(relation).collect() })
    }
}

fn centre(corpus: &Corpus, graph: &SavedGraph, id: &str) -> Result<String, Error> {
    let (_, need) = corpus.find_need(id)?;
    let urn = need_urn(&need.type_name, &need.id);
    if graph.nodes.iter().any(|node| node.urn() == urn) {
        return Ok(urn);
    }
    let help =
        if need.is_accepted() { "Give a PATH that holds it." } else { "Sphinx drops it: `creqlint check` says why." };
    Err(Error::refused(format!("{id}, of {}, is not in the graph", need.place.path()), help))
}

fn check(path: &Path, load: impl Fn() -> Result<Current, Error>, terminal: &Terminal) -> Result<Status, Error> {
    let file = input::file(path)?;
    let saved = match validate::read(&file) {
        Ok(saved) => saved,
        Err(Unreadable::Foreign(mistake)) => return Err(mistake.into()),
        Err(Unreadable::Damaged(mistake)) => return report(&file, &[mistake], 1, terminal),
    };
    let faults = match load() {
        Ok(Current { graph, relations, .. }) => {
            let mut faults = validate::faults(&saved, &relations);
            faults.extend(validate::differences(&saved, &graph));
            faults
        }
        // With nothing to compare it with, a file can still fail, but it cannot pass.
        Err(error @ Error::NoDocuments(_)) => {
            Some(validate::faults(&saved, &saved.relations)).filter(|faults| !faults.is_empty()).ok_or(error)?
        }
        Err(error) => return Err(error),
    };
    if faults.is_empty() {
        let (nodes, edges) = (counted(saved.nodes.len(), "node"), counted(saved.edges.len(), "edge"));
        terminal.write(|out| writeln!(out, "{} is sound and up to date: {nodes}, {edges}.", printable(&file.path)))?;
        return Ok(Status::Clean);
    }
    let count = faults.len();
    let shown: Vec<Mistake> = faults.into_iter().take(SHOWN_FAULTS).map(|fault| fault.locate(&file)).collect();
    report(&file, &shown, count, terminal)
}

fn report(file: &TextFile, shown: &[Mistake], count: usize, terminal: &Terminal) -> Result<Status, Error> {
    let look = terminal.stdout_look();
    terminal.write(|out| {
        for mistake in shown {
            human::write_mistake(out, mistake, &look)?;
            writeln!(out)?;
        }
        let cut =
            if count > shown.len() { format!(", of which the first {} are shown", shown.len()) } else { String::new() };
        writeln!(out, "Found {} in {}{cut}.", counted(count, "fault"), printable(&file.path))?;
        writeln!(out, "Mend the documents if they are at fault, then write the file again with `creqlint graph`.")
    })?;
    Ok(Status::Findings)
}

/// Loads the documents, and says which of them could not be read, since their needs are missing from any answer.
pub(super) fn load_corpus(options: &LoadOptions, terminal: &Terminal) -> Result<&'static Corpus, Error> {
    // Freeing a large corpus piece by piece takes a noticeable time, and the process is about to end.
    let corpus = Box::leak(Box::new(Corpus::load(Workspace::open(options)?)?));
    corpus.problems.iter().for_each(|problem| terminal.note(&problem.as_note()));
    corpus.notes.iter().for_each(|note| terminal.note(note));
    Ok(corpus)
}
