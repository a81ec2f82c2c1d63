//! What `ids` prints for people.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{Theme, counted, printable};
use crate::engine::tally::Tally;
use crate::operations::ids::{Coverage, Inventory, Rejected};

pub fn write(out: &mut dyn Write, inventory: &Inventory, theme: &Theme) -> io::Result<()> {
    for (kind, ids) in &inventory.parsed_spec_ids {
        write_list(out, kind, ids, theme)?;
    }
    let held =
        inventory.rejected_requirement_refs.iter().flat_map(|(id, all)| all.iter().map(move |it| (Some(id), it)));
    let rejected: Vec<_> = held.chain(inventory.rejected_other_refs.iter().map(|it| (None, it))).collect();
    if !rejected.is_empty() {
        writeln!(out, "Rejected references ({})", rejected.len())?;
        for &(holder, it) in &rejected {
            let holder = holder.map(|id| format!(" in {id}")).unwrap_or_default();
            let nearest = it.nearest.map(|id| format!("; did you mean {id}?")).unwrap_or_default();
            let harmless = if it.fails { "" } else { ", which is no error" };
            let Rejected { file, line, column, reference, reason, detail, .. } = it;
            let entry = format!("{file}:{line}:{column}: {reference}{holder} is {reason}{harmless}: {detail}{nearest}");
            writeln!(out, "  {}", printable(&entry))?;
        }
        writeln!(out)?;
    }
    let Coverage { needs, linked, unlinked, trace } = &inventory.coverage;
    write_list(out, "Needs that nothing links to", unlinked, theme)?;
    match trace {
        Some(tallies) => write_tallies(out, tallies, theme)?,
        None => writeln!(out, "Set `sources` in creqlint.toml to see how much of the code is covered.")?,
    }
    let (ids, rejected) = (counted(*needs, "ID"), counted(rejected.len(), "rejected reference"));
    writeln!(out, "{ids}, {linked} of them linked to. {rejected}.")
}

fn write_list(out: &mut dyn Write, heading: &str, items: &[String], theme: &Theme) -> io::Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "{} ({})\n{}\n", printable(heading), items.len(), theme.wrap("  ", &printable(&items.join(", "))))
}

fn write_tallies(out: &mut dyn Write, tallies: &BTreeMap<String, Tally>, theme: &Theme) -> io::Result<()> {
    for Tally { summary, covered, total, uncovered, .. } in tallies.values().filter(|tally| tally.total > 0) {
        writeln!(out, "{}", theme.wrap(&format!("{covered} of {total}: "), &printable(summary)))?;
        for item in uncovered {
            let name = item.name.as_ref().map(|name| format!(":{}: {name}", item.line)).unwrap_or_default();
            writeln!(out, "  uncovered: {}{}", printable(&item.file), printable(&name))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
