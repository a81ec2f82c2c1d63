//! What `review` prints: what awaits review, and what was recorded or pruned.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::{Theme, changes, counted, printable};
use crate::diagnostic::Severity;
use crate::operations::review::{Desk, Recorded};
use crate::review::store::FOLDER;
use crate::review::{NeedPosition, ReviewState};

/// How many IDs a list names.
const MAX_LISTED: usize = 200;

pub fn write_awaiting(out: &mut dyn Write, desk: &Desk, theme: &Theme) -> io::Result<()> {
    let (reviews, settings) = (&desk.reviews, &desk.corpus.workspace.settings.review);
    let needs = desk.needs();
    let with_state = |state| Vec::from_iter(needs.iter().copied().filter(|need| reviews.state(*need) == state));
    let (outdated, mut unreviewed) = (with_state(ReviewState::Outdated), with_state(ReviewState::None));
    let mut shown = FxHashSet::default();
    for &position in &outdated {
        let need = desk.need(position);
        changes::write_heading(out, &need.id, &need.title, &need.place, theme)?;
        for change in reviews.changes(position) {
            // One change to a helper can outdate many needs, and is shown for the first.
            let is_new = shown.insert((&change.message, &change.texts));
            if is_new { changes::write(out, change, theme) } else { changes::write_message(out, change, theme) }?;
        }
        writeln!(out)?;
    }
    for damage in reviews.damage() {
        let line = format!("{}:{}: {}", theme.path(damage.place.path()), damage.place.line(), printable(&damage.cause));
        writeln!(out, "{}\n", theme.wrap("", &format!("{} {line}", theme.paint(Severity::Error, "error:"))))?;
    }
    let counts = format!(
        "{}: {} current, {} outdated, {} without a review.",
        counted(needs.len(), "need"),
        needs.len() - outdated.len() - unreviewed.len(),
        outdated.len(),
        unreviewed.len()
    );
    // Where the settings say which needs must have a review, the others await none.
    unreviewed.retain(|&position| {
        let need = desk.need(position);
        !settings.requires_any() || settings.demand_on(&need.type_name, need.value("status")).is_some()
    });
    write_ids(out, "Never reviewed: ", ids_of(desk, &unreviewed), theme)?;
    let orphans = Vec::from_iter(reviews.orphans.iter().filter_map(|it| Some(it.record.as_ref().ok()?.id.as_str())));
    write_ids(out, "Gone, but still recorded (`creqlint review --prune`): ", orphans, theme)?;
    let advice = match outdated.is_empty() && unreviewed.is_empty() {
        true => "Nothing awaits review.",
        false => "When you have read a need and its code, record that with `creqlint review ID`.",
    };
    writeln!(out, "{}", theme.wrap("", &format!("{counts} {advice}")))
}

pub fn write_recorded(out: &mut dyn Write, desk: &Desk, recorded: &Recorded, theme: &Theme) -> io::Result<()> {
    let had_changed = |need: &&NeedPosition| desk.reviews.state(**need) == ReviewState::Outdated;
    let renewed = Vec::from_iter(recorded.written.iter().filter(had_changed).copied());
    write_ids(out, "Read again after a change: ", ids_of(desk, &renewed), theme)?;
    let mut summary = format!("Recorded {} in {}.", counted(recorded.written.len(), "review"), theme.path(FOLDER));
    if recorded.current > 0 {
        let verb = if recorded.current == 1 { "was" } else { "were" };
        summary += &format!(" {} {verb} current already.", counted(recorded.current, "review"));
    }
    writeln!(out, "{}", theme.wrap("", &summary))
}

pub fn write_pruned(out: &mut dyn Write, ids: Vec<&str>, theme: &Theme) -> io::Result<()> {
    let count = ids.len();
    write_ids(out, "Gone: ", ids, theme)?;
    writeln!(out, "Pruned {}.", counted(count, "record"))
}

fn ids_of<'a>(desk: &'a Desk, needs: &[NeedPosition]) -> Vec<&'a str> {
    needs.iter().map(|&need| desk.need(need).id.as_str()).collect()
}

fn write_ids(out: &mut dyn Write, lead: &str, ids: Vec<&str>, theme: &Theme) -> io::Result<()> {
    let (listed, others) = ids.split_at(ids.len().min(MAX_LISTED));
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    let line = format!("{lead}{}{more}", printable(&listed.join(", ")));
    if ids.is_empty() { Ok(()) } else { writeln!(out, "{}\n", theme.wrap("", &line)) }
}
