//! What was not read or cannot be known, said once for all projects.

use super::draft::Draft;
use super::{Project, Workspace};
use crate::config::sphinx::note_on_unknowns;
use crate::diagnostic::Note;
use crate::needs;
use crate::text::{Place, some_of};

pub fn on_projects(projects: &[&Project]) -> Vec<Note> {
    let settings = note_on_unknowns(projects.iter().map(|it| (&it.sphinx, !it.needs.local.is_empty())));
    let foreign = projects.iter().flat_map(|it| &it.foreign_documents).map(|(_, path)| path.as_str());
    let docstrings = projects.iter().map(|it| &*it.docstring_files).find(|it| !it.is_empty()).unwrap_or_default();
    let with_own_parser = projects.iter().filter(|it| it.sphinx.sources.has_own_rst_parser);
    let on_files = [
        on_files("Needs in markup other than reStructuredText and MyST Markdown are not read", foreign),
        on_files(
            "Needs in docstrings, which autodoc may bring in, are not read",
            docstrings.iter().map(String::as_str),
        ),
        on_files(
            "The .rst files have a parser of their own, and were read as plain reStructuredText",
            with_own_parser.filter_map(|it| it.sphinx.conf_path.as_deref()),
        ),
    ];
    let of_needs = Note::fold(projects.iter().flat_map(|it| &it.needs.notes).cloned());
    let unverified = needs::notes_on_unverified(&Vec::from_iter(projects.iter().map(|it| &it.needs)));
    settings
        .map(Note::new)
        .into_iter()
        .chain(on_files.into_iter().flatten())
        .chain(of_needs)
        .chain(unverified)
        .collect()
}

/// On each `conf.py` that is plainly Sphinx's, and yields no document.
pub fn on_empty_projects(workspace: &Workspace, drafts: &[Draft]) -> Option<Note> {
    let empty = drafts.iter().filter(|draft| draft.is_empty()).map(|draft| &draft.plan.sphinx);
    let confs = empty.filter(|sphinx| sphinx.is_certainly_sphinx()).filter_map(|sphinx| sphinx.conf_path.as_deref());
    let confs = Vec::from_iter(confs.filter(|conf| workspace.is_selected(conf)));
    let first = Place::unread(confs.first()?);
    if let Some(cause) = drafts.iter().filter(|draft| draft.is_empty()).find_map(|draft| draft.plan.note.clone()) {
        return Some(cause);
    }
    let message = format!(
        "{} {} no documents. Check source_suffix and exclude_patterns, or name the source folder under [[sphinx]] in \
         creqlint.toml.",
        some_of(confs.iter().copied(), 1),
        if confs.len() == 1 { "yields" } else { "yield" },
    );
    Some(Note::new(message).counting(confs.len(), &first))
}

/// On the files that a PATH names, and the configuration leaves out.
pub fn on_excluded(paths: &[&str]) -> Option<Note> {
    let (is, it_was) = if paths.len() == 1 { ("is", "it was") } else { ("are", "they were") };
    let named = some_of(paths.iter().copied(), 3);
    let message = format!("{named} {is} excluded by the configuration, so {it_was} not checked.");
    Some(Note::new(message).counting(paths.len(), &Place::unread(paths.first()?)))
}

fn on_files<'a>(cause: &str, paths: impl Iterator<Item = &'a str>) -> Option<Note> {
    let mut paths = Vec::from_iter(paths);
    paths.sort_unstable();
    paths.dedup();
    let first = Place::unread(paths.first()?);
    Some(Note::new(format!("{cause}: {}.", some_of(paths.iter().copied(), 1))).counting(paths.len(), &first))
}
