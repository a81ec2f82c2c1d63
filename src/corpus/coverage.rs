//! The shares of implemented and verified needs that the configuration asks for.

use rustc_hash::FxHashSet;

use super::Corpus;
use crate::needs::{Need, Needs, Verified};
use crate::text::{Place, named_enum};

named_enum! {
    pub enum Measure {
        Implemented = "implemented",
        Verified = "verified",
    }
}

/// One figure of the setting `trace.min_coverage`, with how far the project is from it.
#[derive(Debug)]
pub struct CoverageGoal {
    pub type_name: String,
    pub measure: Measure,
    /// In percent.
    pub minimum: f64,
    pub total: usize,
    /// The IDs of the needs that fall short.
    pub lacking: Vec<String>,
    /// The setting. A run that a PATH narrows does not report on that file, and gets the first need that falls short.
    pub place: Place,
}

impl CoverageGoal {
    pub fn covered(&self) -> usize {
        self.total - self.lacking.len()
    }

    /// Rounded down to a tenth, so that a share that misses the goal never reads as the goal.
    pub fn percent(&self) -> f64 {
        (1000 * self.covered()).checked_div(self.total).unwrap_or(0) as f64 / 10.0
    }

    pub fn is_reached(&self) -> bool {
        self.total > 0 && 100.0 * self.covered() as f64 / self.total as f64 >= self.minimum
    }
}

impl Corpus {
    /// Over all projects of the root, whatever the PATHs. Worked out on first use.
    pub fn coverage_goals(&self) -> &[CoverageGoal] {
        self.coverage_goals.get_or_init(|| {
            let mut goals = Vec::new();
            for (type_name, minimum) in &self.workspace.settings.trace.min_coverage {
                let wanted = [(Measure::Implemented, minimum.implemented), (Measure::Verified, minimum.verified)];
                goals.extend(wanted.into_iter().filter_map(|(measure, it)| Some(self.goal(type_name, measure, it?))));
            }
            goals
        })
    }

    fn goal(&self, type_name: &str, measure: Measure, minimum: f64) -> CoverageGoal {
        let (workspace, mut seen) = (&self.workspace, FxHashSet::default());
        let all = self.projects.iter().flat_map(|it| it.needs.local.iter().map(move |need| (&it.needs, need)));
        let of_type = all.filter(|(_, need)| need.type_name == type_name && need.is_accepted());
        // Nested projects read the same file.
        let needs = Vec::from_iter(of_type.filter(|(_, need)| seen.insert((need.place.path(), &need.id))));
        let falls_short = |(needs, need): &&(&Needs, &Need)| match measure {
            Measure::Implemented => needs.implementations(need, &workspace.settings.trace).is_empty(),
            Measure::Verified => need.verified() != Verified::Fully,
        };
        let lacking = Vec::from_iter(needs.iter().filter(falls_short).map(|(_, need)| *need));
        let selected = lacking.iter().find(|need| !workspace.covers_root() && workspace.is_selected(need.place.path()));
        let setting = || workspace.settings.locate(&["trace", "min_coverage", type_name, measure.name()]);
        CoverageGoal {
            type_name: type_name.to_owned(),
            measure,
            minimum,
            total: needs.len(),
            place: selected.map_or_else(setting, |need| need.anchor.clone()),
            lacking: lacking.iter().map(|need| need.id.clone()).collect(),
        }
    }
}
