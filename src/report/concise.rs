//! One line for each diagnostic, in the form that editors know from compilers.

use std::io::{self, Write};

use super::{Look, printable, write_each};
use crate::check::Checked;

pub fn write(out: &mut dyn Write, checked: &Checked, look: &Look) -> io::Result<()> {
    write_each(out, &checked.diagnostics, |out, _, diagnostic| {
        let (path, at) = (look.path(diagnostic.place.path()), diagnostic.place.start());
        let severity = look.paint(diagnostic.severity, diagnostic.severity.name());
        let (message, rule) = (printable(&diagnostic.message), &diagnostic.rule);
        writeln!(out, "{path}:{}:{}: {severity}: {message} {}", at.line, at.column, look.dim(format_args!("[{rule}]")))
    })
}
