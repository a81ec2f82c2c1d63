use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Severity};

/// The counts of one run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Summary {
    /// Documents and included files that were checked.
    pub files: usize,
    /// Needs that were checked.
    pub needs: usize,
    /// Needs that were checked against source code.
    pub grounded: usize,
    /// More needs that the setting `trace.ground_marked` would ground.
    pub groundable: usize,
    /// Diagnostics of the severity `error`.
    pub errors: usize,
    /// Diagnostics of the severity `warning`.
    pub warnings: usize,
    /// Diagnostics of the severity `info`.
    pub infos: usize,
    /// Diagnostics that `--fix` can mend.
    pub fixable: usize,
    /// Faults that `--fix` mended in this run.
    pub fixed: usize,
    /// Faults left out by a comment or a per-file ignore.
    pub suppressed: usize,
    /// Faults left out because the baseline has them.
    pub baselined: usize,
}

impl Summary {
    /// With only the counts that the diagnostics give.
    pub(super) fn of(diagnostics: &[Diagnostic]) -> Self {
        let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        Self {
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            infos: count(Severity::Info),
            fixable: diagnostics.iter().filter(|diagnostic| diagnostic.fix.is_some()).count(),
            ..Self::default()
        }
    }
}
