//! What `link` prints.

use std::io::{self, Write};

use super::printable;
use crate::operations::link::Linked;

pub fn write(out: &mut dyn Write, linked: &Linked) -> io::Result<()> {
    let Linked { need_id, option, place, added, skipped, .. } = linked;
    if !added.is_empty() {
        let line = format!("Added {} to :{option}: of {need_id} at {}.", added.join(", "), place.path_and_line());
        writeln!(out, "{}", printable(&line))?;
    }
    if !skipped.is_empty() {
        writeln!(out, "{}", printable(&format!(":{option}: of {need_id} already has {}.", skipped.join(", "))))?;
    }
    Ok(())
}
