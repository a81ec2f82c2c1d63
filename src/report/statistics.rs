//! How often each rule fired.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use super::Theme;
use crate::diagnostic::{Diagnostic, Severity};
use crate::operations::check::Checked;

pub(super) struct RuleCount<'a> {
    pub rule: &'a str,
    pub severity: Severity,
    pub all: usize,
    fixable: usize,
}

/// The commonest first.
pub(super) fn tallies(checked: &Checked) -> Vec<RuleCount<'_>> {
    let mut tallies = BTreeMap::new();
    for Diagnostic { rule, severity, fix, .. } in &checked.diagnostics {
        let tally =
            tallies.entry((rule, severity)).or_insert(RuleCount { rule, severity: *severity, all: 0, fixable: 0 });
        tally.all += 1;
        tally.fixable += usize::from(fix.is_some());
    }
    let mut tallies = Vec::from_iter(tallies.into_values());
    tallies.sort_by_key(|tally| Reverse(tally.all));
    tallies
}

pub fn write(out: &mut dyn Write, checked: &Checked, theme: &Theme) -> io::Result<()> {
    let tallies = tallies(checked);
    let Some(digits) = tallies.first().map(|tally| tally.all.to_string().len()) else { return Ok(()) };
    for RuleCount { rule, severity, all, fixable } in tallies {
        write!(out, "{all:>digits$}  {}  {rule}", theme.paint(severity, format!("{:7}", severity.name())))?;
        match fixable {
            0 => writeln!(out)?,
            _ => writeln!(out, " {}", theme.dim(format!("({fixable} fixable)")))?,
        }
    }
    writeln!(out)
}
