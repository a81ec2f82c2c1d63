//! What a branch can have affected.
//!
//! A change reaches untouched files through links, labels, toctrees, settings and whatever a project's own rules look
//! at. Rather than list those ways, we also check the project as it was, and take any finding that it did not have.

use rustc_hash::FxHashSet;

use super::{Request, git};
use crate::corpus::Workspace;
use crate::diagnostic::Diagnostic;
use crate::engine::Evidence;
use crate::error::Error;
use crate::text::{Span, paths};

pub struct Changes {
    paths: FxHashSet<String>,
    /// `None` when the project as it was could not be checked by the same rules.
    before: Option<FxHashSet<Key>>,
}

/// Only findings in untouched files are compared, so positions hold.
type Key = (String, Span, String, String);

impl Changes {
    pub fn since(reference: &str, workspace: &Workspace, request: &Request) -> Result<Self, Error> {
        let mut earlier = Request { evidence: Evidence::None, changed_since: None, ..request.clone() };
        earlier.load.overlay.clear();
        let mut paths = FxHashSet::default();
        for file in git::changed_files(&workspace.root, reference)? {
            match file.before {
                Some(text) => earlier.load.overlay.push((workspace.root.join(&file.path), text)),
                None => earlier.load.absent.push(workspace.root.join(&file.path)),
            }
            paths.insert(file.path);
        }
        // What standard input stands for is as good as changed.
        paths.extend(request.load.overlay.iter().map(|(path, _)| workspace.files.relative(&paths::resolve(path))));

        // Rule files are read from disk, so the earlier run would have today's.
        let configured = workspace.settings.rule_dirs.iter().map(|folder| workspace.root.join(folder));
        let rule_folders = Vec::from_iter(configured.chain(request.rules.dirs.iter().map(|dir| paths::resolve(dir))));
        let is_rule = |path: &String| rule_folders.iter().any(|folder| workspace.root.join(path).starts_with(folder));
        let earlier = if paths.iter().any(is_rule) { None } else { super::run(&earlier).ok() };
        Ok(Self { paths, before: earlier.map(|checked| checked.diagnostics.iter().map(key).collect()) })
    }

    /// A changed submodule changes all that is in it.
    pub fn has_file(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.chain([path]).any(|path| self.paths.contains(path))
    }

    /// Whether a diagnostic in an untouched file is new, or points at a changed one.
    pub fn reach(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.related.iter().any(|related| self.has_file(related.place.path()))
            || self.before.as_ref().is_none_or(|before| !before.contains(&key(diagnostic)))
    }

    pub fn note(&self) -> Option<String> {
        let note =
            "Rules have changed, or the project could not be checked before the changes, so all findings are reported.";
        self.before.is_none().then(|| note.to_owned())
    }
}

fn key(diagnostic: &Diagnostic) -> Key {
    let Diagnostic { place, rule, message, .. } = diagnostic;
    (place.path().to_owned(), place.span, rule.to_string(), message.clone())
}
