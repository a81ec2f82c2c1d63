//! From a workspace to a corpus.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::budget::IncludeBudget;
use super::discovery::Discovery;
use super::draft::Draft;
use super::lending::share_needs;
use super::scope::{Aliases, has_anything_to_check, hide_ignored, is_never_rst, select_companions};
use super::{Citation, Corpus, LoadOptions, Project, Workspace, markdown, notes};
use crate::code::Sources;
use crate::diagnostic::Note;
use crate::error::Error;
use crate::files::ReadError;
use crate::needs::{Need, Needs};

impl Corpus {
    /// The result is shared, so that nothing can change it.
    pub fn load(workspace: Workspace) -> Result<Arc<Self>, Error> {
        Self::load_citing(workspace, None)
    }

    pub fn open(options: &LoadOptions) -> Result<Arc<Self>, Error> {
        Self::load(Workspace::open(options)?)
    }

    pub fn load_citing(mut workspace: Workspace, citation: Option<&Citation>) -> Result<Arc<Self>, Error> {
        let sources = Sources::with_store(Arc::clone(&workspace.files), Arc::clone(&workspace.store.facts));
        let mut budget = IncludeBudget::default();
        let (found, mut drafts) = read_projects(&workspace, &sources, &mut budget);
        let aliases = hide_ignored(&mut workspace, &found, &drafts);
        drafts.extend(read_loose(&workspace, &sources, &found, &drafts, &aliases, &mut budget));
        markdown::hide_readmes(&mut workspace, found.loose.iter().map(String::as_str));
        Draft::find_docstring_files(&mut drafts, &sources);
        drafts.par_iter_mut().for_each(|draft| draft.collect_needs(&workspace, &sources, None));
        let excluded = read_named(&workspace, &sources, &mut drafts, &aliases, &mut budget);
        share_needs(&workspace, &sources, &mut drafts);
        let mut needs: Vec<&mut Needs> = drafts.iter_mut().map(|draft| &mut draft.needs).collect();
        crate::needs::link_code(&mut needs, &workspace.settings, &sources);
        if let Some(citation) = citation {
            needs.iter_mut().for_each(|needs| citation.apply(needs, &workspace, &sources));
        }
        let Workspace { test_results, settings, files, .. } = &workspace;
        let on_results = crate::needs::link_tests(&mut needs, test_results, settings, files, &sources)?;
        select_companions(&mut workspace, &drafts, &aliases);
        let empty = notes::on_empty_projects(&workspace, &drafts);
        if !has_anything_to_check(&workspace, &found, &drafts) {
            let cause = empty.map(|note| format!(": {}", note.message)).unwrap_or_default();
            return Err(Error::NoDocuments(workspace.selection.describe() + &cause));
        }

        let mut problems = Vec::new();
        drafts.retain(|draft| !draft.is_empty());
        let projects: Vec<Project> = drafts.into_iter().map(|draft| draft.finish(&workspace, &mut problems)).collect();
        let none_is_selected = !projects.iter().any(|project| project.selected);
        let selected = Vec::from_iter(projects.iter().filter(|project| project.selected || none_is_selected));
        let notes = excluded.into_iter().chain(empty).chain(notes::on_projects(&selected)).chain(on_results).collect();
        Ok(Arc::new(Self { workspace, projects, sources, problems, notes, coverage_goals: Default::default() }))
    }
}

/// The Sphinx projects, by the path of their `conf.py`.
fn read_projects(workspace: &Workspace, sources: &Sources, budget: &mut IncludeBudget) -> (Discovery, Vec<Draft>) {
    let mut found = Discovery::run(workspace);
    let mut drafts = Draft::read_all(std::mem::take(&mut found.plans), workspace, sources, budget);
    // A PATH must not change what a link resolves to, so the rest of the root is searched for what may be mounted.
    if found.is_narrowed && drafts.iter().any(Draft::may_mount_needs) {
        let mut all = Discovery::of_all(workspace);
        if !all.loose.is_empty() {
            let read: FxHashSet<_> = drafts.iter().map(|draft| &draft.plan.sphinx.conf_path).collect();
            let others = all.plans.drain(..).filter(|plan| !read.contains(&plan.sphinx.conf_path)).collect();
            drafts.extend(Draft::read_all(others, workspace, sources, budget));
            drafts.sort_by(|one, other| one.plan.sphinx.conf_path.cmp(&other.plan.sphinx.conf_path));
            found = all;
        }
    }
    (found, drafts)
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
    budget: &mut IncludeBudget,
) -> Vec<Draft> {
    let in_use = if found.loose.is_empty() { FxHashSet::default() } else { paths_in_use(drafts, aliases) };
    let loose: Vec<String> = found.loose.iter().filter(|path| !in_use.contains(path.as_str())).cloned().collect();
    let mut read = Draft::read_all(vec![found.plain_plan(workspace, &loose)], workspace, sources, budget);
    read.iter_mut().for_each(Draft::drop_plain_markdown);
    read.iter_mut().for_each(Draft::drop_fragments);
    read
}

/// Reads each file that a PATH names and nothing has read or cited, whatever its suffix. Returns a note on the others.
fn read_named(
    workspace: &Workspace,
    sources: &Sources,
    drafts: &mut [Draft],
    aliases: &Aliases,
    budget: &mut IncludeBudget,
) -> Option<Note> {
    let (files, selection) = (&workspace.files, &workspace.selection);
    if selection.files.is_empty() {
        return None;
    }
    let in_use = paths_in_use(drafts, aliases);
    let citations = drafts.iter().flat_map(|draft| &draft.needs.local).flat_map(Need::ties);
    let cited: FxHashSet<&str> = citations.map(|citation| citation.source.path.as_str()).collect();
    let (mut added, mut left_out) = (vec![Vec::new(); drafts.len()], Vec::new());
    for path in selection.files.iter().filter(|path| files.entry(path) != Err(ReadError::NotFound)) {
        if !selection.force && (cited.contains(path.as_str()) || is_never_rst(path)) {
            continue;
        }
        if in_use.contains(path.as_str()) && !workspace.is_excluded(path) {
            continue;
        }
        let depth = |draft: &Draft| draft.plan.sphinx.conf_path.as_ref().map(|_| draft.plan.sphinx.source_folder.len());
        let around = (0..drafts.len()).filter(|&at| drafts[at].plan.holds(files, path));
        let owner = around.max_by_key(|&at| depth(&drafts[at])).unwrap_or(drafts.len() - 1);
        let plan = &drafts[owner].plan;
        if workspace.is_excluded(path) || (!selection.force && plan.sphinx.excludes(files, path)) {
            left_out.push(path.as_str());
        } else {
            added[owner].push((plan.name_of(files, path), path.clone()));
        }
    }
    let has_grown = Vec::from_iter(added.iter().map(|documents| !documents.is_empty()));
    Draft::add_all(drafts, added, workspace, sources, budget);
    for (draft, _) in drafts.iter_mut().zip(has_grown).filter(|(_, has_grown)| *has_grown) {
        draft.collect_needs(workspace, sources, None);
    }
    notes::on_excluded(&left_out)
}
