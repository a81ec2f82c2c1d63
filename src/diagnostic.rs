//! What a run decides, as plain data.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::claims::{JudgedClaim, NeedVerdict};
use crate::source::Symbol;
use crate::text::{Place, Span};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// Fails the run.
    Error,
    /// Fails the run only with `--strict`.
    Warning,
    /// Never fails the run.
    Info,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

/// One fault at one place.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: Arc<str>,
    pub severity: Severity,
    pub place: Place,
    pub need_id: Option<String>,
    pub message: String,
    /// A few words to write under the underlined text.
    pub label: Option<String>,
    pub help: Option<String>,
    pub related: Vec<Related>,
    pub fix: Option<Fix>,
    /// It is reported only on request, and none was made. A suppression or a baseline can still answer to it.
    pub is_withheld: bool,
}

/// Another place that explains a diagnostic or a verdict.
#[derive(Clone, Debug)]
pub struct Related {
    pub place: Place,
    pub message: String,
}

/// An edit to the diagnostic's file. A `\n` in the replacement stands for the file's own line end.
#[derive(Clone, Debug)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

/// A fault in the input itself, which an `input.*` rule words and reports by its `kind`.
#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: &'static str,
    pub place: Place,
    pub detail: String,
    pub suggestion: Option<String>,
}

impl Problem {
    /// For the commands that run no rules, and so have none to word it.
    pub fn as_note(&self) -> String {
        let cause = self.detail.strip_prefix(&format!("{}: ", self.place.path())).unwrap_or(&self.detail);
        format!("{}: {cause}", self.place.path_and_line())
    }
}

/// What a rule decided about an item or a whole subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Pass,
    Fail,
    Skip,
}

/// One axis of one grounded requirement.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The rule's name without its family.
    pub axis: Arc<str>,
    pub outcome: Outcome,
    pub score: Option<u8>,
    /// The evidence or, for a skip, the reason. May be empty.
    pub message: Box<str>,
    /// Boxed, because a large tree has a million verdicts and few of them have any.
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Debug)]
pub struct Details {
    /// For a failure, what to do.
    pub action: Option<String>,
    /// The code that confirms or contradicts the requirement, if the run was asked for it.
    pub code: Vec<Related>,
}

impl Verdict {
    pub fn action(&self) -> Option<&str> {
        self.details.as_ref()?.action.as_deref()
    }

    pub fn code(&self) -> &[Related] {
        self.details.as_ref().map_or(&[], |details| &details.code)
    }
}

/// The verdicts on one grounded requirement.
#[derive(Clone, Debug)]
pub struct Grounding {
    /// Positions in `Corpus::projects` and in that project's needs.
    pub project: usize,
    pub need: usize,
    pub verdict: NeedVerdict,
    /// Whether it gets a findings object.
    pub has_findings: bool,
    /// In axis order. Empty without a findings object, or when the run was not asked for evidence.
    pub verdicts: Vec<Verdict>,
    pub notes: Vec<String>,
    /// Absent unless the run was asked for the code behind the verdicts.
    pub examination: Option<Box<Examination>>,
}

impl Grounding {
    /// Empty unless the run was asked for the code behind the verdicts.
    pub fn claims(&self) -> &[JudgedClaim] {
        self.examination.as_ref().map_or(&[], |examination| &examination.claims)
    }
}

/// What was read in one need, and the code that it was compared with.
#[derive(Clone, Debug)]
pub struct Examination {
    pub claims: Vec<JudgedClaim>,
    /// What is cited, marked or named.
    pub roots: Vec<Symbol>,
    pub reached: Vec<Symbol>,
}
