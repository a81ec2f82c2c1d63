//! The three ways to tell the user something.
//!
//! - A [`Fault`] is what Rust found wrong while it loaded the project. A rule picks it up by its kind, and words it.
//! - A [`Diagnostic`] is what a rule reports. Only rules make them.
//! - A [`Note`] says what was not checked. It fails no run.

mod fault;
mod note;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::{Place, Span};

pub use fault::{Fault, Problem, ProblemKind};
pub use note::Note;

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

/// What a rule decided about an item or a whole subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Pass,
    Fail,
    Skip,
}
