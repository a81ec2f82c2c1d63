//! What `graph` prints.

pub mod picture;
pub mod yaml;

use std::io::{self, Write};

use super::{Theme, counted, human, printable};
use crate::operations::graph::{Soundness, Validation};

pub fn write_validation(out: &mut dyn Write, validation: &Validation, theme: &Theme) -> io::Result<()> {
    let path = printable(&validation.path);
    match &validation.outcome {
        Soundness::Sound { nodes, edges } => {
            writeln!(out, "{path} is sound and up to date: {}, {}.", counted(*nodes, "node"), counted(*edges, "edge"))
        }
        Soundness::Faulty { shown, count } => {
            for mistake in shown {
                human::write_mistake(out, mistake, theme)?;
                writeln!(out)?;
            }
            let cut = (*count > shown.len()).then(|| format!(", of which the first {} are shown", shown.len()));
            writeln!(out, "Found {} in {path}{}.", counted(*count, "fault"), cut.unwrap_or_default())?;
            writeln!(out, "Mend the documents if they are at fault, then write the file again with `creqlint graph`.")
        }
    }
}
