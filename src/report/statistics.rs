//! How often each rule fired.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use super::Look;
use crate::check::Checked;

#[derive(Clone, Copy, Default)]
struct Tally {
    all: usize,
    fixable: usize,
}

pub fn write(out: &mut dyn Write, checked: &Checked, look: &Look) -> io::Result<()> {
    let mut tallies = BTreeMap::<_, Tally>::new();
    for diagnostic in &checked.diagnostics {
        let tally = tallies.entry((&*diagnostic.rule, diagnostic.severity)).or_default();
        tally.all += 1;
        tally.fixable += usize::from(diagnostic.fix.is_some());
    }
    let mut tallies = Vec::from_iter(tallies);
    tallies.sort_by_key(|(_, tally)| Reverse(tally.all));

    let digits = tallies.first().map_or(0, |(_, tally)| tally.all.to_string().len());
    for &((rule, severity), tally) in &tallies {
        write!(out, "{:>digits$}  {}  {rule}", tally.all, look.paint(severity, format!("{:7}", severity.name())))?;
        match tally.fixable {
            0 => writeln!(out)?,
            fixable => writeln!(out, " {}", look.dim(format!("({fixable} fixable)")))?,
        }
    }
    if tallies.is_empty() { Ok(()) } else { writeln!(out) }
}
