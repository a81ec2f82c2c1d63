//! A source that the user gives in place of a need's `:source_doc:`.

use std::path::Path;

use super::Workspace;
use crate::code::Sources;
use crate::needs::{Need, Needs, Tie, TieKind};

pub struct Citation<'a> {
    /// The need that it is for. `None` means the needs of the selected files.
    pub id: Option<&'a str>,
    pub source_doc: &'a str,
}

impl Citation<'_> {
    pub(super) fn apply(&self, needs: &mut Needs, workspace: &Workspace, sources: &Sources) {
        let scheme = &needs.scheme;
        let is_meant = |need: &&mut Need| match self.id {
            Some(id) => scheme.canonical(&need.id) == scheme.canonical(id),
            None => workspace.is_selected(need.place.path()),
        };
        for need in needs.local.iter_mut().filter(is_meant) {
            let items = self.source_doc.split(',').map(str::trim).filter(|item| !item.is_empty());
            need.citations = items.map(|item| tie(item, need, workspace, sources)).collect();
            need.other_ties.clear();
            need.source_doc = Some(self.source_doc.to_owned());
        }
    }
}

/// The path counts from the project root, as in the option, unless only the working directory has it.
fn tie(item: &str, need: &Need, workspace: &Workspace, sources: &Sources) -> Tie {
    let (files, (path, function)) = (&workspace.files, Tie::split(item));
    let from_root = files.join("", path);
    let from_here = Path::new(path).canonicalize().ok().map(|path| files.relative(&path));
    let path = from_here.filter(|_| !files.is_file(&from_root)).unwrap_or(from_root);
    Tie { kind: TieKind::SourceDoc, source: sources.get(&path), function, place: need.anchor.clone() }
}
