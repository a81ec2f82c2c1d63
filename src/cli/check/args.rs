//! The flags of `check`.

use std::path::{Path, PathBuf};

use crate::cli::input;
use crate::cli::project::ProjectArgs;
use crate::engine::Evidence;
use crate::error::Error;
use crate::operations::check::{BaselineUse, Request};
use crate::rule::RuleOptions;

const STANDARD_INPUT: &str = "-";
const UNNAMED_INPUT: &str = "stdin.rst";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub(super) what: InputArgs,
    /// Fail on warnings too
    #[arg(long, help_heading = None)]
    pub(super) strict: bool,
    /// Apply the safe fixes
    #[arg(long, help_heading = None, conflicts_with = "write_baseline")]
    pub(super) fix: bool,
    /// Print the safe fixes as a patch in place of the report, and change no file
    #[arg(long, help_heading = None, conflicts_with = "write_baseline")]
    pub(super) diff: bool,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Documents, folders, source files whose requirements to check, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The file that standard input stands for
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
    /// Report only what the changes since this git revision can have affected, with the evidence that they lost
    #[arg(long, value_name = "REF", conflicts_with = "write_baseline")]
    changed_since: Option<String>,
    /// Also report the claims that held at this git revision and no longer do, without narrowing the report
    #[arg(long, value_name = "REF", conflicts_with_all = ["write_baseline", "changed_since"])]
    evidence_since: Option<String>,
    /// Treat files that git does not track as absent
    #[arg(long)]
    tracked_only: bool,
    /// Do not read or write the cache of parsed code, which --tracked-only keeps in git's folder
    #[arg(long)]
    no_cache: bool,
    /// A JUnit XML file with test results; may be repeated
    #[arg(long, value_name = "FILE")]
    test_results: Vec<PathBuf>,

    /// Run only these rule IDs or families; ALL adds those that are off by default
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Rules")]
    select: Option<Vec<String>>,
    /// Run these rule IDs or families as well
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Rules")]
    extend_select: Vec<String>,
    /// Do not run these rule IDs or families
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Rules")]
    ignore: Vec<String>,
    /// A folder of your own rules
    #[arg(long, value_name = "DIR", help_heading = "Rules")]
    rules: Vec<PathBuf>,

    /// Report only the findings that are not in this baseline
    #[arg(long, value_name = "FILE", help_heading = "Baseline")]
    pub(super) baseline: Option<PathBuf>,
    /// Accept today's findings by recording them in this file
    #[arg(long, value_name = "FILE", help_heading = "Baseline")]
    pub(super) write_baseline: Option<PathBuf>,
    /// Do not use the configured baseline
    #[arg(long, help_heading = "Baseline", conflicts_with_all = ["baseline", "write_baseline"])]
    no_baseline: bool,

    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The form of the report
    #[arg(long, default_value = "human")]
    pub format: Format,
    /// Write the report to a file
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Show every finding in the human report, which otherwise folds repeats and counts all but a few of each rule
    #[arg(long)]
    pub show_all: bool,
    /// Count the findings by rule
    #[arg(long)]
    pub statistics: bool,
    /// Also write the findings of each grounded requirement to a file in this folder
    #[arg(long, value_name = "DIR")]
    pub findings_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Human,
    Concise,
    Json,
    Sarif,
    Github,
    Gitlab,
    Junit,
    Html,
}

impl OutputArgs {
    pub fn evidence(&self) -> Evidence {
        match self.format {
            Format::Html => Evidence::Code,
            format if format == Format::Json || self.findings_dir.is_some() => Evidence::Verdicts,
            _ => Evidence::None,
        }
    }
}

impl InputArgs {
    /// Reads standard input, if it is asked for, into the overlay.
    pub fn into_request(mut self) -> Result<Request<'static>, Error> {
        let mut overlay = Vec::new();
        if self.stdin_filename.is_some() || self.paths.iter().any(|path| path == Path::new(STANDARD_INPUT)) {
            if self.paths.iter().any(|path| path != Path::new(STANDARD_INPUT)) {
                return Err(Error::refused("standard input cannot be checked with other paths", "Give only `-`."));
            }
            let path = self.stdin_filename.unwrap_or_else(|| UNNAMED_INPUT.into());
            let text = input::standard_input()?;
            self.paths = vec![path.clone()];
            overlay.push((path, text));
        }
        let mut load = self.project.into_options(self.paths);
        (load.overlay, load.tracked_only) = (overlay, self.tracked_only);
        load.caches_facts = self.tracked_only && !self.no_cache;
        load.test_results = self.test_results;

        let baseline = match (self.write_baseline, self.baseline) {
            (Some(new), Some(old)) if !new.exists() => BaselineUse::Renew(old),
            (Some(path), _) => BaselineUse::Renew(path),
            (None, Some(path)) => BaselineUse::Read(path),
            (None, None) if self.no_baseline => BaselineUse::None,
            (None, None) => BaselineUse::Configured,
        };
        Ok(Request {
            load,
            rules: RuleOptions {
                select: self.select,
                ignore: self.ignore,
                extend_select: self.extend_select,
                dirs: self.rules,
            },
            baseline,
            changed_since: self.changed_since,
            evidence_since: self.evidence_since,
            ..Request::default()
        })
    }
}
