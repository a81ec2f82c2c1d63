//! The tree that every markup gives, and the directives and roles that Sphinx knows.

pub mod known;
mod scratch;
mod settle;
mod slip;
mod spelling;
mod tree;

use crate::files::ReadError;

pub use known::{directive_names, is_known_directive, is_known_role, role_names};
pub use slip::MarkdownSlip;
pub use spelling::{intended_directive, intended_role};
pub use tree::{MarkupFault, MarkupKind, Naming, Node, NodeId, NodeKind, Tree};

/// A source file of a Sphinx project, with everything that it includes.
#[derive(Debug)]
pub struct Document {
    pub docname: String,
    pub tree: Tree,
}

/// Why a directive that names a file brought in nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IncludeFault {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("it includes itself")]
    Cycle,
    #[error("it does not contain the text of :{0}:")]
    TextNotFound(&'static str),
}
