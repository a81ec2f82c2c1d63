//! Makes a report fit a screen: one entry for each cause, and only a few entries of each rule.

use indexmap::IndexMap;

use crate::diagnostic::{Diagnostic, Severity};

/// Fewer findings than this with the same words are each shown in their place.
const LEAST_TO_FOLD: usize = 3;
const ENTRIES_OF_A_RULE: usize = 5;

/// One picture in the report.
pub struct Picture<'a> {
    /// The findings that underline the same words. The gravest and best explained comes first.
    pub findings: Vec<&'a Diagnostic>,
    /// The findings elsewhere that say the same as the first.
    pub repeats: Vec<&'a Diagnostic>,
}

pub struct Folded<'a> {
    pub entries: Vec<Picture<'a>>,
    /// The findings that are only counted, by rule and severity.
    pub left_out: IndexMap<(&'a str, Severity), Vec<&'a Diagnostic>>,
}

pub fn unfolded(diagnostics: &[Diagnostic]) -> Folded<'_> {
    let same_words = |a: &Diagnostic, b: &Diagnostic| a.place.span == b.place.span && a.place.path() == b.place.path();
    let entry = |findings| {
        let mut findings = Vec::from_iter(findings);
        findings.sort_by_key(|it: &&Diagnostic| (it.severity, it.related.is_empty()));
        Picture { findings, repeats: Vec::new() }
    };
    Folded { entries: diagnostics.chunk_by(same_words).map(entry).collect(), left_out: IndexMap::new() }
}

pub fn folded(diagnostics: &[Diagnostic]) -> Folded<'_> {
    let mut by_cause = IndexMap::<_, Vec<Picture>>::new();
    for entry in unfolded(diagnostics).entries {
        let cause = Vec::from_iter(entry.findings.iter().map(|it| (&it.rule, it.severity, &it.message, &it.help)));
        by_cause.entry(cause).or_default().push(entry);
    }
    let mut entries = Vec::new();
    for mut same in by_cause.into_values() {
        if same.len() >= LEAST_TO_FOLD {
            let repeats = same.split_off(1).into_iter().map(|entry| entry.findings[0]).collect();
            same[0].repeats = repeats;
        }
        entries.append(&mut same);
    }
    // The causes of many findings are the ones to show, since mending them shortens the report most.
    entries.sort_by_key(|entry| (std::cmp::Reverse(entry.repeats.len()), entry.position()));
    let mut by_rule = IndexMap::<_, Vec<Picture>>::new();
    for entry in entries {
        by_rule.entry((&*entry.findings[0].rule, entry.findings[0].severity)).or_default().push(entry);
    }
    let mut folded = Folded { entries: Vec::new(), left_out: IndexMap::new() };
    for (rule, mut entries) in by_rule {
        // To count one entry would take as much room as to show it.
        if entries.len() > ENTRIES_OF_A_RULE + 1 {
            let others = entries.split_off(ENTRIES_OF_A_RULE).into_iter();
            folded.left_out.insert(rule, others.flat_map(|it| [vec![it.findings[0]], it.repeats].concat()).collect());
        }
        folded.entries.append(&mut entries);
    }
    folded.entries.sort_by_key(Picture::position);
    folded.left_out.sort_by_key(|&(rule, severity), _| (severity, rule));
    folded
}

impl<'a> Picture<'a> {
    fn position(&self) -> (&'a str, u32) {
        let place = &self.findings[0].place;
        (place.path(), place.span.start)
    }
}
