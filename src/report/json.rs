//! The report as data: what `--format json` prints and the library returns.

use std::io::{self, Write};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

use super::findings::Findings;
use super::write_each;
use crate::config::settings::RULE_ID;
use crate::diagnostic::Note;
use crate::diagnostic::{self, Severity};
use crate::operations::check::{Checked, Summary};

const SCHEMA_VERSION: &str = "1.1";

/// All that one run of `check` found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: &'static str,
    /// The counts.
    pub summary: Summary,
    /// The faults, by file, position and rule.
    pub diagnostics: Vec<Diagnostic>,
    /// The findings objects, passing ones too. Suppressions and baselines do not change them.
    pub findings: Vec<Findings>,
    /// One for each need that is tied to code. Suppressions and baselines do not change them.
    pub verdicts: Vec<NeedVerdict>,
    /// What could not be verified, and why.
    pub notes: Vec<String>,
    /// The same notes, each with its count and its first position.
    pub note_details: Vec<NoteDetail>,
}

/// Something that was not checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NoteDetail {
    /// The text, as in `notes`.
    pub message: String,
    /// How many things were left unchecked for this cause.
    pub count: usize,
    /// The file of the first of them. Absent for a note on the whole run.
    pub file: Option<String>,
    /// Its line.
    pub line: Option<usize>,
}

impl NoteDetail {
    fn new(note: &Note) -> Self {
        let (file, line) = note.first.as_ref().map(|place| (place.path().to_owned(), place.line())).unzip();
        Self { message: note.message.clone(), count: note.count, file, line }
    }
}

/// What the code says to one need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NeedVerdict {
    /// The need's ID.
    pub need_id: String,
    /// `confirmed`, `contradicted`, or `unchecked` when none of its claims is either. That is no pass.
    #[schemars(extend("enum" = ["confirmed", "contradicted", "unchecked"]))]
    pub verdict: &'static str,
}

/// One fault at one place. Lines and columns count from 1, and columns are in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The ID of the rule that found it.
    #[schemars(pattern(RULE_ID))]
    pub rule: String,
    /// How much it matters.
    pub severity: Severity,
    /// Relative to the project root, with `/`.
    pub file: String,
    /// The line of the first character.
    pub line: usize,
    /// The column of the first character.
    pub column: usize,
    /// The line of the end.
    pub end_line: usize,
    /// The column after the last character.
    pub end_column: usize,
    /// The need that it lies in.
    pub need_id: Option<String>,
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub help: Option<String>,
    /// Other places that explain it, such as the code that contradicts a claim.
    pub related: Vec<Related>,
    /// Whether `--fix` can mend it.
    pub fixable: bool,
}

/// Another place that explains a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Related {
    /// Relative to the project root, with `/`.
    pub file: String,
    /// The line of the first character.
    pub line: usize,
    /// The column of the first character.
    pub column: usize,
    /// What stands there.
    pub message: String,
}

impl Report {
    pub(crate) fn new(checked: &Checked) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            summary: checked.summary.clone(),
            diagnostics: checked.diagnostics.par_iter().map(Diagnostic::new).collect(),
            findings: checked.with_findings().par_iter().map(|it| Findings::new(checked.need(it), it)).collect(),
            verdicts: verdicts(checked),
            notes: checked.notes.iter().map(|note| note.message.clone()).collect(),
            note_details: checked.notes.iter().map(NoteDetail::new).collect(),
        }
    }
}

fn verdicts(checked: &Checked) -> Vec<NeedVerdict> {
    let tied = checked.groundings.iter().map(|it| (checked.need(it), it.verdict)).filter(|(need, _)| need.is_tied());
    tied.map(|(need, verdict)| NeedVerdict { need_id: need.id.clone(), verdict: verdict.name() }).collect()
}

impl Diagnostic {
    fn new(diagnostic: &diagnostic::Diagnostic) -> Self {
        let (start, end) = (diagnostic.place.start(), diagnostic.place.end());
        Self {
            rule: diagnostic.rule.to_string(),
            severity: diagnostic.severity,
            file: diagnostic.place.path().to_owned(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            need_id: diagnostic.need_id.clone(),
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            related: diagnostic.related.iter().map(Related::new).collect(),
            fixable: diagnostic.fix.is_some(),
        }
    }
}

impl Related {
    fn new(related: &diagnostic::Related) -> Self {
        let (file, start) = (related.place.path().to_owned(), related.place.start());
        Self { file, line: start.line, column: start.column, message: related.message.clone() }
    }
}

/// Writes the bytes of an indented [`Report`] without ever holding one.
pub fn write(out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
    write!(out, "{{\n  \"schema_version\": \"{SCHEMA_VERSION}\",\n  \"summary\": ")?;
    write_indented(&mut *out, 1, &checked.summary)?;
    write_list(out, "diagnostics", &checked.diagnostics, Diagnostic::new)?;
    write_list(out, "findings", &checked.with_findings(), |it| Findings::new(checked.need(it), it))?;
    write_list(out, "verdicts", &verdicts(checked), NeedVerdict::clone)?;
    write_list(out, "notes", &checked.notes, |note| note.message.clone())?;
    write_list(out, "note_details", &checked.notes, NoteDetail::new)?;
    writeln!(out, "\n}}")
}

/// One more key of an object at the top level, with a list that is made as it is written.
pub(super) fn write_list<T: Sync, S: Serialize>(
    out: &mut dyn Write,
    key: &str,
    items: &[T],
    convert: impl Fn(&T) -> S + Sync,
) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    write_each(out, items, |out, index, item| {
        out.extend_from_slice(if index == 0 { b"\n    " } else { b",\n    " });
        write_indented(out, 2, &convert(item))
    })?;
    write!(out, "{}]", if items.is_empty() { "" } else { "\n  " })
}

pub(super) fn write_indented(out: impl Write, depth: usize, value: &impl Serialize) -> io::Result<()> {
    let mut formatter = PrettyFormatter::new();
    (0..depth).try_for_each(|_| formatter.begin_array(&mut io::sink()))?;
    Ok(value.serialize(&mut Serializer::with_formatter(out, formatter))?)
}
