//! GitLab's Code Quality report.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serializer;
use serde_json::json;

use super::repository::RepositoryPaths;
use crate::diagnostic::{Diagnostic, Severity};
use crate::operations::check::{Checked, Identity};

pub fn write(out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
    // GitLab compares branches by fingerprint, so it must survive moved lines, and collapses equal ones.
    let mut seen = FxHashMap::<Identity, usize>::default();
    let repository = RepositoryPaths::of(checked);
    let issue = |diagnostic: &Diagnostic| {
        let identity = Identity::of(diagnostic);
        let occurrence = seen.entry(identity).and_modify(|count| *count += 1).or_insert(1);
        json!({
            "description": match &diagnostic.need_id {
                Some(id) => format!("{id}: {}", diagnostic.message),
                None => diagnostic.message.clone(),
            },
            "check_name": diagnostic.rule,
            "fingerprint": format!("{identity}{occurrence:x}"),
            "severity": match diagnostic.severity {
                Severity::Error => "major",
                Severity::Warning => "minor",
                Severity::Info => "info",
            },
            "location": {
                "path": repository.path(diagnostic.place.path()),
                "lines": {"begin": diagnostic.place.line(), "end": diagnostic.place.end().line},
            },
        })
    };
    serde_json::Serializer::pretty(&mut *out).collect_seq(checked.diagnostics.iter().map(issue))?;
    writeln!(out)
}
