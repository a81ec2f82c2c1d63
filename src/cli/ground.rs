//! `ground`: the findings object of one requirement.

use std::path::{Path, PathBuf};

use super::project::ProjectArgs;
use super::{Status, Terminal, input};
use crate::error::Error;
use crate::operations::ground::{self, GroundRequest, GroundTarget};
use crate::report::findings::{Findings, Overall};

#[derive(clap::Args)]
pub struct Args {
    /// A need's ID, an RST or Markdown file with one need, or - for a directive on standard input
    target: String,
    /// Check against this source in place of the need's :source_doc:
    #[arg(long, value_name = "PATH")]
    source_doc: Option<String>,
    /// Look the ID up in this needs.json, not in the documents
    #[arg(long, value_name = "FILE")]
    needs_json: Option<PathBuf>,
    /// A folder of your own rules; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let target = match &args.needs_json {
        _ if args.target == "-" => GroundTarget::Directive(input::standard_input()?),
        _ if is_path(&args.target) => GroundTarget::File(args.target),
        Some(path) => GroundTarget::Record { id: args.target, needs_json: input::file(path)? },
        None => GroundTarget::Id(args.target),
    };
    let load = args.project.into_options(Vec::new());
    let (corpus, grounding) =
        ground::run(&GroundRequest { load, target, source_doc: args.source_doc, rule_dirs: args.rules })?;
    let findings = Findings::new(grounding.need_in(&corpus), &grounding);
    terminal.json(&findings)?;
    Ok(Status::failing_if(findings.overall == Overall::Fail))
}

fn is_path(target: &str) -> bool {
    Path::new(target).is_file() || target.contains(['/', '\\']) || target.ends_with(".rst") || target.ends_with(".md")
}
