//! The needs of all projects together: as a graph, and by their IDs.

use rustc_hash::FxHashSet;

use super::{Corpus, Project};
use crate::error::Error;
use crate::graph::saved::SavedGraph;
use crate::graph::{Graph, GraphBuilder};
use crate::needs::Need;

impl Corpus {
    pub fn graph<'a>(&'a self, project: &'a Project) -> Graph<'a> {
        let settings = &self.workspace.settings.graph;
        Graph { needs: &project.needs, documents: &project.documents, settings, cache: &project.graph }
    }

    /// The selected needs of all projects, with whatever they point at.
    pub fn saved_graph(&self) -> Result<SavedGraph, Error> {
        let (mut export, workspace) = (GraphBuilder::default(), &self.workspace);
        for project in &self.projects {
            export.add(&project.needs, |need| workspace.selects_need(need), |path| workspace.is_selected(path));
        }
        export.finish(&workspace.settings.graph)
    }

    /// The needs with these IDs or, with none, all that are selected. Each is the positions of its project and itself.
    pub fn own_needs(&self, ids: &[String]) -> Result<Vec<(usize, usize)>, Error> {
        let projects = self.projects.iter().enumerate();
        let all = projects.flat_map(|(at, project)| project.needs.local.iter().map(move |need| (at, need)));
        let mut found =
            Vec::from_iter(all.clone().filter(|(_, need)| ids.is_empty() && self.workspace.selects_need(need)));
        for id in ids {
            let has_id =
                |(at, need): &(usize, &Need)| self.projects[*at].needs.find(id).is_some_and(|it| it.id == need.id);
            let known = found.len();
            found.extend(all.clone().filter(has_id));
            if found.len() == known {
                return Err(Error::unknown("need", id, all.map(|(_, need)| need.id.as_str())));
            }
        }
        // Nested projects read the same file.
        let mut seen = FxHashSet::default();
        found.retain(|(_, need)| seen.insert((need.place.path(), need.place.span, &need.id)));
        Ok(found.into_iter().map(|(at, need)| (at, need.index as usize)).collect())
    }

    /// The need with this ID. If several projects have one, it is the one that is declared, and then selected.
    pub fn find_need(&self, id: &str) -> Result<(&Project, &Need), Error> {
        let mut found: Vec<_> = self.projects.iter().filter_map(|it| Some((it, it.needs.find(id)?))).collect();
        let rank =
            |(project, need): &(&Project, &Need)| (need.index as usize >= project.needs.local.len(), !project.selected);
        found.sort_by_key(rank);
        found.dedup_by_key(|(_, need)| need.place.path());
        match found[..] {
            [] => Err(Error::unknown("need", id, self.projects.iter().flat_map(|it| it.needs.all()).map(|it| &*it.id))),
            [one, other, ..] if rank(&one) == rank(&other) && !one.1.is_external() => Err(Error::refused(
                format!("two projects declare {id}: in {} and in {}", one.1.place.path(), other.1.place.path()),
                "Run the command in the folder of one Sphinx project.",
            )),
            [first, ..] => Ok(first),
        }
    }
}
