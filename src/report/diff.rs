//! What `--fix` would change, as a patch.

use std::io::{self, Write};

use similar::TextDiff;

use super::{printable, write_each};
use crate::operations::check::FixedFile;

/// Only exact bytes apply as a patch, so escapes in the text are neutralised only `for_terminal`.
pub fn write(out: &mut dyn Write, files: &[FixedFile], for_terminal: bool) -> io::Result<()> {
    write_each(out, files, |out, _, file| {
        let path = printable(&file.before.path);
        let [before, after] = [&file.before.text, &file.after].map(|text| file.byte_order_mark().to_owned() + text);
        let diff = TextDiff::from_lines(&before, &after);
        let patch = diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string();
        match for_terminal {
            true => patch.lines().try_for_each(|line| writeln!(out, "{}", printable(line))),
            false => out.write_all(patch.as_bytes()),
        }
    })
}
