use schemars::JsonSchema;
use serde::Serialize;

use crate::claims::NeedVerdict;
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::Grounding;

/// The counts of one run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Summary {
    /// Documents and included files that were checked.
    pub files: usize,
    /// Needs that were checked.
    pub needs: usize,
    /// Needs that are tied to code: the confirmed, the contradicted and the unchecked ones.
    pub grounded: usize,
    /// Tied needs with a confirmed claim, and no contradicted one.
    pub confirmed: usize,
    /// Tied needs with a claim that the code contradicts.
    pub contradicted: usize,
    /// Tied needs with no claim that could be confirmed or contradicted. They have not passed.
    pub unchecked: usize,
    /// More needs that markers would tie to code, if `trace.ground_marked` were not `false`.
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
    /// With only the counts that the diagnostics and the verdicts give.
    pub(super) fn of(diagnostics: &[Diagnostic], groundings: &[Grounding]) -> Self {
        let with_verdict = |verdict| groundings.iter().filter(|grounding| grounding.verdict == verdict).count();
        let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        Self {
            grounded: groundings.len() - with_verdict(NeedVerdict::Untied),
            confirmed: with_verdict(NeedVerdict::Confirmed),
            contradicted: with_verdict(NeedVerdict::Contradicted),
            unchecked: with_verdict(NeedVerdict::Unchecked),
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            infos: count(Severity::Info),
            fixable: diagnostics.iter().filter(|diagnostic| diagnostic.fix.is_some()).count(),
            ..Self::default()
        }
    }
}
