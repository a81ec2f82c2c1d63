//! What a branch can have affected.

use rustc_hash::FxHashSet;

use super::{Checked, Request};
use crate::corpus::Workspace;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::Note;
use crate::files::paths;
use crate::text::Span;

pub struct Changes {
    paths: FxHashSet<String>,
    /// `None` when the project as it was could not be checked by the same rules.
    before: Option<FxHashSet<FindingKey>>,
}

/// Only findings in untouched files are compared, so positions hold.
type FindingKey = (String, Span, String, String);

impl Changes {
    /// `earlier` is the run on the project as it was.
    pub fn new(paths: FxHashSet<String>, earlier: Option<&Checked>, workspace: &Workspace, request: &Request) -> Self {
        // Rule files are read from disk, so the earlier run would have today's.
        let configured = workspace.settings.rule_dirs.iter().map(|folder| paths::resolve(&workspace.root.join(folder)));
        let rule_folders = Vec::from_iter(configured.chain(request.rules.dirs.iter().map(|dir| paths::resolve(dir))));
        let is_rule =
            |path: &String| rule_folders.iter().any(|folder| workspace.files.absolute(path).starts_with(folder));
        let earlier = earlier.filter(|_| !paths.iter().any(is_rule));
        Self { paths, before: earlier.map(|checked| checked.diagnostics.iter().map(key).collect()) }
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

    pub fn note(&self) -> Option<Note> {
        let note =
            "Rules have changed, or the project could not be checked before the changes, so all findings are reported.";
        self.before.is_none().then(|| Note::new(note))
    }
}

fn key(diagnostic: &Diagnostic) -> FindingKey {
    let Diagnostic { place, rule, message, .. } = diagnostic;
    (place.path().to_owned(), place.span, rule.to_string(), message.clone())
}
