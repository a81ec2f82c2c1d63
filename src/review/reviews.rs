//! The stored records of a project, each joined with its need and compared with it.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{self, Damage, StoredRecord};
use super::{Change, ChangeKind, NeedPosition, Recorder, ReviewRecord, history, reviewable};
use crate::claims::JudgedClaim;
use crate::claims::loss::Loss;
use crate::corpus::Corpus;
use crate::needs::Need;
use crate::text::named_enum;

named_enum! {
    pub enum ReviewState {
        /// Nothing has changed since it was read.
        Current = "current",
        Outdated = "outdated",
        /// It has no record, or one that cannot be read.
        None = "none",
    }
}

/// The record of one need.
pub struct Review {
    pub path: String,
    pub record: Result<ReviewRecord, Damage>,
    pub changes: Vec<Change>,
}

#[derive(Default)]
pub struct Reviews {
    pub by_need: BTreeMap<NeedPosition, Review>,
    /// The records that belong to no need.
    pub orphans: Vec<StoredRecord>,
}

impl Reviews {
    pub fn load(corpus: &Corpus) -> Self {
        let stored = store::read_all(&corpus.workspace.files);
        if stored.is_empty() {
            return Self::default();
        }
        let mut reviews = Self::join(stored, corpus);
        let recorder = Recorder::new(corpus);
        reviews.by_need.par_iter_mut().for_each(|(&(project, need), review)| {
            let project = &corpus.projects[project];
            if let Ok(record) = &review.record {
                review.changes = recorder.changes(record, project, &project.needs.local[need]);
            }
        });
        history::add_old_code(&corpus.workspace, reviews.by_need.values_mut().flat_map(|it| &mut it.changes));
        reviews
    }

    pub fn state(&self, need: NeedPosition) -> ReviewState {
        match self.by_need.get(&need) {
            Some(Review { record: Ok(_), changes, .. }) if changes.is_empty() => ReviewState::Current,
            Some(Review { record: Ok(_), .. }) => ReviewState::Outdated,
            _ => ReviewState::None,
        }
    }

    /// What differs from a need's review.
    pub fn changes(&self, need: NeedPosition) -> &[Change] {
        self.by_need.get(&need).map_or(&[], |review| &review.changes)
    }

    /// Why records cannot be read.
    pub fn damage(&self) -> impl Iterator<Item = &Damage> {
        let records = self.by_need.values().map(|it| &it.record).chain(self.orphans.iter().map(|it| &it.record));
        records.filter_map(|record| record.as_ref().err())
    }

    /// The IDs of the needs whose review is outdated or damaged, each with the files of its record and of that code.
    pub fn files_by_failing_need<'a>(&'a self, corpus: &'a Corpus) -> FxHashMap<&'a str, Vec<&'a str>> {
        let failing = self.by_need.iter().filter(|(need, _)| self.state(**need) != ReviewState::Current);
        let files = |(&(project, need), review): (&NeedPosition, &'a Review)| {
            let code = review.record.iter().flat_map(|it| it.code.files.keys().chain(it.tests.files.keys()));
            (
                corpus.projects[project].needs.local[need].id.as_str(),
                code.chain([&review.path]).map(String::as_str).collect(),
            )
        };
        failing.map(files).collect()
    }

    /// The IDs of the needs that may have lost evidence.
    pub fn with_changed_code(&self) -> impl Iterator<Item = String> {
        let changed = self.by_need.values().filter(|it| it.changes.iter().any(|it| it.kind == ChangeKind::Code));
        changed.filter_map(|review| Some(review.record.as_ref().ok()?.id.clone()))
    }

    /// The claims of a need that held at its review, and no longer do. `today` are its claims now.
    pub fn losses(&self, need: NeedPosition, today: &[JudgedClaim], corpus: &Corpus) -> Vec<Loss> {
        let Some(Review { record: Ok(record), changes, .. }) = self.by_need.get(&need) else { return Vec::new() };
        let has_changed = changes.iter().any(|change| change.kind == ChangeKind::Code);
        let claims = record.claims.iter().filter(|_| has_changed);
        Loss::one_for_each_cause(claims.filter_map(|it| it.loss(&record.id, today, changes, &corpus.sources)).collect())
    }

    /// The path for each need's record: the one that it has, or else one that no other need has.
    pub fn paths_for(&self, needs: &[NeedPosition], corpus: &Corpus) -> Vec<String> {
        let mut taken = FxHashSet::from_iter(self.by_need.values().map(|review| review.path.clone()));
        let path_for = |position: &NeedPosition| {
            let project = &corpus.projects[position.0];
            let id = &project.needs.local[position.1].id;
            match self.by_need.get(position) {
                Some(review) => review.path.clone(),
                None if taken.insert(store::path_of(id, None)) => store::path_of(id, None),
                None => store::path_of(id, Some(project.sphinx.conf_path.as_deref().unwrap_or_default())),
            }
        };
        needs.iter().map(path_for).collect()
    }

    fn join(stored: Vec<StoredRecord>, corpus: &Corpus) -> Self {
        let needs = reviewable(corpus);
        let mut by_id = FxHashMap::<&str, Vec<NeedPosition>>::default();
        needs.iter().for_each(|(position, need)| by_id.entry(&need.id).or_default().push(*position));
        let project_of = |position: &NeedPosition| &corpus.projects[position.0].sphinx.conf_path;
        // A damaged record says nothing, so its need is known only by the name of its file.
        let name_of = |(position, need): &(NeedPosition, &Need)| (store::path_of(&need.id, None), *position);
        let has_damage = stored.iter().any(|it| it.record.is_err());
        let by_path = FxHashMap::from_iter(needs.iter().filter(|_| has_damage).map(name_of));

        let owner = |it: &StoredRecord| match &it.record {
            Err(_) => Some((*by_path.get(&it.path)?, true)),
            Ok(record) => match &by_id.get(record.id.as_str())?[..] {
                // The only need with this ID keeps its review when `conf.py` moves.
                [only] => Some((*only, *project_of(only) == record.project)),
                several => Some((*several.iter().find(|it| *project_of(it) == record.project)?, true)),
            },
        };
        let mut owned = Vec::from_iter(stored.into_iter().map(|record| (owner(&record), record)));
        owned.sort_by_key(|(owner, _)| owner.is_some_and(|(_, is_exact)| !is_exact));
        let mut reviews = Self::default();
        for (owner, stored) in owned {
            match owner.map(|(position, _)| position).filter(|position| !reviews.by_need.contains_key(position)) {
                Some(position) => {
                    let review = Review { path: stored.path, record: stored.record, changes: Vec::new() };
                    reviews.by_need.insert(position, review);
                }
                None => reviews.orphans.push(stored),
            }
        }
        reviews
    }
}
