//! Makes the records of needs. The rules come into it because they find each claim's evidence.

use rustc_hash::FxHashSet;

use super::frame::Run;
use super::{Grounding, with_groundings};
use crate::code::{Relation, Source};
use crate::corpus::Corpus;
use crate::needs::Need;
use crate::review::{NeedPosition, Recorder, ReviewRecord};
use crate::rule::RuleSet;

/// With `changed_files`, a need that none of them can bear on is left out, which saves judging its claims.
pub fn records(
    corpus: &Corpus,
    rules: &RuleSet,
    needs: &[NeedPosition],
    changed_files: Option<&FxHashSet<String>>,
) -> Vec<(NeedPosition, ReviewRecord)> {
    let recorder = Recorder::new(corpus);
    let has_changed_test = changed_files.into_iter().flatten().any(|path| Source::is_test(&corpus.sources.get(path)));
    let is_wanted = |run: &Run, need: &Need| {
        changed_files.is_none_or(|paths| {
            let is_touched = |it: &crate::code::Marker| {
                paths.contains(it.place.path()) || has_changed_test && it.relation == Relation::Verifies
            };
            need.markers.iter().any(is_touched) || run.scope.claims.reaches_any(need, paths)
        })
    };
    let record = |run: &Run, grounding: Grounding| {
        let (need, examination) = (grounding.need_in(corpus), grounding.examination.as_deref());
        let nothing = Default::default();
        let examination = examination.unwrap_or(&nothing);
        let focus = run.scope.claims.focus(need, examination);
        ((grounding.project, grounding.need), recorder.record(run.scope.project, need, examination, &focus))
    };
    with_groundings(corpus, rules, needs, is_wanted, record).0
}
