//! What is kept of the earlier revision, so that two whole projects are never in memory at once.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::{Corpus, Project};
use crate::engine;
use crate::review::{NeedPosition, Recorder, ReviewRecord, Wording, reviewable};
use crate::rule::RuleSet;
use crate::text::Place;

#[derive(Default)]
pub struct Snapshot {
    /// By ID, which only different projects can share. In reading order.
    needs: IndexMap<String, Vec<NeedSnapshot>>,
    /// The imported and external needs, by the `conf.py` of their project and their ID.
    pub borrowed: FxHashMap<(Option<String>, String), Wording>,
}

pub struct NeedSnapshot {
    pub place: Place,
    /// It has fingerprints only if a changed file can bear on the need.
    pub record: ReviewRecord,
}

impl Snapshot {
    pub fn of(corpus: &Corpus, rules: &RuleSet, changed_files: &FxHashSet<String>) -> Self {
        let (needs, recorder) = (reviewable(corpus), Recorder::new(corpus));
        let positions = Vec::from_iter(needs.iter().map(|(position, _)| *position));
        let mut records =
            FxHashMap::<NeedPosition, _>::from_iter(engine::records(corpus, rules, &positions, Some(changed_files)));
        let needs =
            Vec::from_iter(needs.into_iter().map(|(position, need)| (position.0, need, records.remove(&position))));
        let kept = needs.into_par_iter().map(|(project, need, record)| NeedSnapshot {
            place: need.place.clone(),
            record: record.unwrap_or_else(|| recorder.record_without_code(&corpus.projects[project], need)),
        });
        let mut snapshot = Self::default();
        for need in kept.collect::<Vec<_>>() {
            snapshot.needs.entry(need.record.id.clone()).or_default().push(need);
        }
        for Project { sphinx, needs, .. } in &corpus.projects {
            let wording = |need| Wording::without_links(need, needs, &corpus.workspace.settings.review);
            snapshot
                .borrowed
                .extend(needs.borrowed.iter().map(|it| ((sphinx.conf_path.clone(), it.id.clone()), wording(it))));
        }
        snapshot
    }

    /// The need that had this ID in the same project or, since projects move, in the only one that had it.
    pub fn find(&self, project: &Project, id: &str) -> Option<&NeedSnapshot> {
        match &self.needs.get(id)?[..] {
            [only] => Some(only),
            several => several.iter().find(|it| it.record.project == project.sphinx.conf_path),
        }
    }

    pub fn needs(&self) -> impl Iterator<Item = &NeedSnapshot> {
        self.needs.values().flatten()
    }
}
