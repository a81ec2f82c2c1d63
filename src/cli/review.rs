//! `review`: record that needs and their code were read, or list what awaits that.

use std::path::PathBuf;

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::error::Error;
use crate::operations::review::{Desk, NeedsToReview};
use crate::report::review;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subjects").args(["ids", "all"]))]
pub struct Args {
    /// The needs that you have read. With none, list what awaits review and write nothing
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Record every need
    #[arg(long)]
    all: bool,
    /// Why the needs hold, or what you checked; it is kept in each record
    #[arg(long, value_name = "TEXT", requires = "subjects")]
    reason: Option<String>,
    /// Delete the records whose need is gone
    #[arg(long)]
    prune: bool,
    /// A folder of your own rules and wordings; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let (desk, theme) = (Desk::open(&args.project.into_options(Vec::new()))?, &terminal.stdout_theme());
    terminal.notes(desk.corpus.caveats());
    if args.prune {
        let ids = desk.prune()?;
        terminal.write(|out| review::write_pruned(out, ids, theme))?;
    }
    if args.all || !args.ids.is_empty() {
        let subjects = if args.all { NeedsToReview::All } else { NeedsToReview::Ids(&args.ids) };
        let mut recorded = desk.record(subjects, args.reason.as_deref(), args.rules)?;
        terminal.write(|out| review::write_recorded(out, &desk, &recorded, theme))?;
        let last = recorded.failures.pop();
        recorded.failures.iter().for_each(|failure| terminal.error(failure));
        return last.map_or(Ok(Status::Clean), Err);
    }
    if !args.prune {
        terminal.write(|out| review::write_awaiting(out, &desk, theme))?;
    }
    Ok(Status::failing_if(!args.prune && desk.reviews.damage().next().is_some()))
}
