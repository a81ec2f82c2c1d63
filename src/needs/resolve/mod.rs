//! Follows what needs point at: other needs, and code.

mod judge;
mod markers;
mod stray_ids;
mod ties;

use super::{Inputs, Need, Needs, RejectionCause, id};

pub use judge::UnseenNeeds;
pub use markers::link_code;
pub use ties::{Tie, TieKind};

/// Gives every reference its verdict, and every need the ties that its own text makes.
pub fn resolve(needs: &mut Needs, inputs: &Inputs) {
    needs.tie_by_paths(inputs);
    needs.find_unseen_sources(inputs);
    needs.judge_all();
    if !needs.local.is_empty() {
        needs.stray_ids = needs.find_stray_ids();
    }
}

impl Needs {
    /// Finds the reasons to believe that Sphinx sees needs that we do not.
    fn find_unseen_sources(&mut self, inputs: &Inputs) {
        self.unseen.is_complete = inputs.settings.ids.complete;
        if inputs.sphinx.conf_path.is_some() && inputs.sphinx.unknown_extensions {
            self.unseen.add("", "an extension");
        }
        let cut_short = inputs.documents.iter().map(|it| &it.tree).filter(|tree| !tree.problems.is_empty());
        if let Some(first) = inputs.unread.iter().chain(cut_short.map(|tree| &tree.files[0].path)).next() {
            self.unseen.add("", &format!("documents that were not read, such as {first}"));
        }
        let undecided =
            |need: &&Need| need.rejection.as_ref().is_some_and(|it| it.fault.kind == RejectionCause::Undecided);
        for need in self.local.iter().filter(undecided).filter(|need| id::is_computed(&need.id)) {
            self.unseen.add(need.id.split(['{', '[', '<']).next().unwrap_or_default(), "a template");
        }
    }
}
