//! What `impact` prints.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Theme, changes, counted, markdown};
use crate::operations::impact::{Impact, TouchedNeed};
use crate::review::{Change, ChangeKind};

const SCHEMA_VERSION: &str = "1.0";

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_MARKDOWN_BYTES: usize = 60_000;
/// How many of a need's reasons are shown to people. The JSON has them all.
const MAX_REASONS: usize = 8;

/// Each heading with the kinds that it stands for. A need stands under the first that fits one of its reasons.
const SECTIONS: [(&str, &[ChangeKind]); 6] = [
    ("added", &[ChangeKind::Added]),
    ("removed", &[ChangeKind::Removed]),
    ("reworded", &[ChangeKind::Text]),
    ("with changed options", &[ChangeKind::Option]),
    ("with changed code or tests", &[ChangeKind::Code, ChangeKind::Test]),
    ("linked to those", &[ChangeKind::Link]),
];

/// The needs that a change touches.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImpactReport<'a> {
    /// The version of this format.
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: &'static str,
    /// The ID of the earlier commit.
    from: &'a str,
    /// The ID of the later one. Absent for the working tree.
    to: Option<&'a str>,
    needs: Vec<NeedImpact<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NeedImpact<'a> {
    id: &'a str,
    title: &'a str,
    /// For a removed need, where it was.
    file: &'a str,
    line: usize,
    reasons: Vec<ReasonEntry<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReasonEntry<'a> {
    /// `link` says that a need which it links to was touched.
    #[schemars(extend("enum" = ChangeKind::NAMES))]
    kind: &'static str,
    message: &'a str,
    /// For a changed title, body or long option, the whole text with one paragraph a line.
    before: Option<&'a str>,
    after: Option<&'a str>,
}

impl<'a> ImpactReport<'a> {
    pub fn new(impact: &'a Impact) -> Self {
        let reason = |change: &'a Change| {
            let texts = change.texts.as_ref().filter(|_| !changes::is_code(change));
            let (before, after) = texts.map(|(before, after)| (before.as_str(), after.as_str())).unzip();
            ReasonEntry { kind: change.kind.name(), message: &change.message, before, after }
        };
        let need = |need: &'a TouchedNeed| NeedImpact {
            id: &need.id,
            title: &need.title,
            file: need.place.path(),
            line: need.place.line(),
            reasons: need.reasons.iter().map(reason).collect(),
        };
        let needs = impact.needs.iter().map(need).collect();
        Self { schema_version: SCHEMA_VERSION, from: &impact.from, to: impact.to.as_deref(), needs }
    }
}

pub fn write_human(out: &mut dyn Write, impact: &Impact, theme: &Theme) -> io::Result<()> {
    for need in sections(impact).flat_map(|(_, needs)| needs) {
        changes::write_heading(out, &need.id, &need.title, &need.place, theme)?;
        let (shown, more) = shown_reasons(need);
        for reason in shown {
            let write = if changes::is_code(reason) { changes::write_message } else { changes::write };
            write(out, reason, theme)?;
        }
        more.iter().try_for_each(|more| writeln!(out, "  {}", theme.dim(more)))?;
        writeln!(out)?;
    }
    writeln!(out, "{}", theme.wrap("", &summary(impact)))
}

pub fn write_markdown(out: &mut dyn Write, impact: &Impact) -> io::Result<()> {
    let mut text = format!("## Impact on requirements\n\n{}\n", summary(impact));
    let mut left_out = 0;
    for (heading, needs) in sections(impact) {
        text += &format!("\n### {} {heading}\n\n", counted(needs.len(), "need"));
        for entry in needs.into_iter().map(markdown_entry) {
            if text.len() + entry.len() <= MAX_MARKDOWN_BYTES { text += &entry } else { left_out += 1 }
        }
    }
    if left_out > 0 {
        text += &format!("\n{} did not fit. `creqlint impact` lists them all.\n", counted(left_out, "more need"));
    }
    out.write_all(text.as_bytes())
}

fn markdown_entry(need: &TouchedNeed) -> String {
    let [id, title, place] = [&need.id, &need.title, &need.place.path_and_line()].map(|text| markdown::inline(text));
    let (shown, more) = shown_reasons(need);
    // The heading says that a need was added or removed.
    let reasons = shown.iter().filter(|it| !matches!(it.kind, ChangeKind::Added | ChangeKind::Removed));
    let lines = reasons.map(changes::as_markdown).chain(more).map(|line| format!("  - {line}\n"));
    format!("- **{id}** {title} ({place})\n{}", String::from_iter(lines))
}

fn shown_reasons(need: &TouchedNeed) -> (&[Change], Option<String>) {
    let (shown, others) = need.reasons.split_at(need.reasons.len().min(MAX_REASONS));
    (shown, (!others.is_empty()).then(|| format!("and {}", counted(others.len(), "more reason"))))
}

/// Those that are not empty.
fn sections(impact: &Impact) -> impl Iterator<Item = (&'static str, Vec<&TouchedNeed>)> {
    let section_of = |need: &TouchedNeed| {
        SECTIONS.iter().find(|(_, kinds)| need.reasons.iter().any(|it| kinds.contains(&it.kind))).map(|it| it.0)
    };
    let section =
        move |heading| (heading, Vec::from_iter(impact.needs.iter().filter(|it| section_of(it) == Some(heading))));
    SECTIONS.iter().map(move |(heading, _)| section(*heading)).filter(|(_, needs)| !needs.is_empty())
}

fn summary(impact: &Impact) -> String {
    let short = |commit: &str| commit.chars().take(10).collect::<String>();
    let range = format!(
        "From {} to {}",
        short(&impact.from),
        impact.to.as_deref().map_or("the working tree".to_owned(), short)
    );
    let counts = Vec::from_iter(sections(impact).map(|(heading, needs)| format!("{} {heading}", needs.len())));
    match impact.needs.len() {
        0 => format!("{range}, no need is touched."),
        1 => format!("{range}, 1 need is touched: {}.", counts.join(", ")),
        count => format!("{range}, {} are touched: {}.", counted(count, "need"), counts.join(", ")),
    }
}
