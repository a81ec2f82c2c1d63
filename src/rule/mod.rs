//! Rule files: their syntax, validation and compilation.

mod compile;
mod entry;
pub mod example;
mod fixed_text;
mod library;
mod parameters;
pub mod pattern;
pub mod program;
mod selection;
mod set;
mod shared;
mod shorthand;
pub mod sieve;
mod slots;
pub mod syntax;

use std::path::PathBuf;

pub use crate::config::embedded::Examples;
pub use compile::{Watched, Watching};
pub use library::Library;
pub use selection::{family, selects};
pub use set::{Compilation, Rule, RuleSet};

/// The family of the rules that compare requirements with code.
pub const GROUNDING: &str = "grounding";

/// The family of the rules that compare needs with their reviews.
pub const REVIEW: &str = "review";

/// The flags that choose rules. They win over the configuration.
#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    pub select: Option<Vec<String>>,
    pub extend_select: Vec<String>,
    pub ignore: Vec<String>,
    pub dirs: Vec<PathBuf>,
}
