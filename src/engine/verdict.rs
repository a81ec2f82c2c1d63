//! What the engine decided about each requirement that is compared with code.

use std::sync::Arc;

use crate::claims::{Examination, JudgedClaim, NeedVerdict};
use crate::corpus::Corpus;
use crate::diagnostic::{Note, Outcome, Related};
use crate::needs::Need;

/// One axis of one grounded requirement.
#[derive(Clone, Debug)]
pub struct AxisVerdict {
    /// The rule's name without its family.
    pub axis: Arc<str>,
    pub outcome: Outcome,
    pub score: Option<u8>,
    /// The evidence or, for a skip, the reason. May be empty.
    pub message: Box<str>,
    /// Boxed, because a large tree has a million verdicts and few of them have any.
    pub details: Option<Box<AxisDetails>>,
}

#[derive(Clone, Debug)]
pub struct AxisDetails {
    /// For a failure, what to do.
    pub action: Option<String>,
    /// The code that confirms or contradicts the requirement, if the run was asked for it.
    pub code: Vec<Related>,
}

impl AxisVerdict {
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
    pub verdicts: Vec<AxisVerdict>,
    pub notes: Vec<Note>,
    /// Absent unless the run was asked for the code behind the verdicts.
    pub examination: Option<Box<Examination>>,
}

impl Grounding {
    pub fn need_in<'a>(&self, corpus: &'a Corpus) -> &'a Need {
        &corpus.projects[self.project].needs.local[self.need]
    }

    /// Empty unless the run was asked for the code behind the verdicts.
    pub fn claims(&self) -> &[JudgedClaim] {
        self.examination.as_ref().map_or(&[], |examination| &examination.claims)
    }
}
