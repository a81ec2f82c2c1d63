//! From a workspace to a corpus.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::discovery::Discovery;
use super::draft::Draft;
use super::scope::{Aliases, has_anything_to_check, hide_ignored, is_never_rst, select_companions};
use super::{Citation, Corpus, LoadOptions, Project, Workspace};
use crate::code::Sources;
use crate::diagnostic::Note;
use crate::error::Error;
use crate::files::ReadError;
use crate::needs::{Need, Needs};
use crate::text::Place;

impl Corpus {
    /// The result is shared, so that nothing can change it.
    pub fn load(workspace: Workspace) -> Result<Arc<Self>, Error> {
        Self::load_citing(workspace, None)
    }

    pub fn open(options: &LoadOptions) -> Result<Arc<Self>, Error> {
        Self::load(Workspace::open(options)?)
    }

    pub fn load_citing(mut workspace: Workspace, citation: Option<&Citation>) -> Result<Arc<Self>, Error> {
        let mut found = Discovery::run(&workspace);
        let sources = Sources::new(Arc::clone(&workspace.files));
        let plans = std::mem::take(&mut found.plans);
        let mut drafts: Vec<Draft> =
            plans.into_par_iter().map(|plan| Draft::read(plan, &workspace, &sources)).collect();
        let aliases = hide_ignored(&mut workspace, &found, &drafts);
        drafts.push(read_loose(&workspace, &sources, &found, &drafts, &aliases));
        drafts.par_iter_mut().for_each(|draft| draft.collect_needs(&workspace, &sources));
        let mut notes = read_named(&workspace, &sources, &mut drafts, &aliases);
        let mut needs: Vec<&mut Needs> = drafts.iter_mut().map(|draft| &mut draft.needs).collect();
        crate::needs::link_code(&mut needs, &workspace.settings, &sources);
        if let Some(citation) = citation {
            needs.iter_mut().for_each(|needs| citation.apply(needs, &workspace, &sources));
        }
        select_companions(&mut workspace, &drafts, &aliases);
        if !has_anything_to_check(&workspace, &found, &drafts) {
            return Err(Error::NoDocuments(workspace.selection.describe()));
        }

        let mut problems = Vec::new();
        drafts.retain(|draft| !draft.is_empty());
        let projects: Vec<Project> = drafts.into_iter().map(|draft| draft.finish(&workspace, &mut problems)).collect();
        let none_is_selected = !projects.iter().any(|project| project.selected);
        notes.extend(projects.iter().filter(|project| project.selected || none_is_selected).flat_map(notes_on));
        Ok(Arc::new(Self { workspace, projects, sources, problems, notes }))
    }
}

fn paths_in_use<'a>(drafts: &'a [Draft], aliases: &'a Aliases) -> FxHashSet<&'a str> {
    drafts.iter().flat_map(Draft::paths).chain(aliases.iter().map(|(_, real)| real.as_str())).collect()
}

/// The files outside any Sphinx project, but for those that another document includes.
fn read_loose(
    workspace: &Workspace,
    sources: &Sources,
    found: &Discovery,
    drafts: &[Draft],
    aliases: &Aliases,
) -> Draft {
    let in_use = if found.loose.is_empty() { FxHashSet::default() } else { paths_in_use(drafts, aliases) };
    let loose: Vec<String> = found.loose.iter().filter(|path| !in_use.contains(path.as_str())).cloned().collect();
    let mut draft = Draft::read(found.plain_plan(workspace, &loose), workspace, sources);
    draft.drop_fragments();
    draft
}

/// Reads each file that a PATH names and nothing has read or cited, whatever its suffix. Returns notes on the others.
fn read_named(workspace: &Workspace, sources: &Sources, drafts: &mut [Draft], aliases: &Aliases) -> Vec<Note> {
    let (files, selection) = (&workspace.files, &workspace.selection);
    if selection.files.is_empty() {
        return Vec::new();
    }
    let in_use = paths_in_use(drafts, aliases);
    let citations = drafts.iter().flat_map(|draft| &draft.needs.local).flat_map(Need::ties);
    let cited: FxHashSet<&str> = citations.map(|citation| citation.source.path.as_str()).collect();
    let (mut added, mut left_out) = (vec![Vec::new(); drafts.len()], Vec::new());
    for path in selection.files.iter().filter(|path| files.entry(path) != Err(ReadError::NotFound)) {
        if !selection.force && (cited.contains(path.as_str()) || is_never_rst(path)) {
            continue;
        }
        let depth = |draft: &Draft| draft.plan.sphinx.conf_path.as_ref().map(|_| draft.plan.sphinx.source_folder.len());
        let around = (0..drafts.len()).filter(|&at| drafts[at].plan.holds(files, path));
        let owner = around.max_by_key(|&at| depth(&drafts[at])).unwrap_or(drafts.len() - 1);
        let (plan, is_read) = (&drafts[owner].plan, in_use.contains(path.as_str()));
        let sphinx_excludes_it = !is_read && !selection.force && plan.sphinx.excludes(files, path);
        if workspace.is_excluded(path) || sphinx_excludes_it {
            left_out.push(path.as_str());
        } else if !is_read {
            added[owner].push((plan.name_of(files, path), path.clone()));
        }
    }
    for (draft, documents) in drafts.iter_mut().zip(added).filter(|(_, documents)| !documents.is_empty()) {
        draft.add(workspace, sources, documents);
        draft.collect_needs(workspace, sources);
    }
    left_out
        .iter()
        .map(|path| {
            Note::new(format!("{path} is excluded by the configuration, so it was not checked."))
                .counting(1, &Place::unread(path))
        })
        .collect()
}

fn notes_on(project: &Project) -> Vec<Note> {
    let markup = Vec::from_iter(project.foreign_documents.iter().map(|(_, path)| path.clone()));
    let markup = note_on_files("Needs in MyST Markdown and other markup are not read", &markup);
    let docstrings =
        note_on_files("Needs in docstrings, which autodoc may bring in, are not read", &project.docstring_files);
    let settings = project.sphinx.note(!project.needs.local.is_empty()).map(Note::new);
    [settings, markup, docstrings].into_iter().flatten().chain(project.needs.notes.iter().cloned()).collect()
}

fn note_on_files(cause: &str, paths: &[String]) -> Option<Note> {
    let (first, others) = paths.split_first()?;
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Some(Note::new(format!("{cause}: {first}{more}.")).counting(paths.len(), &Place::unread(first)))
}
