//! Paths as code hosts want them: from the top of the repository, wherever the project root lies in it.

use crate::files::{git, paths};
use crate::operations::check::Checked;

pub struct RepositoryPaths {
    /// The project root, from the top.
    root: String,
}

impl RepositoryPaths {
    pub fn of(checked: &Checked) -> Self {
        let root = &checked.corpus.workspace.root;
        let below_top = git::top(root).and_then(|top| root.strip_prefix(top).ok());
        Self { root: below_top.map(paths::with_slashes).unwrap_or_default() }
    }

    pub fn path(&self, from_root: &str) -> String {
        if self.root.is_empty() { from_root.to_owned() } else { paths::join(&self.root, from_root) }
    }
}
