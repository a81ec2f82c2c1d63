//! `review`: records that needs were read, lists those that await it, and removes records whose need is gone.

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::diagnostic::ProblemKind;
use crate::engine;
use crate::error::{Error, Mistake};
use crate::needs::Need;
use crate::review::store::{self, Damage};
use crate::review::{NeedPosition, ReviewRecord, ReviewState, Reviews, reviewable};
use crate::rule::{RuleOptions, RuleSet};

pub enum NeedsToReview<'a> {
    All,
    Ids(&'a [String]),
}

/// A project with its reviews.
pub struct Desk {
    pub corpus: Arc<Corpus>,
    pub reviews: Reviews,
}

#[derive(Default)]
pub struct Recorded {
    pub written: Vec<NeedPosition>,
    /// How many were current already, and so keep their files.
    pub current: usize,
    /// The records that could not be written. The others are written all the same.
    pub failures: Vec<Error>,
}

impl Desk {
    pub fn open(options: &LoadOptions) -> Result<Self, Error> {
        let corpus = Corpus::load(Workspace::open(options)?)?;
        Ok(Self { reviews: Reviews::load(&corpus), corpus })
    }

    pub fn need(&self, (project, need): NeedPosition) -> &Need {
        &self.corpus.projects[project].needs.local[need]
    }

    /// Every need that the configuration does not exclude.
    pub fn needs(&self) -> Vec<NeedPosition> {
        let is_included = |(_, need): &(_, &Need)| !self.corpus.workspace.is_excluded(need.place.path());
        reviewable(&self.corpus).into_iter().filter(is_included).map(|(position, _)| position).collect()
    }

    pub fn record(
        &self,
        subjects: NeedsToReview,
        reason: Option<&str>,
        rule_dirs: Vec<PathBuf>,
    ) -> Result<Recorded, Error> {
        let mut needs = match subjects {
            NeedsToReview::All => self.needs(),
            NeedsToReview::Ids(ids) => {
                let mut named = self.corpus.own_needs(ids)?;
                named.sort_unstable();
                let all = reviewable(&self.corpus).into_iter().map(|(position, _)| position);
                all.filter(|position| named.binary_search(position).is_ok()).collect()
            }
        };
        // A file that stays as it is cannot conflict with another branch's.
        let has_reason = |need: &NeedPosition| {
            let record = self.reviews.by_need.get(need).and_then(|review| review.record.as_ref().ok());
            reason.is_none() || record.is_some_and(|record| record.reason.as_deref() == reason)
        };
        let current = needs.extract_if(.., |it| self.reviews.state(*it) == ReviewState::Current && has_reason(it));
        let mut recorded = Recorded { current: current.count(), ..Recorded::default() };
        needs.retain(|need| {
            let damage = self.reviews.by_need.get(need).and_then(|review| review.record.as_ref().err());
            recorded.failures.extend(damage.filter(|it| it.is_newer).map(refusal));
            damage.is_none_or(|it| !it.is_newer)
        });

        let rules = RuleSet::load(&self.corpus.workspace, &RuleOptions { dirs: rule_dirs, ..RuleOptions::default() })?;
        let records = engine::records(&self.corpus, &rules, &needs, None);
        let paths = self.reviews.paths_for(&Vec::from_iter(records.iter().map(|(need, _)| *need)), &self.corpus);
        let save = |((need, mut record), path): ((_, ReviewRecord), String)| {
            record.reason = reason.map(str::to_owned);
            let saved = self.corpus.workspace.files.save(&path, &store::text_of(&record));
            saved.map(|()| need).map_err(|error| Error::io(path, error))
        };
        for result in records.into_par_iter().zip(paths).map(save).collect::<Vec<_>>() {
            match result {
                Ok(need) => recorded.written.push(need),
                Err(error) => recorded.failures.push(error),
            }
        }
        Ok(recorded)
    }

    /// Deletes the records whose need is gone, and returns their IDs. A damaged one is left, since its need is unknown.
    pub fn prune(&self) -> Result<Vec<&str>, Error> {
        use ProblemKind::{Include, Limit, Undecodable, Unreadable};
        let orphans = self.reviews.orphans.iter().filter_map(|it| Some((&it.path, it.record.as_ref().ok()?)));
        let orphans = Vec::from_iter(orphans);
        let unread =
            self.corpus.problems.iter().find(|it| matches!(it.kind, Unreadable | Undecodable | Limit | Include));
        if let Some(problem) = unread.filter(|_| !orphans.is_empty()) {
            return Err(Error::refused(
                format!(
                    "nothing was pruned, because a need may be in what was not read: {}",
                    problem.as_note().message
                ),
                "Mend that first.",
            ));
        }
        for (path, _) in &orphans {
            self.corpus.workspace.files.delete(path).map_err(|error| Error::io(path, error))?;
        }
        Ok(orphans.into_iter().map(|(_, record)| record.id.as_str()).collect())
    }
}

fn refusal(damage: &Damage) -> Error {
    let mistake = Mistake::new(damage.place.clone(), format!("this record was not replaced: {}", damage.cause));
    mistake.with_help("Upgrade creqlint, or delete the file.").into()
}
