//! Follows what needs point at: other needs, and code.

mod judge;
mod markers;
mod neighbours;
mod notes;
mod owners;
mod stray_ids;
mod ties;
mod unseen;

use super::{Inputs, Needs};

pub use markers::link_code;
pub use neighbours::Neighbours;
pub use notes::notes_on_unverified;
pub use ties::{Tie, TieKind};
pub use unseen::UnseenNeeds;

/// Gives every reference its verdict, and every need the ties that its own text makes.
pub fn resolve(needs: &mut Needs, inputs: &Inputs) {
    needs.tie_by_paths(inputs);
    needs.find_unseen_sources(inputs);
    if let Some(neighbours) = inputs.neighbours {
        needs.borrow_from(neighbours, inputs.sphinx.conf_path.is_none());
    }
    needs.survey_targets(inputs);
    needs.judge_all();
    if !needs.local.is_empty() {
        needs.stray_ids = needs.find_stray_ids();
    }
    if let Some(neighbours) = inputs.neighbours {
        needs.excuse_stray_ids(neighbours);
    }
}
