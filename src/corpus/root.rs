//! Finds the project root, and the Sphinx project around a path.

use std::path::{Path, PathBuf};

use crate::config::settings::Settings;
use crate::files::Files;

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
