//! The one way in to git: its commits, what its index holds, and how a commit differs from the disk.

mod difference;
mod index;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::Error;

pub use difference::CommitDifference;
pub use index::GitIndex;

/// What a hook inherits. With these, git takes the folder that it runs in for the top of the working tree.
const LOCATING_VARIABLES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX"];

/// The top of the working tree that holds a folder.
pub fn top(folder: &Path) -> Option<PathBuf> {
    let ask =
        || text(folder, &["rev-parse", "--show-toplevel"]).ok().map(|top| super::paths::resolve(top.trim().as_ref()));
    marked_top(folder).map(Path::to_owned).or_else(|| std::env::var_os("GIT_DIR").and_then(|_| ask()))
}

fn marked_top(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}

/// Whether a folder is one that `git worktree add` made. A submodule has a `.git` file too, but shares no repository.
pub fn is_linked_worktree(folder: &Path) -> bool {
    repository_elsewhere(folder).is_some_and(|it| it.parent().is_some_and(|holder| holder.ends_with("worktrees")))
}

/// Whether the checkout around a folder has submodules or is sparse. It spares other projects a call of git.
pub fn may_be_partial(folder: &Path) -> bool {
    marked_top(folder).is_some_and(|top| top.join(".gitmodules").exists())
        || own_folder(folder).is_some_and(|own| own.join("info").join("sparse-checkout").exists())
}

/// Where git keeps its data on the working tree around a folder.
pub fn own_folder(folder: &Path) -> Option<PathBuf> {
    marked_top(folder).map(|top| repository_elsewhere(top).unwrap_or_else(|| top.join(".git")))
}

/// Where a `.git` file points.
fn repository_elsewhere(folder: &Path) -> Option<PathBuf> {
    let pointer = Some(folder.join(".git")).filter(|pointer| pointer.is_file())?;
    Some(folder.join(std::fs::read_to_string(pointer).ok()?.strip_prefix("gitdir:")?.trim()))
}

/// The commit that a revision names.
pub fn commit_named(root: &Path, reference: &str) -> Result<String, Error> {
    require_repository(root, reference)?;
    commit(root, reference).map_err(|error| refusal(reference, &error))
}

/// The commit where two revisions forked.
pub fn merge_base(root: &Path, reference: &str, other: &str) -> Result<String, Error> {
    let (first, second) = (commit_named(root, reference)?, commit_named(root, other)?);
    Ok(text(root, &["merge-base", &first, &second]).map_err(|error| refusal(reference, &error))?.trim().to_owned())
}

/// The commit where `HEAD` forked from `reference`. Before the first commit it is the empty tree: everything is new.
pub fn fork_point(root: &Path, reference: &str) -> Result<String, Error> {
    require_repository(root, reference)?;
    if reference != "HEAD" {
        return merge_base(root, reference, "HEAD");
    }
    if let Ok(head) = commit(root, "HEAD") {
        return Ok(head);
    }
    let empty = text(root, &["hash-object", "-t", "tree", "--stdin"]).map_err(|error| refusal(reference, &error))?;
    Ok(empty.trim().to_owned())
}

/// What is checked out.
pub struct Checkout {
    pub commit: String,
    /// Whether tracked files differ from the commit.
    pub has_changes: bool,
}

/// `None` outside git, and before the first commit.
pub fn checkout(root: &Path) -> Option<Checkout> {
    let commit = commit(root, "HEAD").ok()?;
    let changes = text(root, &["--no-optional-locks", "status", "--porcelain", "--untracked-files=no", "--", "."]);
    Some(Checkout { commit, has_changes: !changes.is_ok_and(|listed| listed.is_empty()) })
}

/// The commit that is being merged, if one is.
pub fn merge_head(root: &Path) -> Option<String> {
    // Most commits are no merge, and git need not be started to tell.
    let may_be_merging = own_folder(root).is_none_or(|own| own.join("MERGE_HEAD").exists());
    may_be_merging.then(|| commit(root, "MERGE_HEAD").ok())?
}

/// The texts that git has under these names, such as an ID or `HEAD:./path`. Outside a repository it has none.
pub fn texts_of(root: &Path, names: BTreeSet<String>) -> BTreeMap<String, String> {
    let names = Vec::from_iter(names.into_iter().filter(|name| !name.is_empty() && !name.contains(['\n', '\r'])));
    let read = || {
        let mut answers = BufReader::new(spooled(root, &["cat-file", "--batch"], &(names.join("\n") + "\n"))?);
        let mut texts = BTreeMap::new();
        for name in &names {
            // An answer is `NAME missing`, or `OBJECT TYPE SIZE`, the content and a line end.
            let mut header = String::new();
            answers.read_line(&mut header)?;
            let Some(size) = header.split_whitespace().last().and_then(|it| it.parse::<usize>().ok()) else { continue };
            let mut content = vec![0; size + 1];
            answers.read_exact(&mut content)?;
            texts.insert(name.clone(), String::from_utf8_lossy(&content[..size]).into_owned());
        }
        io::Result::Ok(texts)
    };
    if names.is_empty() || !root.is_absolute() { BTreeMap::new() } else { read().unwrap_or_default() }
}

fn commit(root: &Path, name: &str) -> io::Result<String> {
    // In two steps, since a suffix would become part of a name such as `:/fix`.
    let verify = |name: &str| match text(root, &["rev-parse", "--verify", "--end-of-options", name]) {
        Ok(object) => Ok(object.trim().to_owned()),
        Err(error) if error.to_string().contains("single revision") => {
            Err(io::Error::other("git knows no such commit"))
        }
        Err(error) => Err(error),
    };
    let object = if name == "HEAD" { name.to_owned() } else { verify(name)? };
    verify(&format!("{object}^{{commit}}"))
}

fn require_repository(root: &Path, reference: &str) -> Result<PathBuf, Error> {
    top(root).ok_or_else(|| {
        Error::refused(
            format!("cannot tell what changed since {reference}: {} is not in a git repository", root.display()),
            "The earlier state of a project comes from git. Run this in a clone, or compare with no revision.",
        )
    })
}

fn refusal(reference: &str, error: &io::Error) -> Error {
    Error::refused(
        format!("cannot tell what changed since {reference}: {error}"),
        "It takes git, and history back to where the branch forked. In CI, fetch all of it.",
    )
}

fn text(folder: &Path, arguments: &[&str]) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&run(folder, arguments, "", Stdio::piped())?).into_owned())
}

/// For an answer that may not fit in memory. The file is deleted when it is dropped.
fn spooled(folder: &Path, arguments: &[&str], input: &str) -> io::Result<File> {
    let mut answer = tempfile::tempfile()?;
    run(folder, arguments, input, answer.try_clone()?.into())?;
    answer.rewind()?;
    Ok(answer)
}

fn run(folder: &Path, arguments: &[&str], input: &str, stdout: Stdio) -> io::Result<Vec<u8>> {
    // Through a file, since a pipe would block once git's answers fill the other one.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let output = command_in(folder).args(arguments).stdin(stdin).stdout(stdout).output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(complaint.lines().next().unwrap_or("no common ancestor").trim_start_matches("fatal: ")))
}

fn command_in(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).args(["--no-optional-locks", "-c", "core.fsmonitor=false"]);
    if let Some(top) = marked_top(folder) {
        for name in LOCATING_VARIABLES {
            git.env_remove(name);
        }
        // The index of a hook holds what is being committed, but only for the repository that the hook runs in.
        if marked_top(&super::paths::resolve(Path::new("."))) != Some(top) {
            git.env_remove("GIT_INDEX_FILE");
        }
    }
    git
}
