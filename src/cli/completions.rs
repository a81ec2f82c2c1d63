use super::{Status, Terminal};
use crate::error::Error;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _terminal: &Terminal) -> Result<Status, Error> {
    Err(Error::refused("`completions` is not built yet", "Use another command."))
}
