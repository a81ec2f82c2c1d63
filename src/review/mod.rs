//! Reviews: records of needs and their code as someone read them, and what has changed since.
//!
//! [`Recorder`] makes a [`ReviewRecord`], and compares one with today's project. `impact` does the same with
//! records that it never stores. [`Reviews`] is the state of the stored ones.

mod change;
mod compare;
mod evidence;
mod faults;
mod fingerprint;
mod history;
mod outline;
mod record;
mod reviews;
pub mod store;
pub mod versions;
mod wording;

use crate::claims::{Examination, Focus};
use crate::config::settings::review::ReviewSettings;
use crate::corpus::{Corpus, Project};
use crate::needs::Need;

pub use change::{Change, ChangeKind};
pub use faults::{ReviewFault, ReviewFaultKind, idle_demands};
use outline::Outlines;
pub use record::ReviewRecord;
pub use reviews::{Review, ReviewState, Reviews};
pub use wording::Wording;

/// A need, by the positions of its project in the corpus and of itself in that project.
pub type NeedPosition = (usize, usize);

/// Makes and compares the records of one corpus. It remembers each fingerprint.
pub struct Recorder<'a> {
    outlines: Outlines<'a>,
    settings: &'a ReviewSettings,
}

impl<'a> Recorder<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        Self { outlines: Outlines::new(&corpus.sources), settings: &corpus.workspace.settings.review }
    }

    pub fn record(&self, project: &Project, need: &Need, examination: &Examination, focus: &Focus) -> ReviewRecord {
        ReviewRecord::new((project, need), (examination, focus), &self.outlines, self.settings)
    }

    /// How a need of this corpus differs from a record.
    pub fn changes(&self, record: &ReviewRecord, project: &Project, need: &Need) -> Vec<Change> {
        record.changes(need, &project.needs, &self.outlines, self.settings)
    }

    /// The same without the needs that it links to.
    pub fn own_changes(&self, record: &ReviewRecord, project: &Project, need: &Need) -> Vec<Change> {
        record.own_changes(need, &project.needs, &self.outlines, self.settings)
    }

    /// It has the need's words and ties, and no fingerprint.
    pub fn record_without_code(&self, project: &Project, need: &Need) -> ReviewRecord {
        ReviewRecord::without_code(project, need, self.settings)
    }
}

/// The need of `corpus` that has this ID in the same project or, since projects move, in the only one that has it.
fn counterpart<'a>(corpus: &'a Corpus, project: &Project, id: &str) -> Option<(NeedPosition, &'a Need)> {
    let own = |(at, it): (usize, &'a Project)| {
        let need = it.needs.find(id).filter(|need| (need.index as usize) < it.needs.local.len())?;
        Some(((at, need.index as usize), need))
    };
    let projects = || corpus.projects.iter().enumerate();
    let in_same = projects().filter(|(_, it)| it.sphinx.conf_path == project.sphinx.conf_path).find_map(own);
    in_same.or_else(|| <[_; 1]>::try_from(Vec::from_iter(projects().filter_map(own))).ok().map(|[only]| only))
}

/// The needs that can be reviewed: each ID of a project once, and a need that two projects read once.
pub fn reviewable(corpus: &Corpus) -> Vec<(NeedPosition, &Need)> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut all = Vec::new();
    for (at, project) in corpus.projects.iter().enumerate() {
        let has_its_id = |need: &&Need| project.needs.find(&need.id).is_some_and(|it| it.index == need.index);
        let own = project.needs.local.iter().filter(has_its_id);
        all.extend(own.map(|need| ((at, need.index as usize), need)));
    }
    if corpus.projects.len() > 1 {
        all.retain(|(_, need)| seen.insert((need.place.path(), need.place.span, &need.id)));
    }
    all
}
