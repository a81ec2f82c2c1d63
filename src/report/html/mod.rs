//! One self-contained page for reviewers and auditors.
//!
//! The template draws the overview. The long lists travel as JSON, and the script draws a screenful at a time,
//! which keeps the page quick at any size.

mod coverage;
mod data;
mod excerpt;

use std::io::{self, Write};

use minijinja::{Environment, Value, context};

use super::statistics::tallies;
use super::{Theme, human, printable};
use crate::diagnostic::Outcome;
use crate::operations::check::{Checked, fails};
use data::Data;

const SCRIPT: &str = concat!(include_str!("draw.js"), include_str!("links.js"), include_str!("page.js"));

pub fn write(out: &mut dyn Write, checked: &Checked, strict: bool) -> io::Result<()> {
    let data = Data::new(checked);
    // Without `<`, no text can end the script element or open a comment in it.
    let json = serde_json::to_string(&data)?.replace('<', "\\u003c");

    let summary = &checked.summary;
    let rules = tallies(checked).into_iter().map(|tally| {
        let summary = checked.rule(tally.rule).map(|rule| rule.summary.as_str());
        context! { id => tally.rule, severity => tally.severity.name(), count => tally.all, summary }
    });
    let page = context! {
        project => printable(&checked.corpus.workspace.root.file_name().unwrap_or_default().to_string_lossy()).as_ref(),
        version => env!("CARGO_PKG_VERSION"),
        failed => checked.diagnostics.iter().any(|diagnostic| fails(diagnostic.severity, strict)),
        result => human::result(summary, &Theme::new(false, 0)),
        files => summary.files,
        needs => summary.needs,
        confirmed => summary.confirmed,
        contradicted => summary.contradicted,
        unchecked => summary.unchecked,
        untied => summary.needs.saturating_sub(summary.grounded),
        axes => Value::from_iter(data.axes.iter().enumerate().map(|(position, axis)| axis_row(checked, position, axis))),
        rules => Value::from_iter(rules),
        notes => Value::from_iter(checked.notes.iter().map(|note| printable(&note.message).into_owned())),
        style => Value::from_safe_string(include_str!("page.css").into()),
        script => Value::from_safe_string(SCRIPT.into()),
        data => Value::from_safe_string(json),
    };

    let mut environment = Environment::new();
    environment.add_filter("grouped", |count: u64| indicatif::HumanCount(count).to_string());
    let html = environment.render_named_str("page.html", include_str!("page.html"), page).map_err(io::Error::other)?;
    writeln!(out, "{html}")
}

fn axis_row(checked: &Checked, position: usize, axis: &data::AxisData) -> Value {
    let verdicts = || checked.groundings.iter().filter_map(|grounding| grounding.verdicts.get(position));
    let count = |outcome| verdicts().filter(|verdict| verdict.outcome == outcome).count();
    context! {
        name => axis.name,
        summary => axis.summary,
        pass => count(Outcome::Pass),
        fail => count(Outcome::Fail),
        skip => count(Outcome::Skip),
    }
}
