//! The project as it was at an earlier revision, checked again.
//!
//! A change reaches untouched files through links, labels, toctrees, settings and whatever a project's own rules look
//! at. Rather than list those ways, we also check the project as it was, and compare.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::changes::Changes;
use super::{Checked, LoadedRules, Request};
use crate::corpus::{Corpus, Workspace};
use crate::diagnostic::Note;
use crate::engine::{self, EarlierClaims, Evidence, Watch};
use crate::error::Error;
use crate::files::{git, paths};
use crate::rule::GROUNDING;

/// What a run compares today's project with.
#[derive(Default)]
pub struct Revisions {
    /// For `--changed-since`.
    pub changes: Option<Changes>,
    /// The project as it was then.
    pub corpus: Option<Arc<Corpus>>,
    /// One for each revision: two while a merge is being committed.
    pub claims: Vec<EarlierClaims>,
    pub notes: Vec<Note>,
    /// Today's rules, if they were those of an earlier revision too and have been loaded for it.
    pub(super) rules: Option<LoadedRules>,
}

/// The project at one commit, and how today's differs from it.
struct Earlier {
    commit: String,
    workspace: Result<Workspace, Error>,
    changed_paths: FxHashSet<String>,
    /// Whether a change may have taken evidence away. Documents are no evidence, and a new file had none.
    touches_evidence: bool,
}

impl Earlier {
    fn at(commit: String, request: &Request, today: &Workspace) -> Result<Self, Error> {
        let workspace = today.at(&commit, &request.load);
        // A configuration that was broken then does not keep us from telling what has changed.
        let mut bare = today.files.on_same_disk();
        let files = match &workspace {
            Ok(workspace) => &workspace.files,
            Err(_) => bare.show_commit(&commit).map(|()| &bare)?,
        };
        let mut changed_paths = FxHashSet::from_iter(files.changed_paths(&today.files));
        let touches_evidence = changed_paths.iter().any(|path| !path.ends_with(".rst") && files.is_file(path));
        // What standard input stands for is as good as changed.
        changed_paths.extend(request.load.overlay.iter().map(|(path, _)| today.files.relative(&paths::resolve(path))));
        Ok(Self { commit, workspace, changed_paths, touches_evidence })
    }
}

impl Revisions {
    pub fn load(request: &Request, workspace: &Workspace) -> Result<Self, Error> {
        let mut revisions = Self::default();
        if let Some(reference) = &request.changed_since {
            let earlier = Earlier::at(git::fork_point(&workspace.root, reference)?, request, workspace)?;
            let (paths, earlier) = revisions.check_earlier(request, earlier);
            revisions.corpus = earlier.as_ref().map(|checked| Arc::clone(&checked.corpus));
            revisions.changes = Some(Changes::new(paths, earlier.as_ref(), workspace, request));
        }
        let Some(reference) = request.evidence_since.as_ref().or(request.changed_since.as_ref()) else {
            return Ok(revisions);
        };
        let own = request.evidence_since.as_ref().map(|reference| git::fork_point(&workspace.root, reference));
        let merged = git::merge_head(&workspace.root).filter(|_| reference == "HEAD");
        for commit in own.transpose()?.into_iter().chain(merged) {
            let earlier = Earlier::at(commit, request, workspace)?;
            if earlier.touches_evidence {
                revisions.examine_earlier(request, earlier, workspace);
            }
        }
        Ok(revisions)
    }

    /// Keeps the claims, and returns the changed paths and the run, if the project could be checked as it was.
    fn check_earlier(&mut self, request: &Request, earlier: Earlier) -> (FxHashSet<String>, Option<Checked>) {
        let Earlier { commit, workspace, changed_paths: paths, .. } = earlier;
        let request = Request {
            load: request.load.at(&commit),
            evidence: Evidence::None,
            changed_since: None,
            evidence_since: None,
            ..request.clone()
        };
        let checked =
            self.attempt(workspace, |workspace| super::run_in(workspace, &request, Some(Watch::Files(&paths))));
        let Some(mut checked) = checked else { return (paths, None) };
        self.claims.push(EarlierClaims::new(&checked.corpus, std::mem::take(&mut checked.groundings), &paths));
        // Today's content stood in for that of such a submodule, so the findings then are not known.
        let is_whole = checked.corpus.workspace.files.unknown_submodules().is_empty();
        (paths, is_whole.then_some(checked))
    }

    /// Keeps the claims that may rest on a changed file. Nothing else is worked out.
    fn examine_earlier(&mut self, request: &Request, earlier: Earlier, today: &Workspace) {
        let paths = &earlier.changed_paths;
        let has_todays_rules = earlier.workspace.as_ref().is_ok_and(|then| {
            then.settings.file == today.settings.file && then.tailoring.is_empty() && today.tailoring.is_empty()
        });
        let mut options = request.rules.clone();
        let at_hand = if has_todays_rules {
            self.rules.take()
        } else {
            // Claims have to be judged, even if the settings of that time did not ask for it.
            options.extend_select.push(GROUNDING.to_owned());
            None
        };
        let examined = self.attempt(earlier.workspace, |workspace| {
            let (loaded, corpus) = super::load(&workspace, &options, at_hand)?;
            Ok((EarlierClaims::new(&corpus, engine::examine(&corpus, &loaded.rules, paths), paths), loaded))
        });
        let Some((claims, loaded)) = examined else { return };
        self.claims.push(claims);
        if has_todays_rules {
            self.rules = Some(loaded);
        }
    }

    /// Notes what keeps `check` from seeing the whole project as it was.
    fn attempt<T>(
        &mut self,
        workspace: Result<Workspace, Error>,
        check: impl FnOnce(Workspace) -> Result<T, Error>,
    ) -> Option<T> {
        for folder in workspace.iter().flat_map(|it| it.files.unknown_submodules()) {
            self.notes.push(Note::new(format!(
                "The earlier commit of the submodule {folder} is not at hand, so evidence that was lost in it is not found."
            )));
        }
        let outcome = workspace.and_then(check);
        // Before the first commit there are no documents, and so no claims to lose.
        if let Some(cause) = outcome.as_ref().err().filter(|error| !matches!(error, Error::NoDocuments(_))) {
            self.notes.push(Note::new(format!(
                "Lost evidence is not looked for, because the project as it was cannot be checked: {cause}"
            )));
        }
        outcome.ok()
    }

    /// The needs whose claims today's run has to keep.
    pub fn watched_needs(&self) -> FxHashSet<String> {
        self.claims.iter().flat_map(EarlierClaims::need_ids).cloned().collect()
    }
}
