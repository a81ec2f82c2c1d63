//! A need's review, and what has changed since.

use serde::Serialize;

use crate::report::theme::printable_with_tabs;
use crate::review::{Change, Review};
use crate::text::Diff;

const LINES_OF_CONTEXT: usize = 2;

#[derive(Serialize)]
pub struct ReviewData<'a> {
    path: &'a str,
    reason: Option<&'a str>,
    changes: Vec<ChangeData<'a>>,
}

#[derive(Serialize)]
struct ChangeData<'a> {
    kind: &'static str,
    message: &'a str,
    /// Lines that start with `-`, `+` or a space. Empty where the old text is not known.
    difference: Vec<String>,
}

impl<'a> ReviewData<'a> {
    /// `None` for a record that cannot be read, which is a finding.
    pub fn new(review: &'a Review) -> Option<Self> {
        let reason = review.record.as_ref().ok()?.reason.as_deref();
        Some(Self { path: &review.path, reason, changes: review.changes.iter().map(ChangeData::new).collect() })
    }
}

impl<'a> ChangeData<'a> {
    fn new(change: &'a Change) -> Self {
        let difference = change.texts.as_ref().map(|(before, after)| difference(before, after)).unwrap_or_default();
        Self { kind: change.kind.name(), message: &change.message, difference }
    }
}

fn difference(before: &str, after: &str) -> Vec<String> {
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.lines()));
    let diff = Diff::new(&old, &new);
    let mut lines = Vec::new();
    for group in diff.hunks(LINES_OF_CONTEXT) {
        lines.extend((!lines.is_empty()).then(|| "  …".to_owned()));
        let changes = group.iter().flat_map(|edit| diff.changes(edit));
        lines.extend(changes.map(|line| format!("{} {}", line.tag(), printable_with_tabs(line.value()))));
    }
    lines
}
