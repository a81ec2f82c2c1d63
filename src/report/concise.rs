//! One line for each diagnostic, in the form that editors know from compilers.

use std::io::{self, Write};

use super::{Theme, printable, write_each};
use crate::operations::check::Checked;

pub fn write(out: &mut dyn Write, checked: &Checked, theme: &Theme) -> io::Result<()> {
    write_each(out, &checked.diagnostics, |out, _, diagnostic| {
        let (path, at) = (theme.path(diagnostic.place.path()), diagnostic.place.start());
        let severity = theme.paint(diagnostic.severity, diagnostic.severity.name());
        let (message, rule) = (printable(&diagnostic.message), &diagnostic.rule);
        // GitHub's runner would obey a line that starts with two colons.
        let lead = if format!("{path}:").trim_start().starts_with("::") { "./" } else { "" };
        writeln!(
            out,
            "{lead}{path}:{}:{}: {severity}: {message} {}",
            at.line,
            at.column,
            theme.dim(format_args!("[{rule}]"))
        )
    })
}
