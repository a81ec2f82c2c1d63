//! `creqlint needs`.

use std::path::PathBuf;

use super::project::ProjectArgs;
use super::{Status, Terminal, input};
use crate::corpus::{Corpus, Workspace};
use crate::error::Error;
use crate::needs::export::Export;
use crate::needs::json::NeedsFile;
use crate::needs::{Need, Needs, compare};
use crate::report::{counted, printable};
use crate::text::Place;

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
    let corpus = Corpus::load(Workspace::open(&args.project.into_options(vec![args.path]))?)?;
    let needs = selected(&corpus, terminal);
    let Some(path) = &args.compare else {
        let sphinx = corpus.projects.iter().find(|project| project.selected).map(|project| &project.sphinx);
        let (project, version) = sphinx.map_or(("", ""), |sphinx| (&sphinx.project, &sphinx.version));
        terminal.json(&Export { project, version, needs })?;
        return Ok(Status::Clean);
    };

    let file = NeedsFile::parse(&input::file(path)?, None)?;
    let projects: Vec<&Needs> = corpus.projects.iter().map(|project| &project.needs).collect();
    let ours = needs.iter().flat_map(|(needs, need)| compare::differences(needs, need, &file));
    let mut differences: Vec<_> = ours.chain(compare::only_in_file(&projects, &file)).collect();
    let found = differences.len();
    let stale = match &args.accept {
        Some(path) => compare::accept(&mut differences, &input::file(path)?)?,
        None => Vec::new(),
    };
    terminal.write(|out| {
        for difference in &differences {
            let at = difference.place.as_ref().map_or(file.file.path.clone(), Place::path_and_line);
            writeln!(out, "{}", printable(&format!("{at}: {difference}")))?;
        }
        stale.iter().try_for_each(|entry| writeln!(out, "{}", printable(&entry.to_string())))
    })?;
    terminal.tell(|out, _| {
        let (compared, left) = (counted(needs.len(), "need"), counted(differences.len(), "difference"));
        match found - differences.len() {
            0 => writeln!(out, "Compared {compared}: {left}."),
            accepted => writeln!(out, "Compared {compared}: {left}, and {accepted} accepted."),
        }
    });
    Ok(if differences.is_empty() && stale.is_empty() { Status::Clean } else { Status::Findings })
}

/// The needs to report on, in the order of their IDs. Says what is left out.
fn selected<'a>(corpus: &'a Corpus, terminal: &Terminal) -> Vec<(&'a Needs, &'a Need)> {
    corpus.notes.iter().for_each(|note| terminal.note(note));
    for problem in corpus.problems.iter().filter(|problem| corpus.workspace.is_selected(problem.place.path())) {
        terminal.note(&problem.as_note());
    }
    let all = corpus.projects.iter().flat_map(|project| project.needs.all().map(|need| (&project.needs, need)));
    let (mut needs, dropped): (Vec<_>, Vec<_>) = all
        .filter(|(_, need)| !need.is_external() && corpus.workspace.selects_need(need))
        .partition(|(_, need)| need.is_accepted());
    if let Some((_, first)) = dropped.first() {
        let (count, at) = (counted(dropped.len(), "need"), first.anchor.path_and_line());
        terminal.note(&format!(
            "left out {count} that Sphinx would drop, such as the one at {at}; `creqlint check` says why"
        ));
    }
    needs.sort_by_key(|(_, need)| &need.id);
    if let Some(pair) = needs.windows(2).find(|pair| pair[0].1.id == pair[1].1.id) {
        let id = &pair[0].1.id;
        terminal.note(&format!(
            "several projects have the ID {id}, and only the first is taken; name one project's folder"
        ));
    }
    needs.dedup_by_key(|(_, need)| &need.id);
    needs
}
