//! The traceability matrix, for a spreadsheet, for a page and for programs.

use std::borrow::Cow;
use std::io::{self, Write};

use schemars::JsonSchema;
use serde::Serialize;

use super::{markdown, printable};
use crate::claims::NeedVerdict;
use crate::needs::{NeedTest, TestResult, Verified};
use crate::operations::matrix::{Matrix, MatrixRow};
use crate::review::ReviewState;
use crate::text::{counted, one_line};

const SCHEMA_VERSION: &str = "1.0";

const COLUMNS: [&str; 12] = [
    "id",
    "title",
    "type",
    "status",
    "location",
    "parents",
    "code",
    "tests",
    "test_result",
    "verified",
    "grounding",
    "review",
];

/// Excel cuts a cell at 32,767 characters, and spills the rest into the next row.
const MAX_CELL_BYTES: usize = 32_000;

/// The traceability matrix.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MatrixReport {
    /// The version of this format.
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: &'static str,
    /// The commit that is checked out. Absent outside git.
    commit: Option<String>,
    /// Whether tracked files differ from that commit.
    has_uncommitted_changes: bool,
    needs: Vec<NeedTrace>,
    /// What could not be read or joined.
    notes: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NeedTrace {
    id: String,
    title: String,
    #[serde(rename = "type")]
    type_name: String,
    status: Option<String>,
    file: String,
    line: usize,
    /// The need that it is nested in, and those that it links to other than for its tests and its code.
    parents: Vec<String>,
    /// Those of the parents that no need has as its ID.
    dead_parents: Vec<String>,
    /// What implements it: `path`, `path::name` or the ID of a need.
    code: Vec<String>,
    tests: Vec<TestEntry>,
    /// One of `failed`, `passed`, `not run` and `skipped`: the first that any of its tests has. Absent without a test.
    test_result: Option<&'static str>,
    #[schemars(extend("enum" = Verified::NAMES))]
    verified: &'static str,
    #[schemars(extend("enum" = NeedVerdict::NAMES))]
    grounding: &'static str,
    #[schemars(extend("enum" = ReviewState::NAMES))]
    review: &'static str,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TestEntry {
    name: String,
    file: String,
    line: usize,
    #[schemars(extend("enum" = TestResult::NAMES))]
    result: &'static str,
    /// Whether it says that it verifies only a part of the need.
    partial: bool,
    /// How many cases of it the results hold.
    cases: usize,
    /// Why it failed or was skipped, if the results say.
    message: Option<String>,
}

impl MatrixReport {
    pub fn new(matrix: &Matrix) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            commit: matrix.checkout.as_ref().map(|it| it.commit.clone()),
            has_uncommitted_changes: matrix.checkout.as_ref().is_some_and(|it| it.has_changes),
            needs: matrix.rows.iter().map(|row| NeedTrace::new(matrix, row)).collect(),
            notes: matrix.notes.iter().map(|note| note.message.clone()).collect(),
        }
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let dirty = if self.has_uncommitted_changes { "-dirty" } else { "" };
        let commit = self.commit.as_ref().map(|commit| format!("{commit}{dirty}")).unwrap_or_default();
        let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        table.write_record(COLUMNS.iter().chain(&["commit"]))?;
        for need in &self.needs {
            let cells = need.cells().map(|items| spreadsheet_text(&items.join("; ")));
            table.write_record(cells.iter().chain([&commit]))?;
        }
        let bytes = table.into_inner().map_err(|error| error.into_error())?;
        // Excel takes a file for UTF-8 only by this mark. Some programs stumble over it, so ASCII goes without.
        if !bytes.is_ascii() {
            write!(out, "\u{feff}")?;
        }
        out.write_all(&bytes)
    }

    pub fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let changes = if self.has_uncommitted_changes { ", with uncommitted changes" } else { "" };
        let commit = self.commit.as_ref().map(|commit| format!(" at commit `{commit}`{changes}")).unwrap_or_default();
        writeln!(out, "# Traceability matrix\n\n{}{commit}.\n", counted(self.needs.len(), "need"))?;
        writeln!(out, "| {} |\n|{}", COLUMNS.join(" | "), "---|".repeat(COLUMNS.len()))?;
        for need in &self.needs {
            let cell = |items: Vec<Cow<str>>| Vec::from_iter(items.iter().map(|it| markdown::inline(it))).join("<br>");
            writeln!(out, "| {} |", need.cells().map(cell).join(" | "))?;
        }
        markdown::section(out, "Notes", &self.notes, |note, out| writeln!(out, "\n{}", markdown::inline(note)))
    }
}

impl NeedTrace {
    fn new(matrix: &Matrix, row: &MatrixRow) -> Self {
        let need = row.need_in(&matrix.corpus);
        let is_dead = |id: &&String| need.links.iter().any(|link| link.is_rejected() && link.name() == *id);
        Self {
            id: need.id.clone(),
            title: need.title.clone(),
            type_name: need.type_name.clone(),
            status: need.value("status").map(str::to_owned),
            file: need.place.path().to_owned(),
            line: need.place.line(),
            parents: row.parents.clone(),
            dead_parents: row.parents.iter().filter(is_dead).cloned().collect(),
            code: row.code.clone(),
            tests: need.tests.iter().map(TestEntry::new).collect(),
            test_result: need.test_result().map(TestResult::name),
            verified: need.verified().name(),
            grounding: row.grounding.name(),
            review: row.review.name(),
        }
    }

    /// The items of each of the [`COLUMNS`].
    fn cells(&self) -> [Vec<Cow<'_, str>>; COLUMNS.len()] {
        let one = |text| vec![Cow::Borrowed(text)];
        let parent = |id: &String| {
            if self.dead_parents.contains(id) { format!("{id} (no such need)") } else { id.clone() }.into()
        };
        [
            one(self.id.as_str()),
            one(&self.title),
            one(&self.type_name),
            one(self.status.as_deref().unwrap_or_default()),
            vec![format!("{}:{}", self.file, self.line).into()],
            self.parents.iter().map(parent).collect(),
            self.code.iter().map(Cow::from).collect(),
            self.tests.iter().map(|test| test.described().into()).collect(),
            one(self.test_result.unwrap_or_default()),
            one(self.verified),
            one(self.grounding),
            one(self.review),
        ]
    }
}

impl TestEntry {
    fn new(test: &NeedTest) -> Self {
        Self {
            name: test.name.clone(),
            file: test.place.path().to_owned(),
            line: test.place.line(),
            result: test.result.name(),
            partial: test.is_partial,
            cases: test.cases.len(),
            message: test.deciding_case().and_then(|case| case.message.clone()),
        }
    }

    fn described(&self) -> String {
        format!("{} ({}{})", self.name, self.result, if self.partial { ", partially" } else { "" })
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe leads it.
fn spreadsheet_text(text: &str) -> String {
    let text = printable(&one_line(text)).into_owned();
    let lead = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let rest = if text.len() > MAX_CELL_BYTES { " ... (the JSON format has the rest)" } else { "" };
    format!("{lead}{}{rest}", &text[..text.floor_char_boundary(MAX_CELL_BYTES)])
}
