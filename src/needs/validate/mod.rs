//! Compares needs with what the project's configuration, schemas, catalogue and metamodel ask of them.

mod breach;
mod conformance;
mod definitions;
mod demands;
mod filters;
mod limits;
mod options;
mod schema;
mod score;
mod settings;
mod suppressed;

use indexmap::IndexMap;

use super::conventions::Conventions;
use super::filter::{BackLinks, Doubt};
use super::read::WrittenFilter;
use super::{Inputs, Need, Needs};
use crate::diagnostic::Note;
use crate::text::{Place, counted};

pub use breach::{Breach, BreachKind};

/// What the checks find, and what they cannot decide.
#[derive(Default)]
struct Audit {
    breaches: Vec<Breach>,
    notes: Vec<Note>,
    /// By who asks: how many needs are left unchecked, and the first of them with the cause.
    unchecked: IndexMap<String, (usize, Place, String)>,
}

pub fn validate(needs: &mut Needs, inputs: &Inputs, conventions: &Conventions, filters: &[WrittenFilter]) {
    let mut audit = Audit::default();
    filters::check_written(needs, filters, &mut audit);
    if needs.all().any(|need| !need.is_external()) {
        let back_links = BackLinks::new(needs);
        settings::check(needs, inputs, &mut audit);
        options::check(needs, conventions, &mut audit);
        let demands = demands::gather(needs, inputs, conventions, &mut audit);
        conformance::check(needs, &back_links, &demands, &mut audit);
        filters::check_warnings(needs, &back_links, inputs.sphinx, &mut audit);
        filters::check_constraints(needs, &back_links, inputs.sphinx, &mut audit);
        score::check(needs, inputs, &mut audit);
    }
    needs.breaches.append(&mut audit.breaches);
    needs.notes.extend(audit.into_notes());
    options::name_remedies(needs, inputs.sphinx);
    breach::remove_repeats(needs);
    suppressed::honour(needs, inputs.sphinx);
}

impl Audit {
    fn leave_unchecked(&mut self, need: &Need, asker: &str, doubt: &Doubt) {
        let first = || (0, need.anchor.clone(), format!("{} at {}: {doubt}", need.id, need.anchor.path_and_line()));
        self.unchecked.entry(asker.to_owned()).or_insert_with(first).0 += 1;
    }

    fn into_notes(self) -> impl Iterator<Item = Note> {
        self.notes.into_iter().chain(self.unchecked.into_iter().map(|(asker, (count, place, example))| {
            let message =
                format!("{asker} is left to Sphinx to check for {}, such as {example}", counted(count, "need"));
            Note::new(message).counting(count, &place)
        }))
    }
}

impl Needs {
    /// For what we accept only because an older version does.
    pub(super) fn note_version(&mut self, place: &Place, fact: &str) {
        self.notes.push(version_note(place, fact));
    }
}

fn version_note(place: &Place, fact: &str) -> Note {
    Note::at(place, format!("{fact}. To have this checked, set `version` under [needs] in creqlint.toml"))
}
