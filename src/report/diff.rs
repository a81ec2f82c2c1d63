//! What `--fix` would change, as a patch.

use std::io::{self, Write};

use similar::DiffableStr;
use similar::udiff::UnifiedHunkHeader;

use super::{printable, write_each};
use crate::operations::check::FixedFile;
use crate::text::Diff;

const LINES_OF_CONTEXT: usize = 3;

/// Only exact bytes apply as a patch, so escapes in the text are neutralised only `for_terminal`.
pub fn write(out: &mut dyn Write, files: &[FixedFile], for_terminal: bool) -> io::Result<()> {
    write_each(out, files, |out, _, file| {
        let path = printable(&file.path);
        if for_terminal {
            let patch = patch(&path, &file.before.text, &file.after);
            return patch.lines().try_for_each(|line| writeln!(out, "{}", printable(line)));
        }
        // Each byte passes as one character, so that a file in any encoding is compared as it is saved.
        let widen = |bytes: &[u8]| String::from_iter(bytes.iter().copied().map(char::from));
        let [before, after] = file.bytes().map(|bytes| widen(&bytes));
        out.extend(patch(&widen(path.as_bytes()), &before, &after).chars().map(|byte| byte as u8));
        Ok(())
    })
}

fn patch(path: &str, before: &str, after: &str) -> String {
    let [old, new] = [before, after].map(str::tokenize_lines);
    let (diff, mut hunks) = (Diff::new(&old, &new), String::new());
    for hunk in diff.hunks(LINES_OF_CONTEXT) {
        hunks += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for line in hunk.iter().flat_map(|edit| diff.changes(edit)) {
            let ending = if line.value().ends_with_newline() { "" } else { "\n\\ No newline at end of file\n" };
            hunks += &format!("{}{}{ending}", line.tag(), line.value());
        }
    }
    if hunks.is_empty() { hunks } else { format!("--- a/{path}\n+++ b/{path}\n{hunks}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_has_a_hunk_for_each_distant_change_and_marks_a_missing_line_end() {
        let before = "a \r\n1\n2\n3\n4\n5\n6\n7\nz";
        let expected = "--- a/x.rst\n+++ b/x.rst\n\
            @@ -1,4 +1,4 @@\n-a \r\n+a\r\n 1\n 2\n 3\n\
            @@ -6,4 +6,4 @@\n 5\n 6\n 7\n-z\n\\ No newline at end of file\n+z\n";
        assert_eq!(patch("x.rst", before, &(before.replace("a ", "a") + "\n")), expected);
        assert_eq!(patch("x.rst", before, before), "");
    }
}
