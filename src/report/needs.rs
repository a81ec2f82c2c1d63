//! What `needs --compare` prints.

use std::io::{self, Write};

use super::{counted, printable};
use crate::operations::needs::Comparison;
use crate::text::Place;

pub fn write_differences(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    for difference in &comparison.differences {
        let at = difference.place.as_ref().map_or(comparison.path.clone(), Place::path_and_line);
        writeln!(out, "{}", printable(&format!("{at}: {difference}")))?;
    }
    comparison.stale.iter().try_for_each(|entry| writeln!(out, "{}", printable(&entry.to_string())))
}

pub fn write_summary(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    let (compared, left) = (counted(comparison.compared, "need"), counted(comparison.differences.len(), "difference"));
    match comparison.accepted {
        0 => writeln!(out, "Compared {compared}: {left}."),
        accepted => writeln!(out, "Compared {compared}: {left}, and {accepted} accepted."),
    }
}
