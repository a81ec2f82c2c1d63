//! The project as it was at an earlier revision, checked again.
//!
//! A change reaches untouched files through links, labels, toctrees, settings and whatever a project's own rules look
//! at. Rather than list those ways, we also check the project as it was, and compare.

use rustc_hash::FxHashSet;

use super::changes::Changes;
use super::{Checked, Request};
use crate::corpus::Workspace;
use crate::diagnostic::Note;
use crate::engine::{EarlierClaims, Evidence, Watch};
use crate::error::Error;
use crate::files::git::{self, ChangedFile};
use crate::files::paths;
use crate::rule::{GROUNDING, RuleOptions};

/// What a run compares today's project with.
#[derive(Default)]
pub struct Revisions {
    /// For `--changed-since`.
    pub changes: Option<Changes>,
    /// One for each revision: two while a merge is being committed.
    pub claims: Vec<EarlierClaims>,
    pub notes: Vec<Note>,
}

impl Revisions {
    pub fn load(request: &Request, workspace: &Workspace) -> Result<Self, Error> {
        let mut revisions = Self::default();
        if let Some(reference) = &request.changed_since {
            let (paths, earlier) =
                revisions.check_earlier(request, workspace, git::changed_files(&workspace.root, reference)?);
            revisions.changes = Some(Changes::new(paths, earlier.as_ref(), workspace, request));
        }
        let Some(reference) = request.evidence_since.as_ref().or(request.changed_since.as_ref()) else {
            return Ok(revisions);
        };
        let own = request.evidence_since.as_ref();
        let merged = git::merge_head(&workspace.root).filter(|_| reference == "HEAD");
        let changed = own.map(|reference| git::changed_files(&workspace.root, reference)).into_iter();
        for files in changed.chain(merged.map(|commit| git::files_changed_from(&workspace.root, &commit))) {
            let files = files?;
            // Documents are no evidence, so a commit that touches only them loses none.
            if files.iter().any(|file| file.before.is_some() && !file.path.ends_with(".rst")) {
                let rules = RuleOptions { select: Some(vec![GROUNDING.to_owned()]), ..request.rules.clone() };
                revisions.check_earlier(&Request { rules, ..request.clone() }, workspace, files);
            }
        }
        Ok(revisions)
    }

    /// Keeps the claims, and returns the changed paths and the run, if the project could be checked as it was.
    fn check_earlier(
        &mut self,
        request: &Request,
        workspace: &Workspace,
        files: Vec<ChangedFile>,
    ) -> (FxHashSet<String>, Option<Checked>) {
        let mut earlier =
            Request { evidence: Evidence::None, changed_since: None, evidence_since: None, ..request.clone() };
        earlier.load.overlay.clear();
        // What standard input stands for is as good as changed.
        let given = request.load.overlay.iter().map(|(path, _)| workspace.files.relative(&paths::resolve(path)));
        let paths: FxHashSet<String> = files.iter().map(|file| file.path.clone()).chain(given).collect();
        for file in files {
            match file.before {
                Some(text) => earlier.load.overlay.push((workspace.root.join(&file.path), text)),
                None => earlier.load.absent.push(workspace.root.join(&file.path)),
            }
        }
        match super::run_watching(&earlier, Some(Watch::Files(&paths))) {
            Ok(mut checked) => {
                self.claims.push(EarlierClaims::new(&checked.corpus, std::mem::take(&mut checked.groundings), &paths));
                (paths, Some(checked))
            }
            // Before the first commit there are no documents, and so no claims to lose.
            Err(Error::NoDocuments(_)) => (paths, None),
            Err(error) => {
                let cause = error.to_string();
                self.notes.push(Note::new(format!(
                    "Lost evidence is not looked for, because the project as it was cannot be checked: {cause}"
                )));
                (paths, None)
            }
        }
    }

    /// The needs whose claims today's run has to keep.
    pub fn watched_needs(&self) -> FxHashSet<String> {
        self.claims.iter().flat_map(EarlierClaims::need_ids).cloned().collect()
    }
}
