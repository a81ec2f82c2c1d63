//! GitHub Actions workflow commands, which show as annotations on a pull request.

use std::io::{self, Write};

use super::repository::RepositoryPaths;
use super::{explanation, printable, write_each};
use crate::diagnostic::Severity;
use crate::operations::check::Checked;

pub fn write(out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
    let repository = RepositoryPaths::of(checked);
    write_each(out, &checked.diagnostics, |out, _, diagnostic| {
        let command = match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "notice",
        };
        let (path, start, end) =
            (&repository.path(diagnostic.place.path()), diagnostic.place.start(), diagnostic.place.end());
        write!(out, "::{command} file={},line={},endLine={}", property(path), start.line, end.line)?;
        // GitHub takes columns only for an annotation within one line.
        if start.line == end.line {
            write!(out, ",col={},endColumn={}", start.column, end.column)?;
        }
        let title = match &diagnostic.need_id {
            Some(id) => format!("{} ({id})", diagnostic.rule),
            None => diagnostic.rule.to_string(),
        };
        // The log shows nothing but the message, so it repeats the place.
        let message = format!("{}:{}:{}: {}", printable(path), start.line, start.column, explanation(diagnostic));
        writeln!(out, ",title={}::{}", property(&title), data(&message))
    })
}

fn data(text: &str) -> String {
    let lines = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    printable(&lines).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
