//! The one way in to git: which files it tracks, which a branch has changed, and what they held before.

use std::collections::BTreeSet;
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

/// The files in git's index, by their paths from `root`.
pub fn tracked_files(root: &Path) -> Result<BTreeSet<String>, Error> {
    let listed = run(root, &["ls-files", "-z", "--recurse-submodules"], "").map_err(|cause| {
        let reason = format!("git cannot list the tracked files of {}: {cause}", root.display());
        Error::refused(reason, "Run this inside a git repository.")
    })?;
    Ok(String::from_utf8_lossy(&listed).split_terminator('\0').map(str::to_owned).collect())
}

/// Compares the working tree, untracked files included, with the commit where it forked from `reference`.
pub fn changed_files(root: &Path, reference: &str) -> Result<Vec<ChangedFile>, Error> {
    let is_unborn = || reference == "HEAD" && commit(root, "HEAD").is_none();
    let base = match run(root, &["merge-base", "--end-of-options", reference, "HEAD"], "") {
        // Before the first commit, everything is new.
        Err(_) if is_unborn() => run(root, &["hash-object", "-t", "tree", "--stdin"], ""),
        base => base,
    };
    files_changed_from(root, String::from_utf8_lossy(&base.map_err(|error| refusal(reference, &error))?).trim())
}

/// The commit that is being merged, if one is.
pub fn merge_head(root: &Path) -> Option<String> {
    commit(root, "MERGE_HEAD")
}

fn commit(root: &Path, name: &str) -> Option<String> {
    Some(String::from_utf8(run(root, &["rev-parse", "--quiet", "--verify", name], "").ok()?).ok()?.trim().to_owned())
}

fn refusal(reference: &str, error: &io::Error) -> Error {
    Error::refused(
        format!("cannot tell what changed since {reference}: {error}"),
        "It takes git, and history back to where the branch forked. In CI, fetch all of it.",
    )
}

/// Compares the working tree, untracked files included, with one commit.
pub fn files_changed_from(root: &Path, base: &str) -> Result<Vec<ChangedFile>, Error> {
    let git = |arguments: &[&str], input| run(root, arguments, input).map_err(|error| refusal(base, &error));
    let text = |arguments: &[&str]| git(arguments, "").map(|bytes| String::from_utf8_lossy(&bytes).into_owned());

    let diff = text(&["diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", base, "--"])?;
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
