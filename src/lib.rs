//! Checks reStructuredText trees, and the requirements in them against the code that they cite.

mod check;
#[doc(hidden)]
pub mod cli;
mod config;
mod corpus;
mod diagnostic;
mod engine;
mod error;
mod graph;
mod model;
mod needs;
mod report;
mod rst;
mod rule;
mod source;
mod text;

pub use diagnostic::Severity;
pub use error::{Error, Mistake};
