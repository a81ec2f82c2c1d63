//! `needs`: the needs as Sphinx would export them, and how they differ from a `needs.json`.

use std::sync::Arc;

use crate::corpus::Corpus;
use crate::diagnostic::{Note, Problem};
use crate::error::{Error, Mistake};
use crate::needs::Needs;
use crate::needs::json::NeedsFile;
use crate::needs::json::compare::{self, Difference};
use crate::needs::json::export::Export;
use crate::text::{TextFile, counted};

pub struct Comparison {
    /// The path of the `needs.json`.
    pub path: String,
    pub compared: usize,
    pub accepted: usize,
    pub differences: Vec<Difference>,
    /// The accepted differences that no longer occur.
    pub stale: Vec<Mistake>,
}

/// The selected needs in the order of their IDs, with notes on what is left out.
pub fn export(corpus: &Corpus) -> (Export<'_>, Vec<Note>) {
    let problems = corpus.problems.iter().filter(|problem| corpus.workspace.is_selected(problem.place.path()));
    let mut notes = Vec::from_iter(corpus.notes.iter().cloned().chain(problems.map(Problem::as_note)));
    let all = corpus.projects.iter().flat_map(|project| project.needs.all().map(|need| (&project.needs, need)));
    let (mut needs, dropped): (Vec<_>, Vec<_>) = all
        .filter(|(_, need)| !need.is_external() && corpus.workspace.selects_need(need))
        .partition(|(_, need)| need.is_accepted());
    if let Some((_, first)) = dropped.first() {
        let (count, at) = (counted(dropped.len(), "need"), first.anchor.path_and_line());
        let message =
            format!("left out {count} that Sphinx would drop, such as the one at {at}; `creqlint check` says why");
        notes.push(Note::new(message).counting(dropped.len(), &first.anchor));
    }
    needs.sort_by_key(|(_, need)| &need.id);
    if let Some(pair) = needs.windows(2).find(|pair| pair[0].1.id == pair[1].1.id) {
        let id = &pair[0].1.id;
        notes.push(Note::new(format!(
            "several projects have the ID {id}, and only the first is taken; name one project's folder"
        )));
    }
    needs.dedup_by_key(|(_, need)| &need.id);
    let sphinx = corpus.projects.iter().find(|project| project.selected).map(|project| &project.sphinx);
    let (project, version) = sphinx.map_or(("", ""), |sphinx| (&sphinx.project, &sphinx.version));
    (Export { project, version, needs }, notes)
}

pub fn compare(
    corpus: &Corpus,
    ours: &Export,
    needs_json: &Arc<TextFile>,
    accepted: Option<&Arc<TextFile>>,
) -> Result<Comparison, Error> {
    let file = NeedsFile::parse(needs_json, None)?;
    let projects: Vec<&Needs> = corpus.projects.iter().map(|project| &project.needs).collect();
    let of_ours = ours.needs.iter().flat_map(|(needs, need)| compare::differences(needs, need, &file));
    let mut differences: Vec<_> = of_ours.chain(compare::only_in_file(&projects, &file)).collect();
    let found = differences.len();
    let stale = accepted.map(|file| compare::accept(&mut differences, file)).transpose()?.unwrap_or_default();
    let (path, accepted) = (needs_json.path.clone(), found - differences.len());
    Ok(Comparison { path, compared: ours.needs.len(), accepted, differences, stale })
}
