//! Checks reStructuredText trees, and the requirements in them against the code that they cite.
//!
//! [`check`] does what `creqlint check` does, and returns what `--format json` prints.
//!
//! ```
//! let project = tempfile::tempdir()?;
//! std::fs::write(project.path().join("index.rst"), "Pump\n====\n\nIt moves water.\n")?;
//!
//! let mut options = creqlint::Options::default();
//! options.paths.push(project.path().into());
//! options.project_root = Some(project.path().into());
//! let report = creqlint::check(&options)?;
//!
//! for diagnostic in &report.diagnostics {
//!     println!("{}:{}: {}", diagnostic.file, diagnostic.line, diagnostic.message);
//! }
//! assert_eq!(report.summary.errors, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
#[doc(hidden)]
pub mod cli;
mod code;
mod config;
mod corpus;
mod diagnostic;
mod document;
mod engine;
mod error;
mod files;
mod fix;
mod graph;
mod myst;
mod needs;
mod operations;
mod refs;
mod report;
mod review;
mod rst;
mod rule;
mod text;
mod vocabulary;

use std::path::PathBuf;

pub use diagnostic::Severity;
pub use error::{Error, Mistake};
pub use operations::check::Summary;
pub use report::findings::{Axis, Findings, Overall, Passed};
pub use report::json::{Diagnostic, NeedVerdict, NoteDetail, Related, Report};
/// The entry points of the fuzz targets.
#[cfg(fuzzing)]
pub use {
    claims::wordings::fuzz::check as fuzz_phrase, myst::invariants::check as fuzz_myst, needs::fuzz_filter,
    rst::invariants::check as fuzz_rst,
};

/// What to check, and how. Each field is the flag of the same name, and wins over the project's configuration.
/// Relative paths start at the working directory.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The files and folders to report on. Empty means the working directory.
    pub paths: Vec<PathBuf>,
    /// The folder that reported paths and `:source_doc:` are relative to.
    pub project_root: Option<PathBuf>,
    /// A `creqlint.toml` or `pyproject.toml`.
    pub config: Option<PathBuf>,
    /// The folder of the tailoring files.
    pub tailoring: Option<PathBuf>,
    /// Rule IDs or families to run in place of the default rules. `ALL` is every rule.
    pub select: Option<Vec<String>>,
    /// Rule IDs or families to run as well.
    pub extend_select: Vec<String>,
    /// Rule IDs or families not to run.
    pub ignore: Vec<String>,
    /// Folders of more rule files.
    pub rules: Vec<PathBuf>,
    /// A baseline of findings not to report.
    pub baseline: Option<PathBuf>,
}

/// Lints the documents at [`Options::paths`] and grounds their requirements.
///
/// It prints nothing and writes no file. The work runs on the current rayon thread pool.
///
/// # Errors
///
/// When the check cannot run: a path is missing, there is no document, or the configuration or a rule is wrong.
/// Faults in the documents are in the report.
pub fn check(options: &Options) -> Result<Report, Error> {
    let Options { paths, project_root, config, tailoring, select, extend_select, ignore, rules, baseline } =
        options.clone();
    let request = operations::check::Request {
        load: corpus::LoadOptions { paths, project_root, config, tailoring, ..Default::default() },
        rules: rule::RuleOptions { select, extend_select, ignore, dirs: rules },
        evidence: engine::Evidence::Verdicts,
        baseline: baseline.map_or(operations::check::BaselineUse::Configured, operations::check::BaselineUse::Read),
        ..Default::default()
    };
    Ok(Report::new(&operations::check::run(&request)?))
}
