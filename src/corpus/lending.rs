//! Lets the files outside any Sphinx project and the projects that may mount them see each other's needs.

use rayon::prelude::*;

use super::Workspace;
use super::draft::Draft;
use crate::code::Sources;
use crate::config::sphinx::LinkConfig;
use crate::needs::{Needs, Neighbours, Reference};

/// The last of `drafts` holds the files outside any project. All have collected their own needs.
pub fn share_needs(workspace: &Workspace, sources: &Sources, drafts: &mut [Draft]) {
    let Some((loose, projects)) = drafts.split_last_mut().filter(|(_, projects)| !projects.is_empty()) else { return };
    if !loose.needs.local.is_empty() || !loose.needs.mentions.is_empty() {
        let neighbours = Neighbours::new(projects.iter().map(|draft| &draft.needs));
        if !neighbours.is_empty() {
            collect_beside(loose, &neighbours, workspace, sources);
        }
    }
    if !loose.needs.local.is_empty() {
        let neighbours = Neighbours::new(std::iter::once(&loose.needs));
        let hosts = projects.par_iter_mut().filter(|it| it.plan.sphinx.may_mount() && neighbours.concern(&it.needs));
        hosts.for_each(|host| collect_beside(host, &neighbours, workspace, sources));
    }
    locate_dead_targets(drafts);
}

/// Collects the needs again, since which options are links, and so what is valid, can depend on the neighbours.
fn collect_beside(draft: &mut Draft, neighbours: &Neighbours, workspace: &Workspace, sources: &Sources) {
    let links = &mut draft.plan.sphinx.needs.links;
    if !links.is_known() {
        let found = neighbours.link_options(&draft.needs).into_iter();
        links.value.extend(found.map(|name| LinkConfig { name, ..LinkConfig::default() }));
    }
    draft.collect_needs(workspace, sources, Some(neighbours));
}

/// A link that is dead in its own project may name a need of another, which its finding should say.
fn locate_dead_targets(drafts: &mut [Draft]) {
    let has_dead = |needs: &Needs| needs.references().any(Reference::is_rejected);
    let has_company = drafts.iter().filter(|draft| !draft.documents.is_empty()).count() > 1;
    if has_company && drafts.iter().any(|draft| has_dead(&draft.needs)) {
        let all = Neighbours::new(drafts.iter().map(|draft| &draft.needs));
        let found = Vec::from_iter(drafts.iter().map(|draft| draft.needs.find_declared_elsewhere(&all)));
        drafts.iter_mut().zip(found).for_each(|(draft, found)| draft.needs.declared_elsewhere = found);
    }
}
