//! Whether a run could have found the fault of an entry. If not, the entry is neither stale nor dropped.

use rustc_hash::FxHashSet;

use super::BaselineEntry;
use crate::corpus::Corpus;
use crate::diagnostic::Diagnostic;
use crate::files::ReadError;
use crate::rule::{GROUNDING, RuleSet, family};

pub struct BaselineSight<'a> {
    corpus: &'a Corpus,
    enabled_rules: FxHashSet<&'a str>,
    /// Files that were not read to the end.
    unread: FxHashSet<&'a str>,
    /// The IDs of the needs whose code could not be read.
    ungrounded: FxHashSet<&'a str>,
    /// Something that could be read when the baseline was written cannot be now. That may hide a fault anywhere.
    has_worsened: bool,
}

impl<'a> BaselineSight<'a> {
    /// `new` are the diagnostics that the baseline lacks.
    pub fn new<'d>(corpus: &'a Corpus, rules: &'a RuleSet, mut new: impl Iterator<Item = &'d Diagnostic>) -> Self {
        let problems = FxHashSet::from_iter(corpus.problems.iter().map(|it| (it.place.path(), it.place.span)));
        let needs = corpus.projects.iter().flat_map(|project| &project.needs.local);
        let is_unread = |error: &ReadError| !matches!(error, ReadError::NotFound | ReadError::NotRegular);
        let ungrounded = needs.filter(|need| need.ties().any(|tie| tie.source.file().is_err_and(is_unread)));
        Self {
            corpus,
            enabled_rules: rules.rules.iter().filter(|rule| rule.enabled).map(|rule| &*rule.id).collect(),
            unread: problems.iter().map(|(path, _)| *path).collect(),
            ungrounded: ungrounded.map(|need| need.id.as_str()).collect(),
            has_worsened: new.any(|it| problems.contains(&(it.place.path(), it.place.span))),
        }
    }

    pub fn could_judge(&self, entry: &BaselineEntry) -> bool {
        let lacks_code = || entry.need_id.as_deref().is_some_and(|id| self.ungrounded.contains(id));
        let is_out_of_sight = self.unread.contains(entry.file.as_str())
            || family(&entry.rule) == GROUNDING && lacks_code()
            || self.corpus.workspace.files.is_not_checked_out(&entry.file);
        self.enabled_rules.contains(entry.rule.as_str()) && !self.has_worsened && !is_out_of_sight
    }
}
