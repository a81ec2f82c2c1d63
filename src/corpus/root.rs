//! Finds the project root, and the Sphinx project around a path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::config::settings::Settings;
use crate::error::Error;
use crate::text::Files;

/// The nearest folder at or above `start` with our configuration, `.git` or `.pharaoh`.
pub fn marked_root(start: &Path) -> Option<&Path> {
    let is_marked = |folder: &&Path| {
        let mut configurations = Settings::FILE_NAMES.into_iter().filter(|name| folder.join(name).exists());
        folder.join(".git").exists()
            || folder.join(".pharaoh").is_dir()
            || configurations.any(|name| match Files::on_disk(folder.to_path_buf()).read(name) {
                Ok(file) => Settings::are_in(&file),
                Err(_) => name == Settings::FILE_NAMES[0],
            })
    };
    start.ancestors().find(is_marked)
}

/// The tree that a path belongs to when no root says: its Sphinx project's folder, or else its own.
pub fn tree_around(path: &Path) -> &Path {
    let own = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    own.ancestors().take_while(|it| !is_common_ground(it)).find(|it| it.join("conf.py").is_file()).unwrap_or(own)
}

/// Folders that hold many unrelated things, and so are not searched unless a PATH names them.
pub fn is_common_ground(folder: &Path) -> bool {
    let is_this = |other: PathBuf| other.canonicalize().is_ok_and(|other| other == folder);
    folder.parent().is_none() || std::env::home_dir().is_some_and(is_this) || is_this(std::env::temp_dir())
}

/// The files in git's index, from `root`.
pub fn tracked_files(root: &Path) -> Result<BTreeSet<String>, Error> {
    let refused = |cause: &str| {
        let reason = format!("git cannot list the tracked files of {}: {}", root.display(), cause.trim());
        Error::refused(reason, "Run this inside a git repository.")
    };
    let arguments = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--recurse-submodules"];
    let listed =
        Command::new("git").current_dir(root).args(arguments).output().map_err(|it| refused(&it.to_string()))?;
    if !listed.status.success() {
        return Err(refused(&String::from_utf8_lossy(&listed.stderr)));
    }
    Ok(String::from_utf8_lossy(&listed.stdout).split_terminator('\0').map(str::to_owned).collect())
}
