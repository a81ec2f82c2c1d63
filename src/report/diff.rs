//! What `--fix` would change, as a patch.

use std::io::{self, Write};

use similar::TextDiff;

use super::{printable, write_each};
use crate::check::FixedFile;

/// Only exact bytes apply as a patch, so escapes in the text are neutralised only `for_terminal`.
pub fn write(out: &mut dyn Write, files: &[FixedFile], for_terminal: bool) -> io::Result<()> {
    write_each(out, files, |out, _, FixedFile { before, after, .. }| {
        let path = printable(&before.path);
        let diff = TextDiff::from_lines(&before.text, after);
        let patch = diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string();
        match for_terminal {
            true => patch.lines().try_for_each(|line| writeln!(out, "{}", printable(line))),
            false => out.write_all(patch.as_bytes()),
        }
    })
}
