//! `schema`: prints a JSON Schema.

use super::{Status, Terminal};
use crate::error::Error;
use crate::report::schema::{self, SchemaName};

#[derive(clap::Args)]
pub struct Args {
    name: SchemaName,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    terminal.json(&schema::of(args.name)?)?;
    Ok(Status::Clean)
}
