//! Paths as creqlint writes them: from the project root, with `/`, and with `..` only at the start.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use super::Files;

/// The folder that holds a file.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn is_outside(path: &str) -> bool {
    path == ".." || path.starts_with("../")
}

/// `relative` seen from `folder`, without looking at the disk. Backslashes count as `/`.
pub fn join(folder: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The rest of a path that is `folder` or starts with it.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    let rest = if folder.is_empty() || rest.is_empty() { rest } else { rest.strip_prefix('/')? };
    (!is_outside(rest)).then_some(rest)
}

/// The absolute path, with the links resolved in as much of it as exists.
pub fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let existing =
        path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?)));
    existing.map_or_else(|| path.clone(), |(real, rest)| extend(real, rest))
}

pub(super) fn extend(mut start: PathBuf, rest: &Path) -> PathBuf {
    for part in rest.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(start.pop()),
            _ => start.push(part),
        }
    }
    start
}

impl Files {
    /// Like [`join`], but it takes absolute paths too, and shortens one that leaves the root and comes back.
    pub fn join(&self, folder: &str, relative: &str) -> String {
        if Path::new(relative).has_root() {
            return self.relative(&extend(PathBuf::new(), Path::new(relative)));
        }
        let joined = join(folder, relative);
        if is_outside(&joined) && self.root.is_some() { self.relative(&self.absolute(&joined)) } else { joined }
    }

    /// Like [`below`], but `folder` may also lie above the root.
    pub fn below<'a>(&self, folder: &str, path: &'a str) -> Option<Cow<'a, str>> {
        match file_name(folder) {
            ".." => Some(with_slashes(self.absolute(path).strip_prefix(self.absolute(folder)).ok()?).into()),
            _ => below(folder, path).map(Cow::from),
        }
    }

    /// An absolute path as seen from the root.
    pub fn relative(&self, absolute: &Path) -> String {
        match &self.root {
            Some(root) => match absolute.strip_prefix(root) {
                Ok(inside) => with_slashes(inside),
                Err(_) => with_slashes(pathdiff::diff_paths(absolute, root).as_deref().unwrap_or(absolute)),
            },
            None => join("..", &with_slashes(absolute)),
        }
    }

    pub fn absolute(&self, path: &str) -> PathBuf {
        extend(self.root.clone().unwrap_or_default(), Path::new(path))
    }
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_removes_dots_and_backslashes() {
        assert_eq!(join("docs/a", r"..\.\src//x.py"), "docs/src/x.py");
        assert_eq!(join("docs", "../../x"), "../x");
    }

    #[test]
    fn a_folder_holds_only_whole_names_and_nothing_above_it() {
        assert_eq!(below("docs", "docs/a.rst"), Some("a.rst"));
        assert_eq!(below("docs", "docs2/a.rst"), None);
        assert_eq!(below("", "../a.rst"), None);
    }
}
