//! The files that a branch has changed, and what they held before.

use std::io::{self, BufRead, Seek, Write};
use std::path::Path;
use std::process::Command;

use crate::error::Error;

/// A changed, added or deleted file, by its path from `root`. A rename is a deletion and an addition.
pub struct ChangedFile {
    pub path: String,
    /// `None` when the file is new.
    pub before: Option<String>,
}

/// Compares the working tree, untracked files included, with the commit where it forked from `reference`.
pub fn changed_files(root: &Path, reference: &str) -> Result<Vec<ChangedFile>, Error> {
    let git = |arguments: &[&str], input| {
        run(root, arguments, input).map_err(|error| {
            Error::refused(
                format!("cannot tell what changed since {reference}: {error}"),
                "It takes git, and history back to where the branch forked. In CI, fetch all of it.",
            )
        })
    };
    let text = |arguments: &[&str]| git(arguments, "").map(|bytes| String::from_utf8_lossy(&bytes).into_owned());

    let base = text(&["merge-base", "--end-of-options", reference, "HEAD"])?;
    let diff = text(&["diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", base.trim(), "--"])?;
    let untracked = text(&["ls-files", "-z", "--others", "--exclude-standard"])?;

    // Each change is `:MODE MODE OLD NEW STATUS`, then its path.
    let fields: Vec<&str> = diff.split_terminator('\0').collect();
    let changes = || fields.chunks_exact(2).map(|pair| (pair[0].split(' ').nth(2).unwrap_or_default(), pair[1]));
    let old_objects: String = changes().flat_map(|(object, _)| [object, "\n"]).collect();
    let contents = git(&["cat-file", "--batch"], &old_objects)?;

    let mut contents = contents.as_slice();
    let tracked = changes().map(|(_, path)| ChangedFile { path: path.into(), before: next_object(&mut contents) });
    let new = |path: &str| ChangedFile { path: path.trim_end_matches('/').into(), before: None };
    Ok(tracked.chain(untracked.split_terminator('\0').map(new)).collect())
}

/// Reads one answer of `git cat-file --batch`: `OBJECT missing`, or `OBJECT TYPE SIZE` and the content.
fn next_object(answers: &mut &[u8]) -> Option<String> {
    let mut header = String::new();
    answers.read_line(&mut header).ok()?;
    let size: usize = header.split_whitespace().nth(2)?.parse().ok()?;
    let content = answers.split_off(..size + 1)?;
    Some(String::from_utf8_lossy(&content[..size]).into_owned())
}

fn run(folder: &Path, arguments: &[&str], input: &str) -> io::Result<Vec<u8>> {
    // Through a file, since a pipe would block once git's answers fill the other one.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let output = Command::new("git")
        .current_dir(folder)
        .args(["-c", "core.fsmonitor=false"])
        .args(arguments)
        .stdin(stdin)
        .output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(complaint.lines().next().unwrap_or("no common ancestor").trim_start_matches("fatal: ")))
}
