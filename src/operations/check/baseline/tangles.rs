//! Cycles that touch each other are one finding, so an entry for one has to say which links it accepts.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::BaselineEntry;
use crate::corpus::Corpus;
use crate::diagnostic::Diagnostic;
use crate::graph::Cycle;
use crate::needs::Needs;

const MAX_NAMED_LINKS: usize = 6;

/// The cycles of a corpus, by the ID of each need on them.
pub struct Tangles<'a>(FxHashMap<&'a str, Vec<(&'a Cycle, &'a Needs)>>);

impl<'a> Tangles<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let mut by_id = FxHashMap::<_, Vec<_>>::default();
        for project in &corpus.projects {
            for cycle in corpus.graph(project).cycles() {
                for edge in &cycle.edges {
                    by_id.entry(project.needs.get(edge.from).id.as_str()).or_default().push((cycle, &project.needs));
                }
            }
        }
        Self(by_id)
    }

    /// The links that a finding stands for, if it is about a cycle.
    pub fn links(&self, diagnostic: &Diagnostic) -> Vec<String> {
        let through = diagnostic.need_id.as_deref().and_then(|id| self.0.get(id)).into_iter().flatten();
        let named = through.filter(|(cycle, needs)| diagnostic.message.contains(&cycle.path(needs)));
        Vec::from_iter(BTreeSet::from_iter(named.flat_map(|(cycle, needs)| cycle.tangled_links(needs))))
    }

    /// Whether a finding involves more than its entry accepts. If so, it is made to say what.
    pub fn tell_of_growth(&self, diagnostic: &mut Diagnostic, entry: &BaselineEntry) -> bool {
        // An entry of the format's first version does not say what it involved.
        let mut new = if entry.involves.is_empty() { Vec::new() } else { self.links(diagnostic) };
        new.retain(|link| entry.involves.binary_search(link).is_err());
        new.truncate(MAX_NAMED_LINKS);
        if !new.is_empty() {
            diagnostic.message += &format!("; a new cycle touches it, through {}", new.join(", "));
            diagnostic.help = Some("The baseline accepts only the old links. Remove one of the new ones.".to_owned());
        }
        !new.is_empty()
    }
}
